import { setTimeout as sleep } from "node:timers/promises";
import { beforeExit } from "../system/exit.js";
import { spareFiles, spareThreads } from "../system/machine.js";
import { MachineError, machineErrorOf, UserError } from "../system/user-error.js";
import type { Entrant } from "./agents/entrant.js";
import type { Job, Played, Schedule, Task } from "./job.js";
import { PoolProcess } from "./pool-process.js";

/** How long an interrupted command waits for the pool's processes to kill their agents. */
const GRACE_MS = 300;
/** The file handles that are left for maps and results. */
const RESERVED_FILES = 8;
/** The threads of a referee, its watchdog and an agent. */
const THREADS_A_GAME = 64;
/** How often a game is tried with the machine to itself, and the pause before each retry. */
const TRIES_ALONE = 3;
const RETRY_MS = 200;
/** How long after a fault the pool starts to grow again. */
const RECOVERY_MS = 10_000;

/**
 * Processes that play games. Threads would do, were it not that a game which exhausts one takes the match with it.
 * On a fault of the machine it plays fewer games at once, and tries that game again.
 */
export class Pool {
  private readonly processes = new Set<PoolProcess>();
  private readonly idle: PoolProcess[] = [];
  private readonly queue: (() => void)[] = [];
  private readonly most: number;
  private capacity: number;
  private busy = 0;
  private lastFault = 0;
  private closed = false;
  private readonly callOff = beforeExit(() => {
    for (const member of this.processes) member.stop();
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, GRACE_MS);
  });

  constructor(size: number) {
    const byThreads = Math.floor(spareThreads(size * THREADS_A_GAME) / THREADS_A_GAME);
    this.most = Math.max(1, Math.min(byThreads, spareFiles() - RESERVED_FILES));
    this.capacity = this.most;
  }

  /** Rejects with a `MachineError` if this machine cannot play the game. */
  async play(job: Job, entrant: Entrant): Promise<Played> {
    for (let tries = 0; ; ) {
      await new Promise<void>((resolve) => {
        this.queue.push(resolve);
        this.dispatch();
      });
      const alone = this.capacity === 1 && this.busy === 1;
      try {
        return await this.run({ job, entrant });
      } catch (error) {
        const fault = machineErrorOf("start a process", error);
        if (!fault || this.closed) throw error;
        if (alone && ++tries === TRIES_ALONE)
          throw new MachineError(`Cannot play a game of ${job.agent}. ${fault.reason}`, fault.cure);
        this.shrink();
        await sleep(RETRY_MS);
      } finally {
        this.busy--;
        this.dispatch();
      }
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    this.callOff();
    for (const member of this.processes) member.stop();
    await Promise.all([...this.processes].map(({ gone }) => gone));
  }

  private dispatch(): void {
    if (this.capacity < this.most && performance.now() > this.lastFault + RECOVERY_MS) this.capacity++;
    while (this.busy < this.capacity && this.queue.length > 0) {
      this.busy++;
      this.queue.shift()?.();
    }
  }

  private async run(task: Task): Promise<Played> {
    if (this.closed) throw new Error("The pool is closed.");
    const member = this.take();
    const result = await member.run(task);
    if ("error" in result && result.cure !== undefined) {
      // Ending it gives back whatever it holds.
      member.stop();
      await member.gone;
      throw new MachineError(result.error, result.cure);
    }
    if (this.busy > this.capacity) member.stop();
    else this.idle.push(member);
    if ("error" in result) throw new UserError(`Cannot play a game of ${task.job.agent}: ${result.error}`);
    return result;
  }

  private take(): PoolProcess {
    for (let member = this.idle.pop(); member; member = this.idle.pop()) if (member.alive) return member;
    const member = new PoolProcess();
    this.processes.add(member);
    member.gone.then(() => this.processes.delete(member));
    return member;
  }

  private shrink(): void {
    this.lastFault = performance.now();
    this.capacity = Math.ceil(this.capacity / 2);
    for (const member of this.idle.splice(0)) member.stop();
  }
}

export const openPool = async (size: number): Promise<Pool> => new Pool(size);

/** Plays a schedule on this machine, `jobs` games at a time. */
export async function playInPool(schedule: Schedule, jobs: number): Promise<void> {
  const size = Math.min(jobs, schedule.games.length);
  const pool = await openPool(size);
  const games = schedule.games.values();
  const lane = async (): Promise<void> => {
    for (const game of games) schedule.record(game, await pool.play(schedule.jobOf(game), schedule.entrantOf(game)));
  };
  try {
    // Twice as many lanes as processes, so that none waits while a result is being written.
    await Promise.all(Array.from({ length: 2 * size }, lane));
  } finally {
    await pool.close();
  }
}
