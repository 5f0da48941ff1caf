import { availableParallelism } from "node:os";
import { listProc, readProc, statFields } from "./proc.js";

/** How often a clock should be sampled. */
export const SAMPLE_MS = 50;
/** A longer gap between samples means that we were stopped ourselves, as by Ctrl-Z. */
const LONGEST_GAP_MS = 1000;
/** The unit of the CPU times in `stat`. */
const TICK_MS = 10;
const CORES = availableParallelism();

/** The wall-clock seconds after which a limit runs out, whatever kept the program waiting. */
export const backstopOf = (seconds: number): number => 10 * seconds + 10;

export interface Deadline {
  /** Gives the whole time again, from now. */
  restart(): void;
  cancel(): void;
}

/** What some processes have done since they started. */
interface Usage {
  /** Milliseconds on a core, with those of the children that they have waited for. */
  readonly cpu: number;
  /** Milliseconds spent waiting for a core, by thread. */
  readonly waits: ReadonlyMap<string, number>;
  /** How many threads are on a core or want one. */
  readonly runnable: number;
  /** Whether all are asleep by their own choice: none is runnable, stopped or waiting for the disk. */
  readonly asleep: boolean;
}

const waitOf = (...path: (string | number)[]): number =>
  Number(readProc(...path, "schedstat").split(" ")[1] ?? 0) / 1e6;

function usageOf(pids: readonly number[]): Usage {
  let cpu = 0;
  const states: string[] = [];
  // While we wait for a core ourselves, the program may be waiting for us.
  const waits = new Map([["self", waitOf("thread-self")]]);
  for (const pid of pids) {
    // utime, stime, cutime and cstime.
    for (const ticks of statFields(pid).slice(11, 15)) cpu += Number(ticks) * TICK_MS;
    for (const thread of listProc(pid, "task")) {
      states.push(statFields(pid, "task", thread)[0]);
      waits.set(thread, waitOf(pid, "task", thread));
    }
  }
  const runnable = states.filter((state) => state === "R").length;
  return { cpu, waits, runnable, asleep: states.every((state) => state === "S") };
}

/**
 * The time that a program would have taken on an idle machine: what it computes and what it sleeps, and not what it
 * waits for a core or is stopped. Without /proc it is the wall clock, less the time in which we were stopped.
 */
export class ProgramClock {
  private charged = 0;
  private wall = 0;
  private sampledAt = performance.now();
  private usage = usageOf([]);

  /** @param sampleMs How often its owner samples it. */
  constructor(
    private readonly pids: () => readonly number[],
    private readonly sampleMs = SAMPLE_MS,
  ) {}

  sample(pids = this.pids()): void {
    const before = this.usage;
    const usage = usageOf(pids);
    const now = performance.now();
    const gap = now - this.sampledAt;
    this.usage = usage;
    this.sampledAt = now;
    this.wall += Math.min(gap, LONGEST_GAP_MS);
    if (gap > LONGEST_GAP_MS) return;
    // Threads that are runnable together would have run side by side.
    const abreast = Math.min(CORES, Math.max(1, usage.runnable, before.runnable));
    const computed = Math.max(0, usage.cpu - before.cpu) / abreast;
    let waited = 0;
    for (const [thread, wait] of usage.waits) waited += Math.max(0, wait - (before.waits.get(thread) ?? 0));
    // The system reports a wait only once it is over, so sleep counts only where the program is found asleep.
    const slept = usage.asleep ? Math.min(gap - waited, 2 * this.sampleMs) : 0;
    this.charged += Math.max(computed, slept);
  }

  /** Calls `expire` once this many seconds are used up, or the backstop is reached. It may be endless. */
  deadline(seconds: number, expire: (byBackstop: boolean) => void): Deadline {
    if (seconds === Number.POSITIVE_INFINITY) return { restart() {}, cancel() {} };
    let { charged, wall } = this;
    let recheck: NodeJS.Timeout | undefined;
    const check = (): void => {
      this.sample();
      const left = seconds * 1000 - (this.charged - charged);
      if (left <= 0 || this.wall - wall >= backstopOf(seconds) * 1000) expire(left > 0);
      else recheck = setTimeout(check, Math.min(Math.max(left, TICK_MS), LONGEST_GAP_MS));
    };
    // Nothing is charged faster than the wall clock runs, so a quick answer costs no look at /proc.
    const first = setTimeout(check, seconds * 1000);
    return {
      restart: () => {
        ({ charged, wall } = this);
        clearTimeout(recheck);
        first.refresh();
      },
      cancel() {
        clearTimeout(first);
        clearTimeout(recheck);
      },
    };
  }
}

function wallDeadline(seconds: number, expire: () => void): Pick<Deadline, "cancel"> {
  const timer = setTimeout(expire, 1000 * seconds);
  return { cancel: () => clearTimeout(timer) };
}

/**
 * Waits for the promise, but no longer than this, by a program's clock or else the wall's.
 * What has reached a pipe by then is still heard first.
 */
export function settlesWithin(promise: Promise<unknown>, seconds: number, clock?: ProgramClock): Promise<boolean> {
  return new Promise((resolve) => {
    const expire = (): void => void setImmediate(resolve, false);
    const deadline = clock ? clock.deadline(seconds, expire) : wallDeadline(seconds, expire);
    const settle = (): void => {
      deadline.cancel();
      resolve(true);
    };
    promise.then(settle, settle);
  });
}
