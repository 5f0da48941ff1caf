import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { printReplay } from "../../src/core/contract/replay.js";
import { AgentServer, blamingReferee } from "../../src/core/play/agent-server.js";
import { ProtocolError, seeLine, startLine } from "../../src/core/play/protocol.js";
import { play } from "../../src/core/play/referee.js";
import { readReplay } from "../../src/core/play/replay-reader.js";
import { decodeText } from "../../src/core/text/text.js";
import { WORLDS } from "../../src/worlds/index.js";

const SCRAPS = [...'\n\r\t =#@$WD0SEX+|-o>,"{}', "", "9", "99999999999", "-1", "\u{1F600}", "\uFEFF", "\0", "null"];
const scrap = fc.oneof(
  { weight: 5, arbitrary: fc.constantFrom(...SCRAPS) },
  fc.string({ unit: "binary", maxLength: 4 }),
);
const anyBytes = fc.uint8Array({ maxLength: 300 }).map(decodeText);

/** Random bytes rarely get past a header, so most inputs are good texts with a few cuts and insertions. */
function damaged(texts) {
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(3), scrap), { minLength: 1, maxLength: 3 });
  const edit = (text, [at, cut, insert]) =>
    text.slice(0, at % text.length) + insert + text.slice((at % text.length) + cut);
  const edited = fc.tuple(fc.constantFrom(...texts), edits).map(([text, list]) => list.reduce(edit, text));
  return fc.oneof({ weight: 9, arbitrary: edited }, anyBytes);
}

function expectMessages({ problems }) {
  expect(problems.length).toBeGreaterThan(0);
  for (const { message } of problems) expect(message).toMatch(/[a-z]/);
}

describe.each(WORLDS)("any text, in the $name world", (world) => {
  const maps = Object.keys(world.formats).flatMap((format) =>
    [1, 2].map((seed) => world.generate({ seed, format, size: 7 })),
  );

  it("is a map that prints and parses back, or has problems", () => {
    const tally = { good: 0, bad: 0 };
    const check = (text) => {
      const result = world.parse(text);
      tally[result.ok ? "good" : "bad"]++;
      if (!result.ok) return expectMessages(result);
      const printed = world.print(result.map);
      const again = world.parse(printed);
      expect(again.ok && world.print(again.map)).toBe(printed);
      expect(world.start(result.map).steps).toBe(0);
    };
    fc.assert(fc.property(damaged(maps.map(world.print)), check), { numRuns: 1500 });
    expect(Math.min(tally.good, tally.bad)).toBeGreaterThan(30);
  });

  it("is a true replay, or has problems", () => {
    const replays = maps.map((map) => printReplay(play(world, map, world.agents.baseline, { record: "a" }).replay));
    const check = (text) => {
      const result = readReplay(text, WORLDS);
      if (result.ok) expect(result.game.score).toBe(result.replay.ending.score);
      else expectMessages(result);
    };
    fc.assert(fc.property(damaged(replays), check), { numRuns: 500 });
  });

  it.each(Object.keys(world.agents))("is answered by the served %s, or named as breaking the protocol", (name) => {
    const [map] = maps;
    const see = seeLine(world, world.start(map).observation);
    const talk = [startLine(world, world.brief(map), 7), see, see, see].join("\n");
    const check = (text) => {
      const server = new AgentServer(world, blamingReferee(world.agents[name]));
      try {
        for (const line of text.split("\n")) {
          const reply = server.answer(line).trimEnd().split("\n").at(-1);
          expect(reply === "" || world.spaces.actions.contains(reply)).toBe(true);
        }
      } catch (error) {
        if (!(error instanceof ProtocolError)) throw error;
      }
    };
    fc.assert(fc.property(damaged([talk]), check), { numRuns: 400 });
  });
});
