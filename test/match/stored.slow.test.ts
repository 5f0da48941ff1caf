import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { compareInFolder } from "../../src/arena/match/compare.js";
import { readReplay } from "../../src/core/play/replay-reader.js";
import { WORLDS } from "../../src/worlds/index.js";
import { ROOT } from "../support/cli.js";
import { agents, toPlay, wholeMatch, workshop } from "./support.js";

// Each version wrote its own files. They are never written again: where this test fails, the code is wrong.
const fixture = (version, ...parts) => join(ROOT, "test", "fixtures", `v${version}`, ...parts);

describe.each([
  [1, 18],
  [2, 16],
])("a match of version %i", (version, games) => {
  const read = (...parts) => readFileSync(fixture(version, ...parts), "utf8");

  test("opens with the standings that it printed", () => {
    const { rankedBy, maps, rows } = JSON.parse(read("match-standings.json"));
    expect(wholeMatch(fixture(version, "match"))).toMatchObject({ standings: { rankedBy, maps, rows } });
  });

  test("has replays that open, and end as its results say", () => {
    const { results } = wholeMatch(fixture(version, "match"));
    expect(results).toHaveLength(games);
    for (const { replay, agent, outcome, steps, score } of results) {
      const opened = readReplay(read("match", replay), WORLDS);
      expect(opened).toMatchObject({ ok: true, replay: { agent }, game: { outcome, steps, score } });
    }
  });
});

test("a match of version 2 keeps its agent's previous version", () => {
  expect(compareInFolder(fixture(2, "match"), "mine", undefined, WORLDS)).toMatchObject({
    worse: 0,
    better: 1,
    outcomes: { finished: { a: 8, b: 0 }, working: { a: 0, b: 8 } },
  });
});

test("a match of version 1 is carried on: its earlier agents play again, and none of its games is lost", () => {
  const { match, write, read, results, path } = workshop();
  cpSync(fixture(1, "match"), path("out"), { recursive: true });
  const before = results().map((line) => [line, read(`out/${line.replay}`)]);
  for (const [{ map }, replay] of before) write(`maps/${map}`, JSON.parse(replay).map);
  const args = ["maps", ...agents("baseline", "random"), "--seeds", "2"];
  expect(match(...args).stderr).toMatch(/baseline and random play again: .*Moved 6 results.*12 games to play/s);
  const lines = `${read("out/results.jsonl")}${read("out/set-aside.jsonl")}`.trim().split("\n").map(JSON.parse);
  for (const [{ fingerprints: _, ...line }, replay] of before) {
    expect(lines).toContainEqual(expect.objectContaining(line));
    expect(JSON.parse(read(`out/${line.replay}`))).toMatchObject({ ...JSON.parse(replay), remarks: expect.anything() });
  }
  expect(JSON.parse(read("out/match.json")).version).toBe(1);
  expect(toPlay(match(...args))).toBe(0);
});

test("a match of version 2 is carried on with --resume, and keeps its games and its previous version", () => {
  const { match, write, read, results, path } = workshop();
  cpSync(fixture(2, "match"), path("out"), { recursive: true });
  const own = () => results().flatMap(({ agent, replay }) => (agent === "mine" ? read(`out/${replay}`) : []));
  const before = [own(), read("out/previous/mine.jsonl")];
  const [{ map, replay, seed, rules }] = results();
  write(map, JSON.parse(read(`out/${replay}`)).map);
  const flags = ["--seed", `${seed}`, "--orientations", "--rule", `charge=${rules.charge}`, "--resume"];
  expect(toPlay(match(map, ...agents("mine=./absent"), ...flags))).toBe(0);
  expect([own(), read("out/previous/mine.jsonl")]).toEqual(before);
});
