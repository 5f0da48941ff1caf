import { scatter, smooth } from "../../../src/core/grid/carving.js";
import type { Grid } from "../../../src/core/grid/grid.js";
import { Random } from "../../../src/core/grid/random.js";
import { type Family, mazeFrom, randomGrid } from "../../../src/worlds/maze/generator.js";
import { Labyrinth, looped, seamless } from "../../../src/worlds/maze/labyrinths.js";
import { caves, open, rooms, rubble } from "../../../src/worlds/maze/layouts.js";
import { distancesFromStart, type Maze } from "../../../src/worlds/maze/maze.js";
import { type Drawing, doodle, floorPlan, rings, switchbacks, tunnels } from "./drawings.js";

type Layout = (grid: Grid, random: Random) => Uint8Array;
type Draw = (random: Random) => Drawing;
export type Generate = (seed: number) => Maze;

/** A larger maze takes longer to play, so it is drawn more seldom. */
const CHEAP_CELLS = 400;
const LEAST_REACHABLE = 8;

/** In the shapes of a family of `fogwalk generate`. */
function generated(family: Family, ...layouts: Layout[]): Generate {
  return (seed) => {
    const random = Random.from(seed, family);
    for (;;) {
      const grid = randomGrid(family, random);
      if (random.chance(CHEAP_CELLS / grid.size))
        return mazeFrom(family, grid, random.pick(layouts)(grid, random), random);
    }
  };
}

/** People often start near the top left corner, where they begin to type. */
export function drawn(...draws: Draw[]): Generate {
  return (seed) => {
    const random = Random.from(seed, "drawing");
    const draw = random.pick(draws);
    for (;;) {
      const { grid, walls } = draw(random);
      const passages = [...walls.keys()].filter((cell) => !walls[cell]);
      if (passages.length <= LEAST_REACHABLE) continue;
      const choices = Array.from({ length: random.pick([1, 1, 4, 30]) }, () => random.pick(passages));
      const start = choices.reduce((a, b) => (grid.manhattan(0, b) < grid.manhattan(0, a) ? b : a));
      const reachable = distancesFromStart({ grid, walls, start }).filter((distance) => distance > 0).length;
      if (reachable < Math.max(LEAST_REACHABLE, passages.length / 2)) continue;
      return { title: draw.name, maxSteps: 20 * grid.size, grid, walls, start, treasure: -1 };
    }
  };
}

const tree =
  (chanceOfAny: number): Layout =>
  (grid, random) =>
    new Labyrinth(grid, random, true, chanceOfAny).walls;

/** Loops, and more gates than `looped` has. */
const gated: Layout = (grid, random) => {
  const labyrinth = new Labyrinth(grid, random, true, random.pick([0, 0, 0.25])).addLoops(random.between(5, 25) / 100);
  for (let gates = random.between(1, Math.ceil(grid.rows / 5)); gates > 0; gates--) labyrinth.addGates();
  return labyrinth.walls;
};

const windingSeamless: Layout = (grid, random) => new Labyrinth(grid, random, false, 0).walls;

/** Less rock than `caves` has. */
const boulders: Layout = (grid, random) =>
  smooth(
    scatter(new Uint8Array(grid.size), random.between(34, 44) / 100, random),
    random.between(2, 4),
    (cell, heading) => grid.neighbour(cell, heading),
  );

/** The kinds of maze that the champion tells apart, each with the sources of its training mazes. It starts with the first. */
export const KINDS: Record<string, readonly Generate[]> = {
  "a freehand drawing": [
    drawn(doodle),
    drawn(doodle, floorPlan, floorPlan),
    drawn(switchbacks, switchbacks, rings, tunnels, tunnels),
  ],
  "a winding labyrinth": [generated("perfect", tree(0), tree(0), tree(0.1))],
  "a branching labyrinth": [
    generated("perfect", tree(0.25), tree(1), tree(1)),
    generated("looped", looped, gated, gated),
    generated("seamless", seamless, windingSeamless),
  ],
  "open ground": [generated("open", open), generated("rubble", rubble)],
  caves: [generated("caves", caves, boulders)],
  rooms: [generated("rooms", rooms)],
};

export const SOURCES = Object.values(KINDS).flat();

/** A maze from one of these sources, each as often as the others. */
export const mazeOf = (sources: readonly Generate[], seed: number): Maze => sources[seed % sources.length](seed);
