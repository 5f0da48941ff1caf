import type { GenerateOptions } from "../../core/contract/generation.js";
import { checkedSize, oneOf } from "../../core/contract/generation.js";
import { inset, outline } from "../../core/grid/carving.js";
import { DisjointSets } from "../../core/grid/disjoint-sets.js";
import { type Cell, Grid, UNREACHED } from "../../core/grid/grid.js";
import { Random } from "../../core/grid/random.js";
import { ampleSteps } from "./ample-steps.js";
import { distancesFromDock, type House, MOST_DIRT } from "./house.js";
import { LAYOUTS } from "./layouts.js";

export const FAMILIES = Object.keys(LAYOUTS) as (keyof typeof LAYOUTS)[];
export const LEAST_SIZE = 5;

/** A house whose floor is all within the battery's reach, with steps enough for a plain robot to clean it. */
export function generateHouse({ seed, family, size, format = "house" }: GenerateOptions): House {
  const rng = Random.from(seed, "house");
  // Drawn whether or not they are needed, so that naming the seed's own choice gives the same house.
  const [anyFamily, anyRows, anyCols] = [rng.pick(FAMILIES), rng.between(10, 30), rng.between(10, 40)];
  const kind = oneOf("house family", family ?? anyFamily, FAMILIES);
  const houseFormat = oneOf("house format", format, ["house", "plain"]);
  const side = size === undefined ? undefined : checkedSize(size, LEAST_SIZE);
  const grid = new Grid(side ?? anyRows, side ?? anyCols, false);

  const { walls, dock, distances } = layFloor(kind, grid, rng);

  // Streams of their own, so that a seed gives an equally dirty house and an equally tight battery at every size.
  const dirt = spreadDirt(distances, Random.from(seed, "dirt"));
  const spareSides = 0.5 + 3 * Random.from(seed, "battery").fraction();
  const farthest = distances.reduce((most, distance) => Math.max(most, distance));
  const maxBattery = 2 * farthest + MOST_DIRT + Math.ceil((spareSides * (grid.rows + grid.cols)) / 2);
  const maxSteps = ampleSteps({ grid, walls, dock, dirt, maxBattery });
  return { format: houseFormat, title: `${kind}, seed ${seed}`, maxSteps, maxBattery, grid, walls, dirt, dock };
}

export interface Floor extends Pick<House, "grid" | "walls" | "dock"> {
  /** The moves from the dock to each cell. */
  readonly distances: Int32Array;
}

/** A family's floor, walled in and all of one piece. */
export function layFloor(family: keyof typeof LAYOUTS, grid: Grid, rng: Random): Floor {
  const walls = new Uint8Array(grid.size);
  LAYOUTS[family](grid, walls, rng);
  enclose(grid, walls);
  const dock = placeDock(grid, walls, rng);
  const distances = distancesFromDock({ grid, walls, dock });
  for (let cell = 0; cell < grid.size; cell++) walls[cell] = Number(distances[cell] === UNREACHED);
  return { grid, walls, dock, distances };
}

/** Draws the outer walls, and clears a corner, so that even the unluckiest layout has floor for a dock and dirt. */
function enclose(grid: Grid, walls: Uint8Array): void {
  outline(grid, walls, inset(grid, 0));
  walls.fill(0, grid.cols + 1, grid.cols + 3);
}

/** Any cell of the largest stretch of floor. */
function placeDock({ cols, size }: Grid, walls: Uint8Array, rng: Random): Cell {
  const stretches = new DisjointSets(size);
  for (let cell = 0; cell < size; cell++) {
    if (walls[cell]) continue;
    if (!walls[cell + 1]) stretches.join(cell, cell + 1);
    if (!walls[cell + cols]) stretches.join(cell, cell + cols);
  }
  const areas = new Int32Array(size);
  let largest = 0;
  for (let cell = 0; cell < size; cell++) {
    const stretch = stretches.root(cell);
    if (!walls[cell] && ++areas[stretch] > areas[largest]) largest = stretch;
  }
  for (;;) {
    const cell = rng.below(size);
    if (stretches.root(cell) === largest) return cell;
  }
}

/** From a few specks to filth everywhere, and never none. */
function spreadDirt(distances: Int32Array, rng: Random): Uint8Array {
  const share = 0.05 + 0.75 * rng.fraction();
  const deepest = rng.pick([3, 5, MOST_DIRT]);
  const dirt = new Uint8Array(distances.length);
  for (let cell = 0; cell < dirt.length; cell++) {
    if (distances[cell] > 0 && rng.chance(share)) dirt[cell] = rng.between(1, deepest);
  }
  if (!dirt.some(Boolean)) dirt[distances.indexOf(1)] = 1;
  return dirt;
}
