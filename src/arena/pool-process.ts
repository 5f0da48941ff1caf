import { type ChildProcess, fork } from "node:child_process";
import { packagePath } from "../system/installation.js";
import { checkThreads } from "../system/machine.js";
import { MachineError, machineErrorOf } from "../system/user-error.js";
import type { Task, TaskResult } from "./job.js";

/** One that has not started by then has hung. */
const START_MS = 120_000;
const CURE = "Free some memory or processes, or lower --jobs. If the agent kills its parent, --sandbox stops that.";

/** A process that referees one game at a time. It costs us a single file handle. */
export class PoolProcess {
  /** Settles once it has gone. */
  readonly gone: Promise<void>;
  private readonly child: ChildProcess;
  private readonly ready: Promise<unknown>;
  private fault: MachineError | undefined;
  private waiting: { resolve(message: TaskResult): void; reject(fault: MachineError): void } | undefined;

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
        this.fault ??=
          machineErrorOf("start a process", error) ?? new MachineError("The process that refereed it died.", CURE);
        this.waiting?.reject(this.fault);
        resolve();
      };
      this.child.on("error", end).on("exit", () => end());
    });
    const patience = setTimeout(() => this.stop("SIGKILL"), START_MS);
    this.ready = this.nextMessage().finally(() => clearTimeout(patience));
    this.ready.catch(() => {});
  }

  get alive(): boolean {
    return this.fault === undefined;
  }

  /** Rejects with a `MachineError` if the process cannot start, or dies. */
  async run(task: Task): Promise<TaskResult> {
    await this.ready;
    if (this.fault) throw this.fault;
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
