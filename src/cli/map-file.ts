import { describeProblem, type Parsing } from "../core/text/problem.js";
import { readText } from "../system/read.js";
import { printLines } from "./terminal.js";

/** Reads a map, with every problem and warning on standard error. With no map, the exit status is 1. */
export async function readMapFile<Map>(path: string, read: (text: string) => Parsing<Map>): Promise<Map | undefined> {
  const reading = read(readText(path));
  let map: Map | undefined;
  function* messages(): Generator<string> {
    let next = reading.next();
    for (; !next.done; next = reading.next()) {
      // Set at once, in case the reader of these messages leaves before the last.
      process.exitCode = 1;
      yield describeProblem(path, next.value);
    }
    map = next.value;
  }
  await printLines(process.stderr, messages());
  if (map) process.exitCode = 0;
  return map;
}
