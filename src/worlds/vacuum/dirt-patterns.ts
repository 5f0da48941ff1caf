import type { Cell } from "../../core/grid/grid.js";
import type { Random } from "../../core/grid/random.js";
import { squared } from "../../core/math.js";
import type { Floor } from "./generator.js";

/** Where dirt lies in a house: the chance that each cell is dirty. */
export type DirtPattern = (floor: Floor, random: Random) => (cell: Cell) => number;

/** The length of the straight line between two cells. */
const apart = ({ grid }: Floor, a: Cell, b: Cell): number =>
  Math.sqrt(squared(grid.row(a) - grid.row(b)) + squared(grid.col(a) - grid.col(b)));

export const even: DirtPattern = (_floor, random) => {
  const chance = Math.min(1, 0.15 + random.fraction());
  return () => chance;
};

export const specks: DirtPattern = (_floor, random) => {
  const chance = 0.02 + 0.13 * random.fraction();
  return () => chance;
};

/** A few round stains, whose size follows the house's. */
export const patches: DirtPattern = (floor, random) => {
  const { size } = floor.grid;
  const chance = Math.min(1, 0.6 + 0.6 * random.fraction());
  const stains = Array.from({ length: random.between(1, 4) }, () => ({
    centre: random.below(size),
    radius: 1 + (0.05 + 0.15 * random.fraction()) * Math.sqrt(size),
  }));
  return (cell) => (stains.some(({ centre, radius }) => apart(floor, cell, centre) <= radius) ? chance : 0);
};

/** Whole rows, or whole columns. */
export const rows: DirtPattern = ({ grid }, random) => {
  const across = random.chance(0.5);
  const share = 0.1 + 0.3 * random.fraction();
  const chance = Math.min(1, 0.7 + 0.6 * random.fraction());
  const dirty = Array.from({ length: across ? grid.rows : grid.cols }, () => random.chance(share));
  dirty[random.between(1, dirty.length - 2)] = true;
  return (cell) => (dirty[across ? grid.row(cell) : grid.col(cell)] ? chance : 0);
};

/** Round the dock, and nowhere else. Half the time it thins out towards its rim. */
export const roundDock: DirtPattern = (floor, random) => {
  const radius = 1.5 + (0.05 + 0.15 * random.fraction()) * Math.sqrt(floor.grid.size);
  const chance = 0.25 + 0.55 * random.fraction();
  const fading = random.pick([0, 0.7]);
  return (cell) => {
    const out = apart(floor, cell, floor.dock) / radius;
    return out <= 1 ? chance * (1 - fading * out) : 0;
  };
};
