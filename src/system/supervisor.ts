import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { clearAtExit } from "./leftovers.js";
import { followTree, listProcesses, type ProcessTree } from "./process-tree.js";
import { causeOf } from "./user-error.js";

export interface SuperviseOptions {
  readonly cwd?: string;
  /** The most resident memory, in MiB, of the command and all that it starts. */
  readonly memory?: number;
  /** How many milliseconds its children may run on after it has exited. Default 0. */
  readonly linger?: number;
}

/** How a command ended. */
export interface Exit {
  readonly status: number | null;
  readonly signal: NodeJS.Signals | null;
  /** It was killed for passing its memory limit. */
  readonly outOfMemory: boolean;
  /** It exited by itself, and some of what it had started had to be killed. */
  readonly leftChildren: boolean;
}

/** A command that could not be started. The message is the system's reason. */
export class CannotStart extends Error {}

const WINDOWS = process.platform === "win32";
const TAIL_BYTES = 8192;
/** Asking `ps` costs far more than reading /proc. */
const WATCH_MS = process.platform === "linux" ? 50 : 500;
/** How long to wait for killed processes to go, and then for their pipes to empty. */
const PATIENCE_MS = 2000;
/** npm and sudo leave our own command line, with its maps and seed, in these. */
const TELLTALE = /^(npm_|SUDO_COMMAND$)/i;

/** A running command, with no shell, in a process group of its own. Nothing that it starts outlives it, or us. */
export class Supervised {
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** It is drained whether or not anyone else listens. */
  readonly stderr: Readable;
  /** Settles once the command has ended, all that it started is dead, and its output has been read. */
  readonly ended: Promise<Exit>;
  stderrBytes = 0;
  /** The command itself has gone, so `ended` will soon settle. */
  exited = false;
  private tail: Buffer = Buffer.alloc(0);
  private outOfMemory = false;

  /** Throws `CannotStart`. */
  static async start([program, ...args]: readonly string[], options: SuperviseOptions = {}): Promise<Supervised> {
    const mark = `FOGWALK_${randomBytes(8).toString("hex")}`;
    const inherited = Object.entries(process.env).filter(([name]) => !TELLTALE.test(name));
    const strangers = listProcesses();
    try {
      const child = spawn(program, args, {
        cwd: options.cwd,
        env: { ...Object.fromEntries(inherited), [mark]: "1" },
        // On Windows this would open a console, and take the child out of the job that ends with us.
        detached: !WINDOWS,
        windowsHide: true,
      });
      if (child.pid === undefined) throw (await once(child, "error"))[0];
      const callOff = clearAtExit({ root: child.pid, mark });
      return new Supervised(child, followTree(child.pid, mark, strangers), options, callOff);
    } catch (error) {
      throw new CannotStart(causeOf(error));
    }
  }

  private constructor(
    child: ChildProcessWithoutNullStreams,
    private readonly tree: ProcessTree,
    { memory = Number.POSITIVE_INFINITY, linger = 0 }: SuperviseOptions,
    callOff: () => void,
  ) {
    // A command need not read its input.
    this.stdin = child.stdin.on("error", () => {});
    this.stdout = child.stdout;
    this.stderr = child.stderr.on("data", (chunk: Buffer) => {
      this.stderrBytes += chunk.length;
      this.tail = Buffer.concat([this.tail, chunk.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
    });
    this.ended = this.watch(child, memory * 2 ** 20, linger).finally(callOff);
  }

  /** The last few thousand bytes of its standard error. */
  get stderrTail(): string {
    return this.tail.toString();
  }

  /** Kills the command and all that it has started. */
  stop(): Promise<Exit> {
    if (!this.exited) this.tree.kill();
    return this.ended;
  }

  private async watch(child: ChildProcessWithoutNullStreams, mostBytes: number, linger: number): Promise<Exit> {
    const closed = once(child, "close");
    const meter = setInterval(() => {
      if (this.tree.memory() <= mostBytes) return;
      this.outOfMemory = true;
      this.tree.kill();
    }, WATCH_MS);
    const [status, signal] = await once(child, "exit");
    this.exited = true;
    clearInterval(meter);
    const leftChildren = status !== null && (await this.outlasts(linger));
    // Windows knows a tree only by its root's id, which may be a stranger's by now.
    const until = WINDOWS ? 0 : Date.now() + PATIENCE_MS;
    while (Date.now() < until && this.tree.kill()) await sleep(2);
    // A child that has escaped may hold the pipes open for ever.
    await settlesWithin(closed, PATIENCE_MS);
    for (const stream of child.stdio) stream?.destroy();
    return { status, signal, outOfMemory: this.outOfMemory, leftChildren };
  }

  /** Whether anything of the tree is still alive after this many milliseconds. */
  private async outlasts(milliseconds: number): Promise<boolean> {
    for (const until = Date.now() + milliseconds; this.tree.memory() > 0; await sleep(WATCH_MS))
      if (Date.now() >= until) return true;
    return false;
  }
}

/** Waits for the promise, but no longer than this. What has reached a pipe by then is still heard first. */
export function settlesWithin(promise: Promise<unknown>, milliseconds: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => setImmediate(resolve, false), milliseconds);
    const settle = (): void => {
      clearTimeout(timer);
      resolve(true);
    };
    promise.then(settle, settle);
  });
}
