import { DisjointSets } from "../../core/grid/disjoint-sets.js";
import type { Grid } from "../../core/grid/grid.js";
import type { Random } from "../../core/grid/random.js";

/** Draws a family's walls on an empty floor. The outer walls are added afterwards, and sealed floor is filled in. */
type Layout = (grid: Grid, walls: Uint8Array, rng: Random) => void;

/** One open room, with a few pillars. */
const hall: Layout = (_grid, walls, rng) => scatter(walls, rng.fraction() * 0.04, rng);

/** One room, full of furniture. */
const cluttered: Layout = (_grid, walls, rng) => scatter(walls, 0.14 + rng.fraction() * 0.14, rng);

/** Rooms joined by doors, made by dividing the floor again and again. */
const flat: Layout = (grid, walls, rng) => {
  const longestRoom = rng.between(5, 9);
  // Walls lie on even lines and doors on odd ones, so no later wall can block a door.
  const divide = (top: number, left: number, bottom: number, right: number): void => {
    const across = bottom - top > right - left;
    const [from, to, start, end] = across ? [top, bottom, left, right] : [left, right, top, bottom];
    if (to - from <= longestRoom + 2) return;
    const line = from + 2 * rng.between(2, Math.floor((to - from) / 2) - 2);
    const cellAt = (along: number): number => (across ? grid.cell(line, along) : grid.cell(along, line));
    for (let along = start; along < end; along++) walls[cellAt(along)] = 1;
    for (let doors = Math.ceil((end - start) / 12); doors > 0; doors--) {
      walls[cellAt(start + 1 + 2 * rng.below(Math.floor((end - start) / 2)))] = 0;
    }
    if (across) {
      divide(top, left, line, right);
      divide(line, left, bottom, right);
    } else {
      divide(top, left, bottom, line);
      divide(top, line, bottom, right);
    }
  };
  divide(0, 0, grid.rows - 1, grid.cols - 1);
};

/** Winding caves: noise, smoothed by letting each cell follow the majority around it. */
const grotto: Layout = (grid, walls, rng) => {
  const { cols, size } = grid;
  scatter(walls, 0.42, rng);
  for (let round = 0; round < 2; round++) {
    const before = walls.slice();
    const inRow = (cell: number): number => before[cell - 1] + before[cell] + before[cell + 1];
    for (let cell = cols + 1; cell < size - cols - 1; cell++) {
      walls[cell] = Number(inRow(cell - cols) + inRow(cell) + inRow(cell + cols) >= 5);
    }
  }
};

/** Corridors one cell wide: a maze, with some loops. */
const passages: Layout = (grid, walls, rng) => {
  const { rows, cols } = grid;
  const joined = new DisjointSets(grid.size);
  const doors = new Int32Array(grid.size >> 1);
  let count = 0;
  walls.fill(1);
  for (let row = 1; row < rows - 1; row += 2) {
    for (let col = 1; col < cols - 1; col += 2) {
      const cell = grid.cell(row, col);
      walls[cell] = 0;
      if (col + 3 < cols) doors[count++] = cell + 1;
      if (row + 3 < rows) doors[count++] = cell + cols;
    }
  }
  const loops = 0.1 + rng.fraction() * 0.2;
  for (const door of rng.shuffle(doors.subarray(0, count))) {
    const stride = grid.row(door) % 2 === 1 ? 1 : cols;
    if (joined.join(door - stride, door + stride) || rng.chance(loops)) walls[door] = 0;
  }
};

function scatter(walls: Uint8Array, share: number, rng: Random): void {
  for (let cell = 0; cell < walls.length; cell++) walls[cell] = Number(rng.chance(share));
}

export const LAYOUTS = { hall, flat, cluttered, grotto, passages };
