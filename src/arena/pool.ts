import { type ChildProcess, fork } from "node:child_process";
import { beforeExit } from "../system/exit.js";
import { packagePath } from "../system/installation.js";
import { checkThreads, spareFiles, spareThreads } from "../system/machine.js";
import { Throttle } from "../system/throttle.js";
import { MachineError, machineErrorOf, UserError } from "../system/user-error.js";
import type { Entrant } from "./agents/entrant.js";
import type { Job, Played, PlayedSeries, Schedule, Task, TaskResult } from "./job.js";

/** How long an interrupted command waits for the pool's processes to kill their agents. */
const GRACE_MS = 300;
/** A process that has not started by then has hung. */
const START_MS = 120_000;
/** The file handles that are left for maps and results. */
const RESERVED_FILES = 8;
/** The threads of a referee, its watchdog and an agent. */
const THREADS_A_GAME = 64;
const CURE = "Free some memory or processes, or lower --jobs. If the agent kills its parent, --sandbox stops that.";

/** A process that referees one game at a time. It costs us a single file handle. */
class PoolProcess {
  /** Settles once it has gone. */
  readonly gone: Promise<void>;
  /** Why it has gone. */
  error: MachineError | undefined;
  private readonly child: ChildProcess;
  private readonly ready: Promise<unknown>;
  private waiting: { resolve(message: TaskResult): void; reject(error: MachineError): void } | undefined;

  constructor() {
    checkThreads();
    this.child = fork(packagePath("dist", "pool-worker.cjs"), {
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      execArgv: [],
      // As JSON, a large map and its replay would be escaped and copied twice more on each side.
      serialization: "advanced",
    });
    this.child.on("message", (message: TaskResult) => this.waiting?.resolve(message));
    this.gone = new Promise((resolve) => {
      const end = (error?: Error): void => {
        this.error ??=
          machineErrorOf("start a process", error) ?? new MachineError("The process that refereed it died.", CURE);
        this.waiting?.reject(this.error);
        resolve();
      };
      this.child.on("error", end).on("exit", () => end());
    });
    const patience = setTimeout(() => this.stop("SIGKILL"), START_MS);
    this.ready = this.nextMessage().finally(() => clearTimeout(patience));
    this.ready.catch(() => {});
  }

  /** Rejects with a `MachineError` if the process cannot start, or dies. */
  async run(task: Task): Promise<TaskResult> {
    await this.ready;
    if (this.error) throw this.error;
    this.child.send(task);
    return this.nextMessage();
  }

  /** It kills its agent before it goes. */
  stop(signal: NodeJS.Signals = "SIGTERM"): void {
    if (this.child.pid !== undefined) this.child.kill(signal);
  }

  private nextMessage(): Promise<TaskResult> {
    return new Promise((resolve, reject) => {
      this.waiting = { resolve, reject };
    });
  }
}

/** Processes that play games. Threads would do, were it not that a game which exhausts one takes the match with it. */
export class Pool {
  private readonly processes = new Set<PoolProcess>();
  private readonly idle: PoolProcess[] = [];
  private readonly throttle: Throttle;
  private closed = false;
  private readonly callOff = beforeExit(() => {
    for (const member of this.processes) member.stop();
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, GRACE_MS);
  });

  constructor(size: number) {
    const byThreads = Math.floor(spareThreads(size * THREADS_A_GAME) / THREADS_A_GAME);
    this.throttle = new Throttle(Math.max(1, Math.min(byThreads, spareFiles() - RESERVED_FILES)), () => {
      for (const member of this.idle.splice(0)) member.stop();
    });
  }

  async play(job: Job, entrant: Entrant): Promise<Played> {
    return (await this.playSeries([job], entrant)).played[0];
  }

  /** Rejects with a `MachineError` if this machine cannot play the games. */
  async playSeries(jobs: readonly Job[], entrant: Entrant): Promise<PlayedSeries> {
    try {
      return await this.throttle.run(() => this.run({ jobs, entrant }));
    } catch (error) {
      if (!(error instanceof MachineError)) throw error;
      throw new MachineError(`Cannot play a game of ${entrant.label}. ${error.reason}`, error.advice);
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    this.callOff();
    for (const member of this.processes) member.stop();
    await Promise.all([...this.processes].map(({ gone }) => gone));
  }

  private async run(task: Task): Promise<PlayedSeries> {
    if (this.closed) throw new Error("The pool is closed.");
    const member = this.take();
    const result = await member.run(task);
    if ("error" in result && result.advice !== undefined) {
      // Ending it gives back whatever it holds.
      member.stop();
      await member.gone;
      throw new MachineError(result.error, result.advice);
    }
    this.idle.push(member);
    if ("error" in result) throw new UserError(`Cannot play a game of ${task.entrant.label}: ${result.error}`);
    return result;
  }

  private take(): PoolProcess {
    for (let member = this.idle.pop(); member; member = this.idle.pop()) if (!member.error) return member;
    const member = new PoolProcess();
    this.processes.add(member);
    member.gone.then(() => this.processes.delete(member));
    return member;
  }
}

/** Plays a schedule on this machine, `jobs` games at a time. */
export async function playInPool(schedule: Schedule, jobs: number): Promise<void> {
  const size = Math.min(jobs, schedule.games.length);
  const pool = new Pool(size);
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
