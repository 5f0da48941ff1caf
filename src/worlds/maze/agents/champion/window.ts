import { type Cell, EAST, type Heading, NORTH, SOUTH, WEST } from "../../../../core/grid/grid.js";
import { grown, OccupancyGrid, PASSAGE, WALL } from "../occupancy-grid.js";

/**
 * The eight cells around one, as they lie for a player on it who faces up the page. Each is `UNKNOWN`, `PASSAGE` or
 * `WALL`, and takes two bits. Their places run clockwise from the cell ahead:
 *
 *     7 0 1
 *     6 ^ 2
 *     5 4 3
 */
export type Window = number;

export const AHEAD = 0;
export const FAR_RIGHT = 1;
export const RIGHT = 2;
export const NEAR_RIGHT = 3;
export const BEHIND = 4;
export const NEAR_LEFT = 5;
export const LEFT = 6;
export const FAR_LEFT = 7;

export const terrainIn = (window: Window, place: number): number => (window >> (2 * place)) & 3;

/** The terrain of three places, as a number in base 3. */
export const patternIn = (window: Window, a: number, b: number, c: number): number =>
  9 * terrainIn(window, a) + 3 * terrainIn(window, b) + terrainIn(window, c);

/** The bits of some places. */
const maskOf = (...places: number[]): number => places.reduce((mask, place) => mask | (3 << (2 * place)), 0);
export const SIDES = maskOf(LEFT, RIGHT);
export const CORNERS = maskOf(NEAR_LEFT, FAR_LEFT, FAR_RIGHT, NEAR_RIGHT);

const BITS_SET = new Uint8Array(256);
for (let byte = 1; byte < 256; byte++) BITS_SET[byte] = BITS_SET[byte >> 1] + (byte & 1);

/** A known cell sets just one bit of its place, so to count such cells is to count bits. */
export const countKnown = (window: Window, mask: number): number =>
  BITS_SET[window & mask & 255] + BITS_SET[(window & mask) >> 8];

/** The moves that lead from a cell to the one north of it, and then clockwise through the rest of its window. */
const AROUND = [NORTH, EAST, SOUTH, SOUTH, WEST, WEST, NORTH, NORTH];

/** An occupancy grid that keeps each cell's window up to date, since a window is read more often than it changes. */
export class WindowGrid extends OccupancyGrid {
  /** Each cell's window for a player who faces north. */
  private windows = new Uint16Array(this.terrain.length);

  /** Marks a cell that was unknown. Afterwards all the cells of its window are on the grid. */
  discover(cell: Cell, terrain: number): void {
    this.terrain[cell] = terrain;
    const seen = terrain === WALL ? WALL : PASSAGE;
    for (let place = 0, other = cell; place < 8; place++) {
      other = this.neighbour(other, AROUND[place]);
      // In the other cell's window, this one lies at the opposite place.
      this.windows[other] |= seen << (2 * ((place + 4) & 7));
    }
  }

  /** A quarter turn moves every cell by two places, so it rotates the 16 bits by four. */
  window(cell: Cell, facing: Heading): Window {
    const window = this.windows[cell];
    return ((window >> (4 * facing)) | (window << (16 - 4 * facing))) & 0xffff;
  }

  protected override grow(cells: number): void {
    super.grow(cells);
    this.windows = grown(this.windows, cells);
  }
}
