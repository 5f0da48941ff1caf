import type { GenerateOptions } from "../../core/contract/generation.js";
import { checkedSize, oneOf } from "../../core/contract/generation.js";
import { type Cell, EAST, Grid, SOUTH } from "../../core/grid/grid.js";
import { Random } from "../../core/grid/random.js";
import { looped, perfect, seamless } from "./labyrinths.js";
import { caves, open, rooms, rubble } from "./layouts.js";
import { ampleSteps, distancesFromStart, type Maze } from "./maze.js";

const LAYOUTS = { perfect, looped, seamless, open, rooms, caves, rubble };
export type Family = keyof typeof LAYOUTS;
export const FAMILIES = Object.keys(LAYOUTS) as readonly Family[];

export const LEAST_SIZE = 5;
const USUAL_SIZES = [9, 13, 19, 27, 39, 55];
const START_TRIES = 8;

export function generateMaze({ seed, family, size, format = "maze" }: GenerateOptions): Maze {
  oneOf("maze format", format, ["maze"]);
  const kind = oneOf("maze family", family ?? Random.from(seed, "family").pick(FAMILIES), FAMILIES);
  const random = Random.from(seed, kind);
  const grid = size === undefined ? randomGrid(kind, random) : new Grid(checkedSize(size, LEAST_SIZE), size, true);
  return mazeFrom(`${kind}, seed ${seed}`, grid, LAYOUTS[kind](grid, random), random);
}

/** Adds a start, a treasure that can be reached from it, and ample steps. */
export function mazeFrom(title: string, grid: Grid, walls: Uint8Array, random: Random): Maze {
  const { start, distances } = placeStart(grid, walls, random);
  const treasure = pickCell(distances, (distance) => distance > 0, random);
  return { title, maxSteps: ampleSteps(grid), grid, walls, start, treasure };
}

/** A labyrinth fills its grid exactly when the sides are odd, or even if it has no border. */
export function randomGrid(family: Family, random: Random): Grid {
  const usual = random.pick(USUAL_SIZES);
  const side = (): number => {
    const length = random.between(Math.ceil(usual * 0.75), Math.floor(usual * 1.25));
    if (family === "seamless") return length + (length % 2);
    return family === "perfect" || family === "looped" ? length | 1 : length;
  };
  return new Grid(side(), side(), true);
}

/** Looks for a start that is not shut in a small pocket. It always has a neighbour to hide the treasure in. */
function placeStart(grid: Grid, walls: Uint8Array, random: Random): { start: Cell; distances: Int32Array } {
  const passages = countOf(walls, (wall) => wall === 0);
  for (let tries = 1; ; tries++) {
    const start = passages > 0 ? pickCell(walls, (wall) => wall === 0, random) : 0;
    if (tries === START_TRIES) walls[start] = walls[grid.neighbour(start, grid.cols > 1 ? EAST : SOUTH)] = 0;
    const distances = distancesFromStart({ grid, walls, start });
    const reached = countOf(distances, (distance) => distance > 0);
    if (tries === START_TRIES || 3 * reached > passages) return { start, distances };
  }
}

function countOf(values: ArrayLike<number>, fits: (value: number) => boolean): number {
  let count = 0;
  for (let cell = 0; cell < values.length; cell++) if (fits(values[cell])) count++;
  return count;
}

function pickCell(values: Uint8Array | Int32Array, fits: (value: number) => boolean, random: Random): Cell {
  let skip = random.below(countOf(values, fits));
  return values.findIndex((value) => fits(value) && skip-- === 0);
}
