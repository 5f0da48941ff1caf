import { lstatSync, statfsSync } from "node:fs";
import type { Readable } from "node:stream";
import { SAMPLE_MS } from "./clock.js";
import { unlessUnreadable, walk } from "./files.js";
import { SANDBOX_CURE } from "./sandbox/bubblewrap.js";
import { type Exit, Supervised, type SuperviseOptions } from "./supervisor.js";
import { MachineError } from "./user-error.js";

/** How many bytes are kept from the start of each of the two outputs. */
const KEPT = 2 ** 20;

export interface RunOptions extends SuperviseOptions {
  /** By the command's own clock, which leaves out waiting for a core and being stopped. */
  readonly seconds: number;
  /** The most, in MiB, that `cwd` may come to hold. */
  readonly disk?: number;
}

export interface Run extends Exit {
  readonly timedOut: boolean;
  /** It was killed for passing its limit on disk. */
  readonly outOfDisk: boolean;
  readonly stdout: Buffer;
  readonly stderr: Buffer;
}

/** Runs a command on empty input, until it ends or passes a limit. Throws `CannotStart` or `MachineError`. */
export async function runToEnd(command: readonly string[], options: RunOptions): Promise<Run> {
  const { cwd = ".", disk, sampleMs = SAMPLE_MS } = options;
  const meter = disk && new DiskMeter(cwd, disk * 2 ** 20);
  const running = await Supervised.start(command, options);
  const stdout = keepStart(running.stdout);
  const stderr = keepStart(running.stderr);
  running.stdin.end();
  let outOfDisk = false;
  const watch =
    meter &&
    setInterval(() => {
      outOfDisk ||= meter.isOver();
      if (outOfDisk) running.stop();
    }, sampleMs);
  const late = !(await running.endsWithin(options.seconds));
  clearInterval(watch);
  const exit = await running.stop();
  return { ...exit, outOfDisk, timedOut: late && exit.status !== 0, stdout: stdout(), stderr: stderr() };
}

function keepStart(stream: Readable): () => Buffer {
  const chunks: Buffer[] = [];
  let length = 0;
  stream.on("data", (chunk: Buffer) => {
    if (length < KEPT) chunks.push(chunk);
    length += chunk.length;
  });
  return () => Buffer.concat(chunks, Math.min(length, KEPT));
}

/** What a file counts for at least, so that millions of empty ones pass a limit too. */
const LEAST_FILE_BYTES = 4096;

/** Tells when a folder has grown past a limit. It is walked only once its disk has lost enough room for that. */
class DiskMeter {
  private room: number;
  /** The most that the folder can hold by now, if all that the disk lost went there. */
  private bound = 0;

  constructor(
    private readonly folder: string,
    private readonly mostBytes: number,
  ) {
    this.room = roomAt(folder);
  }

  isOver(): boolean {
    const room = roomAt(this.folder);
    this.bound += Math.max(0, this.room - room);
    this.room = room;
    if (this.bound > this.mostBytes) this.bound = this.measure();
    return this.bound > this.mostBytes;
  }

  private measure(): number {
    let bytes = 0;
    for (const { path, kind } of walk(this.folder)) {
      if (bytes > this.mostBytes) break;
      // The program may just have removed it.
      const { blocks = 0, nlink = 1 } = unlessUnreadable(() => lstatSync(path)) ?? {};
      bytes += Math.max(LEAST_FILE_BYTES, (blocks * 512) / (kind === "file" ? nlink : 1));
    }
    return bytes;
  }
}

function roomAt(folder: string): number {
  try {
    const { bfree, bsize, ffree } = statfsSync(folder);
    // Some disks report as many free entries as a number can hold.
    return bfree * bsize + (ffree < 2 ** 32 ? ffree * LEAST_FILE_BYTES : 0);
  } catch {
    return 0;
  }
}

let checked: Promise<void> | undefined;

/** Throws a `MachineError`, which says what to do, unless a program can run in the sandbox and start another. */
export function checkSandbox(): Promise<void> {
  checked ??= runToEnd(["/bin/sh", "-c", "(:) && :"], { seconds: 60, cwd: "/", sandbox: {} }).then(
    ({ status, stderr }) => {
      if (status !== 0)
        throw new MachineError(`The sandbox cannot run a program: ${String(stderr).trim()}.`, SANDBOX_CURE);
    },
  );
  return checked;
}
