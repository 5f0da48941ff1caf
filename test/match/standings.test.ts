import { expect, test } from "vitest";
import { gameCount, gameNumber, pairingOf } from "../../src/core/results/match.js";
import { Scoreboard } from "../../src/core/results/standings.js";
import { marginOfMean } from "../../src/core/results/statistics.js";

/** Each agent has a list of games for each map. A game is a score, or [score, "won" or a kind of failure]. */
function board(games, worlds = []) {
  const first = Object.values(games)[0];
  const scoreboard = new Scoreboard({
    agents: Object.keys(games).map((label) => ({ label })),
    maps: first.map((_, map) => ({ world: worlds[map] ?? "maze", ranksByWins: worlds[map] === "dungeon" })),
    seeds: first[0].map((_, round) => round),
  });
  for (let game = 0; game < gameCount(scoreboard.lineup); game++) {
    const { agent, map, round } = pairingOf(scoreboard.lineup, game);
    expect(gameNumber(scoreboard.lineup, { agent, map, round })).toBe(game);
    const [score, end] = [Object.values(games)[agent][map][round]].flat();
    const failure = end && end !== "won" ? { kind: end } : undefined;
    if (score !== undefined)
      scoreboard.record(game, { score, won: end === "won", outcome: failure ? "failed" : (end ?? "lost"), failure });
  }
  return scoreboard;
}

const order = ({ rows }) => rows.map(({ rank, agent }) => `${rank} ${agent}`);

test("the ratio is the mean over maps, and a map's score the mean over seeds", () => {
  const { rows } = board({
    a: [
      [10, 28],
      [0, 0],
    ],
    b: [
      [9, 9],
      [3, 3],
    ],
  }).standings();
  expect(rows).toMatchObject([
    { agent: "a", ratio: (10 / 20 + 1) / 2, mapsWon: 1, games: 4 },
    { agent: "b", ratio: (1 + 1 / 4) / 2, mapsWon: 1, games: 4 },
  ]);
});

test("a failed game counts at its score, and never wins a map", () => {
  const { rows } = board({
    a: [[[299, "timeout"]], [[99, "crashed"]], [[99, "timeout"]]],
    b: [[[2, "won"]], [[99, "constructor"]], [[99, "__proto__"]]],
  }).standings();
  expect(rows[1]).toMatchObject({ agent: "a", mapsWon: 0, gamesWon: 0, failures: { crashed: 1, timeout: 2 } });
  expect(rows[1].ratio).toBeCloseTo((0.01 + 1 + 1) / 3, 12);
  expect(rows[0]).toMatchObject({ mapsWon: 1, gamesWon: 1 });
  expect(JSON.stringify(rows[0].failures)).toBe('{"__proto__":1,"constructor":1}');
});

test("every way of ending is counted, and a map that all lost alike is nobody's", () => {
  const { rows } = board({
    a: [[40], [40], [[5, "won"]], [7]],
    b: [[40], [40], [[5, "won"]], [8]],
    c: [[40], [[60, "crashed"]], [[5, "won"]], [8]],
  }).standings();
  expect(rows.map(({ mapsWon }) => mapsWon)).toEqual([2, 1, 1]);
  expect(rows[2].outcomes).toEqual({ failed: 1, lost: 2, won: 1 });
});

test("agents that tie share a rank, whichever maps they did well on", () => {
  const games = {
    a: [[0], [2], [6], [9]],
    b: [[9], [6], [2], [0]],
    best: [[0], [0], [0], [0]],
    c: [[9], [9], [9], [9]],
  };
  expect(order(board(games).standings())).toEqual(["1 best", "2 a", "2 b", "4 c"]);
});

test("games won come first only where every world says so", () => {
  const games = { bold: [[[1, "won"]], [100], [1]], careful: [[[90, "won"]], [[90, "won"]], [9]] };
  const scoreboard = board(games, ["dungeon", "dungeon", "maze"]);
  expect(scoreboard.standings("dungeon").rankedBy).toBe("gamesWon");
  expect(order(scoreboard.standings("dungeon"))).toEqual(["1 careful", "2 bold"]);
  expect(order(scoreboard.standings())).toEqual(["1 bold", "2 careful"]);
});

test("a map counts only when all its games are played, and one map gives no interval", () => {
  const standings = board({ a: [[1], [1]], b: [[3], [undefined]] }).standings();
  expect(standings).toMatchObject({ maps: 1, rows: [{ interval: null }, { ratio: 0.5, games: 1 }] });
  expect(board({ a: [[undefined]] }).standings().rows).toEqual([]);
});

test("the interval surrounds the ratio, and stays between 0 and 1", () => {
  const { rows } = board({ a: [[0], [0], [0], [0]], b: [[1], [1], [3], [3]], c: [[0], [0], [99], [99]] }).standings();
  expect(rows[1].interval).toEqual([0, 1]);
  expect(rows[2].interval).toEqual([expect.closeTo(0.1453, 4), expect.closeTo(0.6047, 4)]);
});

test.each([
  [1, 12.706],
  [6, 2.447],
  [7, 2.3646],
  [10, 2.228],
  [30, 2.042],
  [120, 1.98],
])("with %i degrees of freedom, the margin is %f standard errors", (freedom, t) => {
  // One value of n among n - 1 zeros has a standard error of 1.
  const values = [freedom + 1, ...Array(freedom).fill(0)];
  expect(Math.abs(marginOfMean(values) - t)).toBeLessThan(0.001);
});
