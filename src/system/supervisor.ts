import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { ProgramClock, SAMPLE_MS, settlesWithin } from "./clock.js";
import { type LaunchOptions, launch } from "./launch.js";
import { clearAtExit } from "./leftovers.js";
import { oomKills } from "./machine.js";
import { listProcesses } from "./proc.js";
import { followTree, holdMoreThan, type ProcessTree } from "./process-tree.js";
import { SandboxStatus } from "./sandbox/bubblewrap.js";
import { ADVICE, MachineError } from "./user-error.js";

export { CannotStart } from "./user-error.js";

export interface SuperviseOptions extends LaunchOptions {
  /** The most resident memory, in MiB, of the command and all that it starts. */
  readonly memory?: number;
  /** How many seconds its children may run on after it has exited. Default 0. */
  readonly linger?: number;
  /** How often its time and memory are measured. Each look costs a millisecond or more. */
  readonly sampleMs?: number;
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

const WINDOWS = process.platform === "win32";
const TAIL_BYTES = 65_536;
const LINUX = process.platform === "linux";
/** Asking `ps` costs far more than reading /proc. */
const WATCH_MS = LINUX ? SAMPLE_MS : 500;
/** How long to wait for killed processes to go, and then for their pipes to empty. */
const PATIENCE_MS = 2000;
const LISTING_KEPT_MS = 1000;

let listing = { at: Number.NEGATIVE_INFINITY, pids: [] as string[] };

/** Saves a listing for each of many short runs. An id in it may be in use anew, but nothing outlives a sandbox by that. */
function recentProcesses(): string[] {
  if (performance.now() - listing.at > LISTING_KEPT_MS) listing = { at: performance.now(), pids: listProcesses() };
  return listing.pids;
}

/** A running command, with no shell, in a process group of its own. Nothing that it starts outlives it, or us. */
export class Supervised {
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** It is drained whether or not anyone else listens. */
  readonly stderr: Readable;
  /** Settles once the command has ended, all that it started is dead, and its output has been read. It rejects with a `MachineError`. */
  readonly ended: Promise<Exit>;
  readonly clock: ProgramClock;
  stderrBytes = 0;
  /** The command itself has gone, so `ended` will soon settle. */
  exited = false;
  private tail: Buffer = Buffer.alloc(0);
  private outOfMemory = false;
  private killed = false;
  private readonly sandbox: SandboxStatus | undefined;

  /** Throws `CannotStart` or `MachineError`. */
  static async start(command: readonly string[], options: SuperviseOptions = {}): Promise<Supervised> {
    const marker = `FOGWALK_${randomBytes(8).toString("hex")}`;
    const strangers = options.sandbox ? recentProcesses() : listProcesses();
    const child = await launch(command, { ...options, env: { ...options.env, [marker]: "1" } });
    const callOff = clearAtExit({ root: child.pid, marker });
    return new Supervised(child, followTree(child.pid, marker, strangers), options, callOff);
  }

  private constructor(
    child: ChildProcessWithoutNullStreams,
    private readonly tree: ProcessTree,
    { memory = Number.POSITIVE_INFINITY, linger = 0, sandbox, sampleMs = SAMPLE_MS }: SuperviseOptions,
    callOff: () => void,
  ) {
    this.clock = new ProgramClock(() => (LINUX ? tree.members().map(({ pid }) => pid) : []), sampleMs);
    // A command need not read its input.
    this.stdin = child.stdin.on("error", () => {});
    this.stdout = child.stdout;
    this.stderr = child.stderr.on("data", (chunk: Buffer) => {
      this.stderrBytes += chunk.length;
      this.tail = Buffer.concat([this.tail, chunk.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
    });
    this.sandbox = sandbox && new SandboxStatus(child);
    this.ended = this.watch(child, memory * 2 ** 20, linger, sampleMs).finally(callOff);
    // Its caller hears of an error when it stops the command.
    this.ended.catch(() => {});
  }

  /** The last few thousand bytes of its standard error. */
  get stderrTail(): string {
    return this.tail.toString();
  }

  /** Whether it ends within this many seconds of its own clock. */
  endsWithin(seconds: number): Promise<boolean> {
    return settlesWithin(this.ended, seconds, this.clock);
  }

  /** Kills the command and all that it has started. */
  stop(): Promise<Exit> {
    if (!this.exited) this.kill();
    return this.ended;
  }

  private kill(): void {
    this.killed = true;
    this.tree.kill();
  }

  private async watch(
    child: ChildProcessWithoutNullStreams,
    mostBytes: number,
    linger: number,
    sampleMs: number,
  ): Promise<Exit> {
    const closed = once(child, "close");
    const oomKillsBefore = oomKills();
    const meter = setInterval(
      () => {
        const members = this.tree.members();
        if (LINUX) this.clock.sample(members.map(({ pid }) => pid));
        if (this.exited || !holdMoreThan(members, mostBytes)) return;
        this.outOfMemory = true;
        this.kill();
      },
      Math.max(WATCH_MS, sampleMs),
    );
    const sampler = LINUX ? undefined : setInterval(() => this.clock.sample(), SAMPLE_MS);
    const [status, signal] = await once(child, "exit");
    this.exited = true;
    await this.sandbox?.heard;
    const ending = this.sandbox?.ending(status, signal) ?? { status, signal };
    const isEmpty = status !== null && this.sandbox?.isEmpty;
    const leftChildren = !isEmpty && ending.status !== null && (await this.outlasts(linger));
    clearInterval(meter);
    clearInterval(sampler);
    // Windows knows a tree only by its root's id, which may be a stranger's by now.
    const until = WINDOWS || isEmpty ? 0 : Date.now() + PATIENCE_MS;
    while (Date.now() < until && this.tree.kill()) await sleep(2);
    // A child that has escaped may hold the pipes open for ever.
    await settlesWithin(closed, PATIENCE_MS / 1000);
    for (const stream of child.stdio) stream?.destroy();
    this.sandbox?.checkStarted(status, this.stderrTail);
    if (ending.signal === "SIGKILL" && !this.killed && oomKills() > oomKillsBefore)
      throw new MachineError(
        "The system ran out of memory, and killed a program that was within its limit.",
        ADVICE.ENOMEM,
      );
    return { ...ending, outOfMemory: this.outOfMemory, leftChildren };
  }

  /** Whether anything of the tree is still alive after this many seconds. */
  private async outlasts(seconds: number): Promise<boolean> {
    let late = seconds === 0;
    const deadline = this.clock.deadline(seconds, () => {
      late = true;
    });
    const anyAlive = (): boolean => this.tree.members().some(({ pid }) => pid !== this.sandbox?.init);
    while (!late && anyAlive()) await sleep(WATCH_MS);
    deadline.cancel();
    return late && anyAlive();
  }
}
