import { divideRoom, inset, type Rectangle, scatter, smooth } from "../../core/grid/carving.js";
import { DisjointSets } from "../../core/grid/disjoint-sets.js";
import { COL_STEP, type Grid, NOWHERE, ROW_STEP } from "../../core/grid/grid.js";
import type { Random } from "../../core/grid/random.js";

/** Draws a family's walls on an empty floor. The outer walls are added afterwards, and sealed floor is filled in. */
type Layout = (grid: Grid, walls: Uint8Array, rng: Random) => void;

/** One open room, with a few pillars. */
const hall: Layout = (_grid, walls, rng) => scatter(walls, rng.fraction() * 0.04, rng);

/** One room, full of furniture. */
const cluttered: Layout = (_grid, walls, rng) => scatter(walls, 0.14 + rng.fraction() * 0.14, rng);

/** Rooms joined by doors, by recursive division. */
const flat: Layout = (grid, walls, rng) => {
  const longestRoom = rng.between(5, 9);
  // Walls lie on even lines and doors on odd ones, so no later wall can block a door.
  const divide = (room: Rectangle): void => {
    const length = Math.max(room.height, room.width);
    if (length <= longestRoom + 1) return;
    const before = 2 * rng.between(2, Math.ceil(length / 2) - 2) - 1;
    const { wall, rooms } = divideRoom(grid, walls, room, room.height > room.width, before);
    for (let doors = Math.ceil((wall.length + 1) / 12); doors > 0; doors--) {
      walls[wall[2 * rng.below(Math.ceil(wall.length / 2))]] = 0;
    }
    rooms.forEach(divide);
  };
  divide(inset(grid, 1));
};

/** Winding caves, by a cellular automaton in which each row runs on into the next. */
const grotto: Layout = ({ cols, size }, walls, rng) =>
  smooth(scatter(walls, 0.42, rng), 2, (cell, heading) => {
    const next = cell + ROW_STEP[heading] * cols + COL_STEP[heading];
    return next >= 0 && next < size ? next : NOWHERE;
  });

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

export const LAYOUTS = { hall, flat, cluttered, grotto, passages };
