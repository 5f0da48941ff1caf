import { type Cell, EAST, type Heading, NORTH, SOUTH, WEST } from "../../../../core/grid/grid.js";
import { grown, OccupancyGrid, PASSAGE, WALL } from "../occupancy-grid.js";
import { Lines } from "./lines.js";
import { REACH, STRIP_DIGITS, sumStrips, type Window } from "./window.js";

/** An occupancy grid that also keeps what lies around each cell, and along each row and column. */
export class FeatureMap extends OccupancyGrid {
  readonly rows = new Lines(this.wrap.rows);
  readonly cols = new Lines(this.wrap.cols);
  walls = 0;
  passages = 0;
  /** For each cell, the strip that is centred on it. */
  private strips = new Uint8Array(this.terrain.length);

  /** Marks a cell that was unknown. Afterwards all four of its neighbours are on the grid. */
  discover(cell: Cell, row: number, col: number, terrain: number): void {
    this.terrain[cell] = terrain;
    this.rows.add(row, col, terrain);
    this.cols.add(col, row, terrain);
    if (terrain === WALL) this.walls++;
    else this.passages++;

    const digit = terrain === WALL ? WALL : PASSAGE;
    this.strips[cell] += digit * STRIP_DIGITS[REACH];
    for (let step = 1, west = cell, east = cell; step <= REACH; step++) {
      west = this.neighbour(west, WEST);
      east = this.neighbour(east, EAST);
      this.strips[west] += digit * STRIP_DIGITS[REACH + step];
      this.strips[east] += digit * STRIP_DIGITS[REACH - step];
    }
    this.neighbour(cell, NORTH);
    this.neighbour(cell, SOUTH);
  }

  readWindow(cell: Cell, heading: Heading, window: Window): void {
    const north = this.neighbour(cell, NORTH);
    const south = this.neighbour(cell, SOUTH);
    const top = this.neighbour(north, NORTH);
    const bottom = this.neighbour(south, SOUTH);
    const { strips } = this;
    sumStrips(window, heading, strips[top], strips[north], strips[cell], strips[south], strips[bottom]);
  }

  /** A number that grows whenever a cell is discovered in the three middle rows of this one's window. */
  revision(cell: Cell): number {
    const north = this.neighbour(cell, NORTH);
    const south = this.neighbour(cell, SOUTH);
    return this.strips[north] + this.strips[cell] + this.strips[south];
  }

  protected override grow(cells: number): void {
    super.grow(cells);
    this.strips = grown(this.strips, cells);
  }
}
