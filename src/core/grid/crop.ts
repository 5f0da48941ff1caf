import { type Cell, Grid } from "./grid.js";

/** A grid with one band of rows or columns cut out, and its two sides closed up. */
export interface Crop {
  readonly grid: Grid;
  /** What is left of a layer. */
  layer(layer: Uint8Array): Uint8Array;
  /** Where a cell now is. One that was in the band goes to the next line that is kept. */
  cell(cell: Cell): Cell;
}

interface Band {
  readonly from: number;
  readonly count: number;
}

const NO_BAND: Band = { from: 0, count: 0 };

/** The crops that leave at least `leastSide` rows and columns, the widest bands first. */
export function* cropsOf(grid: Grid, leastSide = 1): Generator<Crop> {
  function* bands(length: number, count: number): Generator<Band> {
    if (length - count < leastSide) return;
    for (let from = 0; from < length; from += count) yield { from: Math.min(from, length - count), count };
  }
  for (let count = Math.floor(Math.max(grid.rows, grid.cols) / 2); count > 0; count = Math.floor(count / 2)) {
    for (const rows of bands(grid.rows, count)) yield crop(grid, rows, NO_BAND);
    for (const cols of bands(grid.cols, count)) yield crop(grid, NO_BAND, cols);
  }
}

function crop(old: Grid, rows: Band, cols: Band): Crop {
  const grid = new Grid(old.rows - rows.count, old.cols - cols.count, old.wraps);
  const before = (line: number, { from, count }: Band): number => (line < from ? line : line + count);
  const after = (line: number, { from, count }: Band, length: number): number =>
    Math.min(line < from ? line : Math.max(from, line - count), length - 1);
  return {
    grid,
    layer: (layer) =>
      new Uint8Array(grid.size).map(
        (_, cell) => layer[old.cell(before(grid.row(cell), rows), before(grid.col(cell), cols))],
      ),
    cell: (cell) => grid.cell(after(old.row(cell), rows, grid.rows), after(old.col(cell), cols, grid.cols)),
  };
}
