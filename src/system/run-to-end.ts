import type { Readable } from "node:stream";
import { SAMPLE_MS } from "./clock.js";
import { DiskMeter } from "./disk-meter.js";
import { type Exit, Supervised, type SuperviseOptions } from "./supervisor.js";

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
