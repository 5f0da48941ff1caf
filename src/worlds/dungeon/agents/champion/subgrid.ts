import {
  type Cell,
  cellOfEdge,
  type Edge,
  edgeOf,
  Grid,
  type Heading,
  headingOfEdge,
  NOWHERE,
} from "../../../../core/grid/grid.js";

const SPAN = 16;
/** The most places that are thought about at once. */
export const SUBGRID_PLACES = SPAN * SPAN;

/** A small dungeon whole, or the part of a large one around some place, with cells numbered afresh. */
export class Subgrid extends Grid {
  /** The dungeon's cell for each of the subgrid's. */
  readonly places: Int32Array;
  /** 1 where the dungeon goes on beyond the subgrid. */
  readonly border: Uint8Array;
  private readonly cells = new Map<Cell, Cell>();
  private readonly neighbours: Int16Array;

  constructor(whole: Grid, centre: Cell) {
    const rows = Math.min(whole.rows, Math.max(SPAN, Math.floor(SUBGRID_PLACES / whole.cols)));
    super(rows, Math.min(whole.cols, Math.floor(SUBGRID_PLACES / rows)), whole.wraps);
    const firstOf = (middle: number, span: number, length: number): number =>
      whole.wraps ? middle - (span >> 1) + length : Math.max(0, Math.min(middle - (span >> 1), length - span));
    const top = firstOf(whole.row(centre), this.rows, whole.rows);
    const left = firstOf(whole.col(centre), this.cols, whole.cols);
    this.places = new Int32Array(this.size).map((_, cell) =>
      whole.cell((top + this.row(cell)) % whole.rows, (left + this.col(cell)) % whole.cols),
    );
    for (const [cell, place] of this.places.entries()) this.cells.set(place, cell);
    this.border = new Uint8Array(this.size);
    this.neighbours = new Int16Array(4 * this.size).map((_, side) => {
      const place = whole.neighbour(this.places[cellOfEdge(side)], headingOfEdge(side));
      if (place !== NOWHERE && !this.cells.has(place)) this.border[cellOfEdge(side)] = 1;
      return this.cellOf(place);
    });
  }

  /** The subgrid's cell for one of the dungeon's, or `NOWHERE`. */
  cellOf(place: Cell): Cell {
    return this.cells.get(place) ?? NOWHERE;
  }

  /** The cell that an edge leads to, wall or not. */
  across(edge: Edge): Cell {
    return this.neighbours[edge];
  }

  override neighbour(cell: Cell, heading: Heading): Cell {
    return this.neighbours[edgeOf(cell, heading)];
  }
}
