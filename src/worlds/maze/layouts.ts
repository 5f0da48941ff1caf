import { divideRoom, inset, outline, type Rectangle, scatter, smooth } from "../../core/grid/carving.js";
import type { Grid } from "../../core/grid/grid.js";
import type { Random } from "../../core/grid/random.js";

// Mazes with room to roam.

/** Few walls or none, so that little but a bookmark shows the wrap. */
export function open(grid: Grid, random: Random): Uint8Array {
  return scatter(new Uint8Array(grid.size), random.pick([0, 0.01, 0.03]), random);
}

/** Walls strewn at random. */
export function rubble(grid: Grid, random: Random): Uint8Array {
  return scatter(new Uint8Array(grid.size), random.between(10, 32) / 100, random);
}

/** Rounded masses of rock, by a cellular automaton. */
export function caves(grid: Grid, random: Random): Uint8Array {
  const noise = scatter(new Uint8Array(grid.size), random.between(40, 47) / 100, random);
  return smooth(noise, 3, (cell, heading) => grid.neighbour(cell, heading));
}

const LEAST_ROOM_SIDE = 2;

/** A walled floor, cut into rooms by recursive division, with a door in each wall. */
export function rooms(grid: Grid, random: Random): Uint8Array {
  const walls = new Uint8Array(grid.size);
  outline(grid, walls, inset(grid, 0));
  const longestSide = random.between(6, 12);

  function divide(room: Rectangle, horizontalIfSquare: boolean): void {
    const horizontal = room.height === room.width ? horizontalIfSquare : room.height > room.width;
    const length = Math.max(room.height, room.width);
    if (length <= longestSide) return;
    const before = random.between(LEAST_ROOM_SIDE, length - LEAST_ROOM_SIDE - 1);
    const { wall, rooms } = divideRoom(grid, walls, room, horizontal, before);
    for (const smaller of rooms) divide(smaller, horizontal);
    // The door is cut last, where no later wall stands in its way.
    const across = horizontal ? grid.cols : 1;
    const door = random.shuffle(wall).find((cell) => !walls[cell - across] && !walls[cell + across]);
    if (door !== undefined) walls[door] = 0;
  }

  divide(inset(grid, 1), true);
  return walls;
}
