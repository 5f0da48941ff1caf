import { type Cell, EAST, type Grid, type Heading, NORTH, NOWHERE, SOUTH, WEST } from "./grid.js";
import type { Random } from "./random.js";

// Ways to lay out a layer of walls, in which a wall is 1. Released maps depend on every draw made here.

export interface Rectangle {
  readonly top: number;
  readonly left: number;
  readonly height: number;
  readonly width: number;
}

/** The grid, less a margin on every side. */
export function inset({ rows, cols }: Grid, margin: number): Rectangle {
  return { top: margin, left: margin, height: rows - 2 * margin, width: cols - 2 * margin };
}

/** Fills as much of the rectangle as lies on the grid. */
export function fillRectangle(grid: Grid, layer: Uint8Array, rectangle: Rectangle, value: number): void {
  const { top, left, height, width } = rectangle;
  const [from, to] = [Math.max(0, left), Math.max(0, Math.min(grid.cols, left + width))];
  for (let row = Math.max(0, top); row < Math.min(grid.rows, top + height); row++) {
    layer.fill(value, grid.cell(row, from), grid.cell(row, to));
  }
}

/** Walls the rectangle's outermost cells. */
export function outline(grid: Grid, walls: Uint8Array, rectangle: Rectangle): void {
  const { top, left, height, width } = rectangle;
  for (const row of [top, top + height - 1]) fillRectangle(grid, walls, { ...rectangle, top: row, height: 1 }, 1);
  for (const col of [left, left + width - 1]) fillRectangle(grid, walls, { ...rectangle, left: col, width: 1 }, 1);
}

/** Makes each cell a wall with this chance, and clears the others. */
export function scatter(walls: Uint8Array, chance: number, random: Random): Uint8Array {
  for (let cell = 0; cell < walls.length; cell++) walls[cell] = Number(random.chance(chance));
  return walls;
}

/** A count that stays below zero when its neighbours' are added. */
const INCOMPLETE = -9;

/**
 * A cellular automaton that turns noise into caves: in each round, a cell follows the majority of the nine around it.
 * One that lacks some of the nine, because `next` gives `NOWHERE`, stays as it is.
 */
export function smooth(walls: Uint8Array, rounds: number, next: (cell: Cell, heading: Heading) => Cell): Uint8Array {
  const withNeighbours = (counts: Int8Array, one: Heading, other: Heading): Int8Array =>
    counts.map((count, cell) => {
      const before = next(cell, one);
      const after = next(cell, other);
      return before === NOWHERE || after === NOWHERE ? INCOMPLETE : count + counts[before] + counts[after];
    });
  for (let round = 0; round < rounds; round++) {
    withNeighbours(withNeighbours(new Int8Array(walls), EAST, WEST), NORTH, SOUTH).forEach((count, cell) => {
      if (count >= 0) walls[cell] = Number(count >= 5);
    });
  }
  return walls;
}

/**
 * One step of recursive division: walls a room from side to side, `before` rows or columns in. Returns the wall's cells,
 * for the caller to cut doors in, and the two smaller rooms.
 */
export function divideRoom(grid: Grid, walls: Uint8Array, room: Rectangle, horizontal: boolean, before: number) {
  const { top, left, height, width } = room;
  const slice = (from: number, cells: number): Rectangle =>
    horizontal ? { ...room, top: top + from, height: cells } : { ...room, left: left + from, width: cells };
  const wall = Array.from({ length: horizontal ? width : height }, (_, along) =>
    horizontal ? grid.cell(top + before, left + along) : grid.cell(top + along, left + before),
  );
  for (const cell of wall) walls[cell] = 1;
  return { wall, rooms: [slice(0, before), slice(before + 1, (horizontal ? height : width) - before - 1)] };
}
