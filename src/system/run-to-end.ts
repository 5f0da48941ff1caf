import type { Readable } from "node:stream";
import { type Exit, Supervised, type SuperviseOptions, settlesWithin } from "./supervisor.js";

export interface RunOptions extends SuperviseOptions {
  readonly seconds: number;
  /** How many bytes to keep from the start of each of its two outputs. Default 1 MiB. */
  readonly keep?: number;
}

export interface Run extends Exit {
  readonly timedOut: boolean;
  readonly stdout: Buffer;
  readonly stderr: Buffer;
  /** It printed more on standard output than was kept. */
  readonly cut: boolean;
}

/** Runs a command on empty input, until it ends or passes a limit. Throws `CannotStart`. */
export async function runToEnd(command: readonly string[], options: RunOptions): Promise<Run> {
  const { seconds, keep = 2 ** 20 } = options;
  const running = await Supervised.start(command, options);
  const stdout = keepStart(running.stdout, keep + 1);
  const stderr = keepStart(running.stderr, keep);
  running.stdin.end();
  const late = !(await settlesWithin(running.ended, seconds * 1000));
  const exit = await running.stop();
  const printed = stdout();
  return {
    ...exit,
    timedOut: late && exit.status !== 0,
    stdout: printed.subarray(0, keep),
    stderr: stderr(),
    cut: printed.length > keep,
  };
}

function keepStart(stream: Readable, most: number): () => Buffer {
  const chunks: Buffer[] = [];
  let length = 0;
  stream.on("data", (chunk: Buffer) => {
    if (length < most) chunks.push(chunk);
    length += chunk.length;
  });
  return () => Buffer.concat(chunks, Math.min(length, most));
}
