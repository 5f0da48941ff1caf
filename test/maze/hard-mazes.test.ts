import { describe, expect, it } from "vitest";
import { distancesFrom, Grid, NOWHERE, UNREACHED } from "../../src/core/grid/grid.js";
import { play } from "../../src/core/play/referee.js";
import { generateHardMaze, HARD_FAMILIES } from "../../src/worlds/maze/hard-mazes.js";
import { maze } from "../../src/worlds/maze/index.js";
import { distancesFromStart } from "../../src/worlds/maze/maze.js";
import { parsed } from "../support/maps.js";

const mazesOf = (family, sizes = [undefined, 5, 6]) =>
  sizes.flatMap((size) => Array.from({ length: 15 }, (_, seed) => generateHardMaze({ seed, family, size })));
const shortestWay = (map) => distancesFromStart(map)[map.treasure];

function shortestWayWithoutWrap({ grid, walls, start, treasure }) {
  const flat = new Grid(grid.rows, grid.cols, false);
  const next = (cell, heading) => (walls[flat.neighbour(cell, heading)] ? NOWHERE : flat.neighbour(cell, heading));
  return distancesFrom(flat, start, next)[treasure];
}

describe.each(HARD_FAMILIES)("hard %s mazes", (family) => {
  it("are valid files of the size asked for", () => {
    for (const map of mazesOf(family)) expect(parsed(maze, maze.print(map))).toEqual(map);
    for (const { grid } of mazesOf(family, [9])) expect(Math.max(grid.rows, grid.cols)).toBe(9);
  });

  it.each(["champion", "baseline"])("are won by %s wherever there is a way and ample steps", (name) => {
    for (const map of mazesOf(family)) {
      const { outcome } = play(maze, map, maze.agents[name]);
      if (family === "short") expect(outcome).not.toBe("failed");
      else expect(outcome).toBe(shortestWay(map) > 0 ? "solved" : "unsolved");
    }
  });
});

it.each([
  ["row", "one row", (map) => map.grid.rows === 1 && shortestWay(map) > 0],
  ["column", "one column", (map) => map.grid.cols === 1 && shortestWay(map) > 0],
  ["empty", "no walls", (map) => !map.walls.includes(1)],
  ["wrapped", "no way but over the border", (map) => shortestWay(map) > 0 && shortestWayWithoutWrap(map) === UNREACHED],
  ["tiled", "walls, and a way", (map) => map.walls.includes(1) && shortestWay(map) > 0],
  ["short", "few steps", (map) => map.maxSteps <= 2 * shortestWay(map)],
  ["sealed", "no way", (map) => shortestWay(map) === UNREACHED],
  ["trapped", "nowhere to go", (map) => distancesFromStart(map).every((distance) => distance <= 0)],
])("gives a %s maze %s", (family, _what, holds) => {
  expect(mazesOf(family).filter((map) => !holds(map))).toEqual([]);
});

it("gives some short mazes too few steps for any player", () => {
  expect(mazesOf("short").some((map) => map.maxSteps < shortestWay(map))).toBe(true);
});

it("lets the seed choose the family, and gives the same maze when that family is named", () => {
  const maps = Array.from({ length: 60 }, (_, seed) => generateHardMaze({ seed }));
  const families = maps.map(({ title }) => title.split(",")[0]);
  expect(new Set(families)).toEqual(new Set(HARD_FAMILIES));
  expect(families.map((family, seed) => generateHardMaze({ seed, family }))).toEqual(maps);
});

it.each([
  [{ family: "perfect" }, /no hard maze family "perfect"/],
  [{ size: 4 }, /from 5 to 5,000/],
])("refuses %o", (options, message) => {
  expect(() => generateHardMaze({ seed: 1, ...options })).toThrow(message);
});
