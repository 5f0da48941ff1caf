import { setTimeout as sleep } from "node:timers/promises";
import { type MachineError, machineErrorOf } from "./user-error.js";

/** How often a task is tried with the machine to itself, and the pause before each retry. */
const TRIES_ALONE = 3;
const RETRY_MS = 200;
/** How long after an error more tasks are let run at once again. */
const RECOVERY_MS = 10_000;

/**
 * Runs tasks side by side. When the machine fails one, half as many run at once, and it is tried again. So are those
 * that ran beside it, which the same want of memory or disk may have spoilt unseen. A task should therefore store
 * nothing: its caller stores what `run` returns.
 */
export class Throttle {
  private readonly waiting: (() => void)[] = [];
  private capacity: number;
  private running = 0;
  private errors = 0;
  private lastError = 0;

  /** @param onRetry Is told of each error after which a task is tried again. */
  constructor(
    private readonly jobs: number,
    private readonly onRetry?: (error: MachineError) => void,
  ) {
    this.capacity = jobs;
  }

  /** Rejects with a `MachineError` only if the task cannot run even alone. Any other error is passed on at once. */
  async run<Value>(task: () => Promise<Value>): Promise<Value> {
    for (let tries = 0; ; ) {
      await new Promise<void>((resolve) => {
        this.waiting.push(resolve);
        this.admit();
      });
      const alone = this.capacity === 1 && this.running === 1;
      const { errors } = this;
      try {
        const value = await task();
        if (this.errors === errors) return value;
      } catch (thrown) {
        const error = machineErrorOf("go on", thrown);
        if (!error || (alone && ++tries === TRIES_ALONE)) throw error ?? thrown;
        this.errors++;
        this.lastError = performance.now();
        this.capacity = Math.ceil(this.capacity / 2);
        this.onRetry?.(error);
        await sleep(RETRY_MS);
      } finally {
        this.running--;
        this.admit();
      }
    }
  }

  private admit(): void {
    if (this.capacity < this.jobs && performance.now() > this.lastError + RECOVERY_MS) this.capacity++;
    while (this.running < this.capacity && this.waiting.length > 0) {
      this.running++;
      this.waiting.shift()?.();
    }
  }
}
