import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readReplay } from "../../src/core/play/replay-reader.js";
import { WORLDS } from "../../src/worlds/index.js";
import { ROOT } from "../support/cli.js";
import { wholeMatch } from "./support.js";

// Version 1 wrote these files. They are never written again: where this test fails, the code is wrong.
const FIXTURES = join(ROOT, "test", "fixtures", "v1");
const read = (...parts) => readFileSync(join(FIXTURES, ...parts), "utf8");

test("a match of version 1 opens with the standings that it printed", () => {
  const { rankedBy, maps, rows } = JSON.parse(read("match-standings.json"));
  expect(wholeMatch(join(FIXTURES, "match"))).toMatchObject({ standings: { rankedBy, maps, rows } });
});

test("its replays open, and end as its results say", () => {
  const { results } = wholeMatch(join(FIXTURES, "match"));
  expect(results).toHaveLength(18);
  for (const { replay, agent, outcome, steps, score } of results) {
    const opened = readReplay(read("match", replay), WORLDS);
    expect(opened).toMatchObject({ ok: true, replay: { agent }, game: { outcome, steps, score } });
  }
});
