import { describe, expect, test } from "vitest";
import { compareScores as compare, LOST, normal, SCORES, shareCalledDifferent } from "../../bench/equal-agents.js";
import { tallySteps } from "../../src/core/contract/analysis.js";
import { Random } from "../../src/core/grid/random.js";
import { play } from "../../src/core/play/referee.js";
import { describeComparison } from "../../src/core/results/comparison-text.js";
import { WORLDS } from "../../src/worlds/index.js";
import { maze } from "../../src/worlds/maze/index.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { drawnHouse, drawnMaze } from "../support/maps.js";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

describe("two equal agents are called different", () => {
  /** 5%, and what chance may add in this many trials: two and a half standard errors. */
  const most = (trials) => 0.05 + 2.5 * Math.sqrt((0.05 * 0.95) / trials);

  test.each(Object.keys(SCORES))("where scores are %s, at most one time in twenty", (kind) => {
    for (const [maps, trials] of [
      [3, 100],
      [6, 2000],
      [8, 2000],
      [30, 200],
    ])
      expect(shareCalledDifferent(trials, maps, kind), `${maps} maps`).toBeLessThan(most(trials));
  });

  test("about 5% of the time where ties are rare", () => {
    expect(shareCalledDifferent(2000, 9, "log-normal")).toBeGreaterThan(0.035);
    expect(shareCalledDifferent(600, 20, "uniform")).toBeGreaterThan(0.03);
  });

  test("no more often where games won come first", () => {
    expect(shareCalledDifferent(400, 30, "one game in ten lost", { ranksByWins: true })).toBeLessThan(most(400));
  });

  test("in just 2 of the 64 ways in which six maps can fall", () => {
    const fall = (way) => times(6, (map) => ((way >> map) & 1 ? [100, 110 + map] : [110 + map, 100]));
    const verdicts = times(64, (way) => compare(fall(way)).verdict);
    expect(verdicts).toEqual(["worse", ...Array(62).fill("unclear"), "better"]);
  });
});

test("the ratio is a geometric mean, and all is mirrored when the agents change places", () => {
  const scores = times(20, (map) => [99, map % 2 ? 199 : 799]);
  const [forth, back] = [compare(scores), compare(scores.map(([a, b]) => [b, a]))];
  expect(forth).toMatchObject({ verdict: "better", ratio: expect.closeTo(0.25, 9), better: 20, moreMaps: null });
  expect(back).toMatchObject({ verdict: "worse", ratio: expect.closeTo(4, 9), worse: 20 });
  expect(forth.interval[0]).toBeLessThan(0.25);
  expect(back.interval).toEqual(forth.interval.map((bound) => expect.closeTo(1 / bound, 9)).reverse());
});

test("as many more maps as it asks for settle a real difference about four times in five", () => {
  const random = Random.from(1);
  const draw = (maps) => times(maps, () => [1000 * Math.exp(-0.1 + 0.2 * normal(random)), 1000]);
  // This sample has just the mean and the spread from which the others are drawn.
  const first = compare(times(8, (map) => [1000 * Math.exp(-0.1 + (map % 2 ? 0.187 : -0.187)), 1000]));
  expect(first).toMatchObject({ verdict: "unclear", moreMaps: 24 });
  const settled = times(300, () => compare(draw(8 + first.moreMaps))).filter(({ verdict }) => verdict === "better");
  expect(settled.length / 300).toBeGreaterThan(0.7);
  expect(settled.length / 300).toBeLessThan(0.9);
});

test("too few maps give no interval, and equal scores no number of maps", () => {
  expect(compare(times(4, () => [1, 9]))).toMatchObject({ verdict: "unclear", interval: null, moreMaps: 2 });
  const same = compare(times(40, () => [7, 7]));
  expect(same).toMatchObject({ verdict: "unclear", ratio: 1, tied: 40, moreMaps: null });
  expect(describeComparison(same, "a", "b")).toEqual(["Unclear: a and b have the same score on every map."]);
  expect(compare([])).toBeUndefined();
});

test("where games won come first, a quicker agent that wins less is never better", () => {
  const quick = (losses) =>
    compare(
      times(60, (map) => [map < losses ? LOST : 9, 400]),
      { ranksByWins: true },
    );
  expect(quick(0)).toMatchObject({ verdict: "better", decidedBy: "ratio" });
  expect(quick(2)).toMatchObject({ verdict: "unclear", decidedBy: "gamesWon" });
  expect(quick(12)).toMatchObject({ verdict: "worse", decidedBy: "gamesWon", gamesWon: { a: 0.8, b: 1 } });
  expect(quick(12).ratio).toBeLessThan(1);
});

test("families come from the files' names, the worst first", () => {
  const names = ["open-1-001.maze", "week2/open-7-002.maze", "one-row_3.maze", "garden.maze"];
  const { families } = compare(
    [
      [0, 1],
      [0, 7],
      [2, 0],
      [5, 5],
    ],
    { names },
  );
  expect(families).toMatchObject([
    { family: "one-row", maps: 1, ratio: expect.closeTo(3, 9), worse: 1 },
    { family: "other", tied: 1 },
    { family: "open", maps: 2, ratio: expect.closeTo(0.25, 9), better: 2 },
  ]);
});

function tallyOf(world, map, makeAgent) {
  const { replay, steps } = play(world, map, makeAgent, { record: "" });
  return { steps, tally: tallySteps(world, map, replay) };
}
const acting =
  ([...actions]) =>
  () => ({ act: () => actions.shift() });

test("each step is counted as what it was spent on", () => {
  expect(tallyOf(maze, drawnMaze(["#@  $#"]), acting("LBRLRRR")).tally).toEqual({
    "new ground": 3,
    retracing: 2,
    bumps: 1,
    bookmarks: 1,
  });
  expect(tallyOf(vacuum, drawnHouse(["D 2"]), acting("sEEsssWWssF")).tally).toEqual({
    "new ground": 2,
    retracing: 2,
    cleaning: 2,
    charging: 2,
    idling: 2,
  });
});

test.each(WORLDS)("in the $name, the kinds add up to the steps", (world) => {
  for (const name of ["baseline", "random"]) {
    const { steps, tally } = tallyOf(world, world.generate({ seed: 3, size: 8 }), world.agents[name]);
    expect(Object.values(tally).reduce((a, b) => a + b)).toBe(steps);
    expect(tally["new ground"]).toBeGreaterThan(0);
  }
});
