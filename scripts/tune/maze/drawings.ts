import { fillRectangle, inset, outline } from "../../../src/core/grid/carving.js";
import { COL_STEP, Grid, HEADINGS, ROW_STEP } from "../../../src/core/grid/grid.js";
import type { Random } from "../../../src/core/grid/random.js";

// Imitations of the mazes that people type into a text editor.

const [PASSAGE, WALL] = [0, 1];

export class Drawing {
  readonly grid: Grid;
  readonly walls: Uint8Array;

  constructor(rows: number, cols: number) {
    this.grid = new Grid(rows, cols, true);
    this.walls = new Uint8Array(this.grid.size);
  }

  fill(top: number, left: number, height: number, width: number, terrain: number): void {
    fillRectangle(this.grid, this.walls, { top, left, height, width }, terrain);
  }

  transposed(): Drawing {
    const { grid, walls } = this;
    const turned = new Drawing(grid.cols, grid.rows);
    for (const cell of walls.keys()) turned.walls[turned.grid.cell(grid.col(cell), grid.row(cell))] = walls[cell];
    return turned;
  }
}

/** Pages are wider than they are tall, or square, and their sides are often round numbers. */
function page(random: Random, least: number, most: number): Drawing {
  const rounded = (side: number): number => (side > 7 && random.chance(0.5) ? 5 * Math.round(side / 5) : side);
  const rows = rounded(Math.round(least * (most / least) ** random.fraction()));
  const cols = rows > 4 && random.chance(0.35) ? rows : rounded(Math.max(5, rows + random.between(-2, 10)));
  return new Drawing(rows, cols);
}

/** Each side of the border is whole, has a gate, is left unfinished, or is missing. */
function frame(drawing: Drawing, random: Random): void {
  const { rows, cols } = drawing.grid;
  const chanceWhole = random.pick([0.1, 0.3, 0.6, 1]);
  for (const horizontal of [true, false]) {
    const length = horizontal ? cols : rows;
    const gate = random.between(1, length - 2);
    for (const line of [0, (horizontal ? rows : cols) - 1]) {
      const stroke = (from: number, cells: number, terrain: number): void =>
        horizontal ? drawing.fill(line, from, 1, cells, terrain) : drawing.fill(from, line, cells, 1, terrain);
      const flaw = random.chance(chanceWhole) ? "none" : random.pick(["gate", "unfinished", "unfinished", "missing"]);
      if (flaw === "unfinished") stroke(random.chance(0.6) ? 0 : random.below(length >> 1), gate + 1, WALL);
      else if (flaw !== "missing") stroke(0, length, WALL);
      if (flaw === "gate") stroke(gate, random.pick([1, 1, 2, 3]), PASSAGE);
    }
  }
}

function strokes(drawing: Drawing, random: Random): Drawing {
  const { rows, cols, size } = drawing.grid;
  frame(drawing, random);
  for (let ink = size * random.pick([0, 0.05, 0.1, 0.2, 0.3]); ink > 0; ) {
    const horizontal = random.chance(0.55);
    const length = 1 + Math.floor(random.fraction() ** 2 * 0.8 * (horizontal ? cols : rows));
    const [height, width] = horizontal ? [1, length] : [length, 1];
    drawing.fill(random.between(0, rows - height), random.between(0, cols - width), height, width, WALL);
    ink -= length;
  }
  return drawing;
}

/** A few strokes on a page small enough to check a program by eye. */
export const doodle = (random: Random): Drawing => strokes(page(random, 3, 8), random);

/** Straight strokes on a larger page. */
export const floorPlan = (random: Random): Drawing => strokes(page(random, 7, 25), random);

/** Parallel walls with a gap in each, mostly at alternate ends. */
export function switchbacks(random: Random): Drawing {
  const drawing = page(random, 6, 24);
  const { rows, cols } = drawing.grid;
  const margin = random.below(2);
  const pitch = random.pick([2, 2, 2, 3]);
  const tidy = random.chance(0.7);
  if (margin) outline(drawing.grid, drawing.walls, inset(drawing.grid, 0));
  for (let row = margin + pitch - 1, end = random.below(2); row < rows - margin; row += pitch, end ^= 1) {
    drawing.fill(row, 0, 1, cols, WALL);
    if (row === rows - 1 && random.chance(0.5)) break;
    const gap = tidy ? [margin, cols - 1 - margin][end] : random.between(margin, cols - 1 - margin);
    drawing.fill(row, gap, 1, 1, PASSAGE);
  }
  return random.chance(0.25) ? drawing.transposed() : drawing;
}

/** Boxes inside boxes, with a door in each. */
export function rings(random: Random): Drawing {
  const drawing = page(random, 9, 25);
  const { rows, cols } = drawing.grid;
  const pitch = random.pick([2, 2, 2, 3, 4]);
  for (let margin = 0; 2 * margin + 2 < Math.min(rows, cols); margin += pitch) {
    const ring = inset(drawing.grid, margin);
    const { height, width } = ring;
    outline(drawing.grid, drawing.walls, ring);
    if (margin === 0) continue;
    const [row, col] = random.chance(0.7)
      ? [random.pick([0, height - 1]), random.between(1, width - 2)]
      : [random.between(1, height - 2), random.pick([0, width - 1])];
    drawing.fill(margin + row, margin + col, 1, 1, PASSAGE);
  }
  return drawing;
}

/** Straight tunnels dug in a page full of wall, each from the end or the side of another. */
export function tunnels(random: Random): Drawing {
  const drawing = page(random, 5, 20);
  const { grid, walls } = drawing;
  const margin = random.chance(0.6) ? 1 : 0;
  const chanceOfLoop = random.pick([0, 0.05, 0.2]);
  const inside = (line: number, side: number): boolean => line >= margin && line < side - margin;
  const dug = [grid.cell(random.between(1, grid.rows - 2), random.between(1, grid.cols - 2))];
  walls.fill(WALL)[dug[0]] = PASSAGE;
  for (let tries = grid.size * random.pick([0.4, 1, 2]); tries > 0; tries--) {
    let cell = random.chance(0.8) ? dug[dug.length - 1] : random.pick(dug);
    const heading = random.pick(HEADINGS);
    for (let length = random.between(2, COL_STEP[heading] ? grid.cols : grid.rows >> 1); length > 0; length--) {
      const next = grid.neighbour(cell, heading);
      const onPage =
        inside(grid.row(cell) + ROW_STEP[heading], grid.rows) && inside(grid.col(cell) + COL_STEP[heading], grid.cols);
      const openings = HEADINGS.filter((side) => walls[grid.neighbour(next, side)] === PASSAGE).length;
      if (!onPage || walls[next] === PASSAGE || (openings > 1 && !random.chance(chanceOfLoop))) break;
      walls[next] = PASSAGE;
      dug.push(next);
      cell = next;
    }
  }
  return drawing;
}
