import { type Cell, EAST, Grid, HEADINGS, type Heading, hasSide, type Sides, turned, WEST } from "./grid.js";

/**
 * One of the eight symmetries of a square. 0 to 3 are that many quarter turns to the right, and 4 to 7 are the same
 * turns of the mirror image, in which east and west have changed places.
 */
export type Orientation = number;
export const ORIENTATIONS = 8;

const quartersOf = (orientation: Orientation): number => orientation % 4;
const isMirrored = (orientation: Orientation): boolean => orientation >= 4;

export function describeOrientation(orientation: Orientation): string {
  const turn = quartersOf(orientation) > 0 ? [`turned ${90 * quartersOf(orientation)}°`] : [];
  return [...(isMirrored(orientation) ? ["mirrored"] : []), ...turn].join(" and ") || "as drawn";
}

/** Carries the parts of a map into another orientation. */
export class GridTransform {
  /** The shape of the map afterwards. */
  readonly grid: Grid;

  constructor(
    private readonly from: Grid,
    private readonly orientation: Orientation,
  ) {
    const { rows, cols, wraps } = from;
    this.grid = quartersOf(orientation) % 2 === 0 ? from : new Grid(cols, rows, wraps);
  }

  cell(cell: Cell): Cell {
    const { from, grid, orientation } = this;
    const row = from.row(cell);
    const col = isMirrored(orientation) ? from.cols - 1 - from.col(cell) : from.col(cell);
    switch (quartersOf(orientation)) {
      case 0:
        return grid.cell(row, col);
      case 1:
        return grid.cell(col, from.rows - 1 - row);
      case 2:
        return grid.cell(from.rows - 1 - row, from.cols - 1 - col);
      default:
        return grid.cell(from.cols - 1 - col, row);
    }
  }

  heading(heading: Heading): Heading {
    const flips = isMirrored(this.orientation) && (heading === EAST || heading === WEST);
    return turned(heading, quartersOf(this.orientation) + (flips ? 2 : 0));
  }

  sides(sides: Sides): Sides {
    return HEADINGS.reduce((all, heading) => (hasSide(sides, heading) ? all | (1 << this.heading(heading)) : all), 0);
  }

  /** Moves each cell's value to the cell's new place. */
  layer(layer: Uint8Array): Uint8Array {
    const moved = new Uint8Array(layer.length);
    for (let cell = 0; cell < layer.length; cell++) moved[this.cell(cell)] = layer[cell];
    return moved;
  }
}
