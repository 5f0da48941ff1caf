import type { ChildProcess } from "node:child_process";
import { constants } from "node:os";
import type { Readable } from "node:stream";
import { readProc } from "../proc.js";
import { MachineError } from "../user-error.js";

export const SANDBOX_CURE =
  "It needs bubblewrap 0.8 or later and user namespaces. A container must allow them (Docker: --privileged), " +
  "and Ubuntu needs an AppArmor profile for bwrap. docs/sandbox.md has the steps.";

/** Bubblewrap passes on a death by a signal as a shell does, as this status plus the signal's number. */
const SIGNAL_BASE = 128;

interface Ending {
  readonly status: number | null;
  readonly signal: NodeJS.Signals | null;
}

/** What bubblewrap reports through `--json-status-fd`. */
export class SandboxStatus {
  /** Settles once the report is whole. */
  readonly heard: Promise<unknown>;
  private text = "";

  constructor(bubblewrap: ChildProcess) {
    const report = bubblewrap.stdio[3] as Readable;
    report.on("error", () => {}).on("data", (chunk: Buffer) => (this.text += chunk));
    this.heard = new Promise((resolve) => {
      report.on("close", resolve);
      // Killed early, it may leave a child that holds the pipe.
      bubblewrap.on("exit", (status) => status === null && resolve(undefined));
    });
  }

  /** The id of the sandbox's first process, which is bubblewrap's own. */
  get init(): number {
    return Number(/"child-pid":\s*(\d+)/.exec(this.text)?.[1]);
  }

  /** Whether its first process has ended, which no other outlives. The dead have no size. */
  get isEmpty(): boolean {
    return this.init > 0 && !/^[1-9]/.test(readProc(this.init, "statm"));
  }

  /** How the program ended, given how bubblewrap did. */
  ending(status: number | null, signal: NodeJS.Signals | null): Ending {
    const [name] = Object.entries(constants.signals).find(([, number]) => SIGNAL_BASE + number === status) ?? [];
    return name ? { status: null, signal: name as NodeJS.Signals } : { status, signal };
  }

  /** Bubblewrap reports an exit code only if it got as far as running the program. */
  checkStarted(status: number | null, log: string): void {
    if (status === null || this.text.includes('"exit-code"')) return;
    throw new MachineError(`The sandbox cannot start: ${log.trim().replace(/\.$/, "")}.`, SANDBOX_CURE);
  }
}
