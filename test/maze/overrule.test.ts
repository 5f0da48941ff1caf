import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Grid } from "../../src/core/grid/grid.js";
import { Random } from "../../src/core/grid/random.js";
import { generateHardMaze, HARD_FAMILIES } from "../../src/worlds/maze/hard-mazes.js";
import { maze } from "../../src/worlds/maze/index.js";
import { ACTIONS, distancesFromStart, MOVES } from "../../src/worlds/maze/maze.js";

/** How a caller may meddle: each gives the action to take in place of an answer. */
const MEDDLERS = {
  "plays at random": (_answer, random) => random.pick(ACTIONS),
  "walks at random": (_answer, random) => random.pick(MOVES),
  "replaces a few answers": (answer, random) => (random.chance(0.1) ? random.pick(ACTIONS) : answer),
  "refuses every bookmark": (answer, random) => (answer === "B" ? random.pick(MOVES) : answer),
  "adds bookmarks": (answer, random) => (random.chance(0.4) ? "B" : answer),
  "runs straight on": () => "R",
};

/**
 * The reachable cells left out by an agent that is meddled with at first. It then has 20 steps a cell, and two for each
 * step of the caller's, since a walk with no bookmark makes even a tiny maze look as large as the walk.
 */
function missedCells(makeAgent, map, meddle, meddled, seed) {
  const game = maze.start({ ...map, treasure: -1, maxSteps: 3 * meddled + 20 * map.grid.size });
  const distances = distancesFromStart(map);
  const missed = new Set([...distances.keys()].filter((cell) => distances[cell] > 0));
  const [agent, random] = [makeAgent({}, 1), Random.from(seed)];
  while ((missed.size > 0 || game.steps < meddled) && !game.outcome) {
    let action = agent.act(game.observation);
    if (game.steps < meddled) {
      action = meddle(action, random);
      agent.overrule(action);
    }
    game.step(action);
    missed.delete(game.cell);
  }
  return [...missed];
}

describe.each(["champion", "baseline"])("%s", (name) => {
  const makeAgent = maze.agents[name];

  it.each(Object.entries(MEDDLERS))("covers a generated maze after a caller that %s", (_how, meddle) => {
    for (let seed = 0; seed < 2; seed++) {
      const size = 9 + 4 * seed;
      const maps = [
        ...maze.families.map((family) => maze.generate({ seed, family, size })),
        ...HARD_FAMILIES.map((family) => generateHardMaze({ seed, family, size })),
      ];
      for (const map of maps) expect(missedCells(makeAgent, map, meddle, 150 * (seed + 1), seed)).toEqual([]);
    }
  });

  it("covers any small torus, whenever it takes over", () => {
    const side = fc.integer({ min: 1, max: 8 });
    const meddler = fc.constantFrom(...Object.values(MEDDLERS));
    fc.assert(
      fc.property(
        side,
        side,
        fc.nat(4),
        meddler,
        fc.nat(200),
        fc.nat(),
        (rows, cols, tenths, meddle, meddled, seed) => {
          const [grid, random] = [new Grid(rows, cols, true), Random.from(seed, "walls")];
          const walls = new Uint8Array(grid.size).map((_, cell) => cell > 0 && random.chance(tenths / 10));
          expect(missedCells(makeAgent, { grid, walls, start: 0 }, meddle, meddled, seed)).toEqual([]);
        },
      ),
      { numRuns: 500 },
    );
  });

  it("plays its usual game when overruled with its own answers", () => {
    const [game, plain, overruled] = [maze.start(maze.generate({ seed: 3, size: 15 })), makeAgent({}), makeAgent({})];
    while (!game.outcome) {
      const action = plain.act(game.observation);
      expect(overruled.act(game.observation)).toBe(action);
      overruled.overrule(action);
      game.step(action);
    }
  });

  /** Plays a script such as "R R# L1": each action, with the wall or the bookmark that it meets. */
  function follow(script, first = { wall: false, bookmark: 0 }) {
    const agent = makeAgent({}, 1);
    agent.act(first);
    for (const [, action, wall, bookmark] of script.matchAll(/([URDLB])(#?)(\d*)/g)) {
      agent.overrule(action);
      agent.act({ wall: wall === "#", bookmark: Number(bookmark) });
    }
  }

  it.each([
    ["B#", "only a move can meet a wall or a bookmark"],
    ["B R#1", "a move that hits a wall enters no bookmark"],
    ["B R2", "bookmark 2 has not been placed"],
    ["B B R L1", "bookmark 2 has replaced bookmark 1"],
    ["R L#", "it contradicts what the same cell has shown before"],
    ["R# R", "it contradicts what the same cell has shown before"],
    ["B R L", "it contradicts what the same cell has shown before"],
    ["B L# R R1", "it contradicts what the same cell has shown before"],
    ["U# R# D# L# B U", "it contradicts what the same cell has shown before"],
  ])("refuses the observations of %s: %s", (script, why) => {
    expect(() => follow(script.replace(/ ?\S+$/, ""))).not.toThrow();
    expect(() => follow(script)).toThrow(`This observation cannot be true: ${why}.`);
  });

  it("refuses a wall before its first move", () => {
    expect(() => follow("", { wall: true, bookmark: 0 })).toThrow(/only a move can meet a wall/);
  });

  it("refuses to be overruled before it has answered, or with what is no action", () => {
    const agent = makeAgent({}, 1);
    expect(() => agent.overrule("U")).toThrow(/call act first/);
    agent.act({ wall: false, bookmark: 0 });
    expect(() => agent.overrule("N")).toThrow('"N" is not an action.');
  });
});
