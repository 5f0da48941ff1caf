import "./support.js";
import { PassThrough } from "node:stream";
import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { playEntrant } from "../../src/arena/agents/play.js";
import { printReplay } from "../../src/core/contract/replay.js";
import { Referee } from "../../src/core/play/referee.js";
import { readReplay } from "../../src/core/play/replay-reader.js";
import { ProgramClock } from "../../src/system/clock.js";
import { Supervised } from "../../src/system/supervisor.js";
import { WORLDS } from "../../src/worlds/index.js";
import { PATIENT } from "./support.js";

/** Plays against a stand-in for a process, which prints these bytes in pieces of this size and exits. */
async function playBytes(world, map, bytes, size) {
  const [stdin, stdout, stderr] = [new PassThrough().resume(), new PassThrough(), new PassThrough()];
  async function print() {
    for (let start = 0; start < bytes.length; start += size) {
      stdout.write(bytes.subarray(start, start + size));
      await setImmediate();
    }
    await setImmediate();
    return { status: 0, signal: null, outOfMemory: false };
  }
  const ended = print();
  const timing = { clock: new ProgramClock(() => []), endsWithin: () => ended };
  const agent = {
    stdin,
    stdout,
    stderr,
    ended,
    stderrBytes: 0,
    stderrTail: String(bytes),
    stop: () => ended,
    ...timing,
  };
  vi.spyOn(Supervised, "start").mockResolvedValue(agent);
  const referee = new Referee(world, map, { record: "fuzz" });
  await playEntrant({ kind: "command", words: ["fuzz"] }, referee, PATIENT);
  return referee.result();
}

const WORDS = ["U", "B", "s", "E", "F", "p", "m n", "s e 1", "s e 0", "s e 1e9", "s n 99999999999999999999", "# é", ""];
const line = fc.oneof(
  { weight: 8, arbitrary: fc.tuple(fc.constantFrom(...WORDS), fc.constantFrom("\n", " \r\n")).map((x) => x.join("")) },
  fc.string({ unit: "binary" }),
  fc.uint8Array(),
);
const output = fc.array(line, { maxLength: 12 }).map((lines) => Buffer.concat(lines.map((part) => Buffer.from(part))));

test.for(WORLDS)("any bytes from a $name agent give one true result, however they are cut up", async (world) => {
  const map = world.generate({ seed: 1, size: 8 });
  const property = fc.asyncProperty(output, fc.integer({ min: 1, max: 9 }), async (bytes, size) => {
    const result = await playBytes(world, map, bytes, size);
    expect(await playBytes(world, map, bytes, 1000)).toEqual(result);
    expect(readReplay(printReplay(result.replay), WORLDS).ok).toBe(true);
    expect(result.failure?.message ?? "").not.toMatch(/(?!\n)\p{Cc}/u);
  });
  await fc.assert(property, { numRuns: 200 });
});
