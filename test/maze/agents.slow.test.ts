import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Grid } from "../../src/core/grid/grid.js";
import { play } from "../../src/core/play/referee.js";
import { maze } from "../../src/worlds/maze/index.js";
import { distancesFromStart } from "../../src/worlds/maze/maze.js";
import { drawnMaze } from "../support/maps.js";

/** The reachable cells that an agent has not entered after 20 steps a cell, with the treasure taken out. */
function missedCells(agent, { grid, walls, start }) {
  const game = maze.start({ grid, walls, start, treasure: -1, maxSteps: 20 * grid.size });
  const distances = distancesFromStart({ grid, walls, start });
  const missed = new Set([...distances.keys()].filter((cell) => distances[cell] > 0));
  const player = agent({}, 1);
  while (missed.size > 0 && !game.outcome) {
    game.step(player.act(game.observation));
    missed.delete(game.cell);
  }
  return [...missed];
}

function torus(rows, cols, isWall = () => false) {
  const grid = new Grid(rows, cols, true);
  const walls = new Uint8Array(grid.size).map((_, cell) => cell > 0 && isWall(grid.row(cell), grid.col(cell)));
  return { grid, walls, start: 0 };
}

describe.each(Object.keys(maze.agents).filter((name) => name !== "random"))("%s", (name) => {
  const agent = maze.agents[name];

  it("covers a torus with no walls, down to one row or one column", () => {
    const sides = [1, 2, 3, 4, 7, 16, 17, 40, 300];
    for (const rows of sides) for (const cols of sides) expect(missedCells(agent, torus(rows, cols))).toEqual([]);
  });

  it("covers any small torus", () => {
    const side = fc.integer({ min: 1, max: 12 });
    const heights = fc.array(fc.nat(9), { minLength: 144, maxLength: 144 });
    fc.assert(
      fc.property(side, side, heights, fc.nat(5), (rows, cols, height, level) => {
        const map = torus(rows, cols, (row, col) => height[row * cols + col] < level);
        expect(missedCells(agent, map)).toEqual([]);
      }),
      { numRuns: 1500 },
    );
  });

  it.each([
    ["pillars", 24, 30, (row, col) => row % 3 === 1 && col % 3 === 1],
    ["a pattern with one flaw", 20, 20, (row, col) => row % 4 === 1 && col % 5 > 0 && row * col !== 13 * 12],
    ["a corridor that winds round both ways", 28, 32, (row, col) => (row + col) % 4 === 2],
  ])("is not fooled by walls that repeat: %s", (_name, rows, cols, isWall) => {
    expect(missedCells(agent, torus(rows, cols, isWall))).toEqual([]);
  });

  it.each(maze.families)("covers generated %s mazes", (family) => {
    for (let seed = 0; seed < 25; seed++) expect(missedCells(agent, maze.generate({ seed, family }))).toEqual([]);
  });

  it.each([
    ["sealed in", ["###$", "#@##", "####"]],
    ["on an open torus", ["@    ", "  #  ", " #$# ", "  #  "]],
  ])("still answers when it has run out of places, %s", (_name, rows) => {
    const { outcome, steps, replay } = play(maze, drawnMaze(rows, 2000), agent, { record: name });
    expect({ outcome, steps }).toEqual({ outcome: "unsolved", steps: 2000 });
    expect(JSON.stringify(replay)).toContain("nowhere left to look");
  });

  it("says how the maze wraps", () => {
    const { replay } = play(maze, drawnMaze(["@    ", "  #  ", " #$# ", "  #  "], 2000), agent, { record: name });
    expect(JSON.stringify(replay)).toContain("repeats every 4 rows and every 5 columns");
  });
});

it("random follows its seed", () => {
  const map = maze.generate({ seed: 1, family: "open", size: 9 });
  const [first, again, other] = [1, 1, 2].map((seed) => play(maze, map, maze.agents.random, { seed }).steps);
  expect(again).toBe(first);
  expect(other).not.toBe(first);
});
