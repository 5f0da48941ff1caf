import { EAST, type Grid, NORTH, SOUTH, WEST } from "../../core/grid/grid.js";
import type { Random } from "../../core/grid/random.js";

// Mazes with room to roam.

/** Few walls or none, so that little but a bookmark shows the wrap. */
export function open(grid: Grid, random: Random): Uint8Array {
  return scatter(grid, random, random.pick([0, 0.01, 0.03]));
}

/** Walls strewn at random. */
export function rubble(grid: Grid, random: Random): Uint8Array {
  return scatter(grid, random, random.between(10, 32) / 100);
}

/** Rounded masses of rock: scattered walls, smoothed by letting each cell follow the nine around it. */
export function caves(grid: Grid, random: Random): Uint8Array {
  let walls = scatter(grid, random, random.between(40, 47) / 100);
  for (let round = 0; round < 3; round++) {
    const across = walls.map(
      (wall, cell, all) => wall + all[grid.neighbour(cell, EAST)] + all[grid.neighbour(cell, WEST)],
    );
    walls = across.map((count, cell) =>
      count + across[grid.neighbour(cell, NORTH)] + across[grid.neighbour(cell, SOUTH)] >= 5 ? 1 : 0,
    );
  }
  return walls;
}

function scatter(grid: Grid, random: Random, share: number): Uint8Array {
  return new Uint8Array(grid.size).map(() => (random.chance(share) ? 1 : 0));
}

/** A floor's rows or columns: the first, how many, and the cells from one to the next. */
interface Span {
  readonly first: number;
  readonly length: number;
  readonly stride: number;
}

const LEAST_ROOM_SIDE = 2;

/** A walled floor, divided again and again by walls with a door each. */
export function rooms(grid: Grid, random: Random): Uint8Array {
  const walls = new Uint8Array(grid.size).fill(1);
  for (let row = 1; row < grid.rows - 1; row++) walls.fill(0, grid.cell(row, 1), grid.cell(row, grid.cols - 1));
  const longestSide = random.between(6, 12);

  function divide(a: Span, b: Span): void {
    const [long, short] = a.length >= b.length ? [a, b] : [b, a];
    if (long.length <= longestSide) return;
    const before = random.between(LEAST_ROOM_SIDE, long.length - LEAST_ROOM_SIDE - 1);
    const wallAt = (offset: number): number =>
      (long.first + before) * long.stride + (short.first + offset) * short.stride;
    for (let offset = 0; offset < short.length; offset++) walls[wallAt(offset)] = 1;
    divide({ ...long, length: before }, short);
    divide({ ...long, first: long.first + before + 1, length: long.length - before - 1 }, short);
    // The door is cut last, where no later wall stands in its way.
    const offsets = random.shuffle(Array.from({ length: short.length }, (_, offset) => offset));
    const door = offsets.map(wallAt).find((cell) => !walls[cell - long.stride] && !walls[cell + long.stride]);
    if (door !== undefined) walls[door] = 0;
  }

  divide({ first: 1, length: grid.rows - 2, stride: grid.cols }, { first: 1, length: grid.cols - 2, stride: 1 });
  return walls;
}
