import { once } from "node:events";
import { causeOf } from "../system/user-error.js";

// Results go to standard output. Progress, warnings and errors go to standard error.

export function say(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function warn(text: string): void {
  process.stderr.write(`${text}\n`);
}

/** Prints any number of lines, no faster than they are read. Returns how many there were. */
export async function printLines(stream: NodeJS.WriteStream, lines: Iterable<string>): Promise<number> {
  let pending = "";
  let count = 0;
  for (const line of lines) {
    count++;
    pending += `${line}\n`;
    if (pending.length < 65_536) continue;
    if (!stream.write(pending)) await once(stream, "drain");
    pending = "";
  }
  if (pending) stream.write(pending);
  return count;
}

/** A reader that has gone, as `head` does, ends the command quietly. Any other fault is named. */
export function endWhenOutputFails(): void {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") process.exit();
    warn(`Cannot write to standard output: ${causeOf(error)}.`);
    process.exit(1);
  });
  // With standard error gone there is nobody to tell, but the work can still be done.
  process.stderr.on("error", () => {});
}

/** A mistyped command may put the queue's address where a message quotes it. */
export const withoutPasswords = (message: string): string => message.replace(/(rediss?:\/+).*@/gi, "$1***@");
