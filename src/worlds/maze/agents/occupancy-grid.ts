import {
  type Cell,
  COL_STEP,
  EAST,
  type Heading,
  hasSide,
  NORTH,
  ROW_STEP,
  SOUTH,
  WEST,
} from "../../../core/grid/grid.js";
import type { MazeObservation } from "../maze.js";
import { fold, type Wrap } from "./wrap.js";

export const UNKNOWN = 0;
export const PASSAGE = 1;
export const WALL = 2;
/** A passage that holds a bookmark. */
export const BOOKMARKED = 3;

/** What a move met. */
export const terrainOf = ({ wall, bookmark }: MazeObservation): number =>
  wall ? WALL : bookmark ? BOOKMARKED : PASSAGE;

const TILE_BITS = 10;
const TILE_SIZE = 1 << TILE_BITS;
const TILES_A_ROW = 2 ** 26;

/** A longer copy of an array that holds something for each cell. */
export function grown<Values extends Uint8Array | Uint16Array | Int32Array>(values: Values, length: number): Values {
  const longer = new (values.constructor as new (length: number) => Values)(length);
  longer.set(values);
  return longer;
}

/**
 * What a player has found, by position: until the wrap is known, several of its cells may be aliases of one cell of the
 * maze. It is endless in a direction whose wrap is not known, so it is stored in tiles, each made when first needed:
 * memory follows the ground covered, whatever its shape.
 */
export class OccupancyGrid {
  /** What each cell holds. It is replaced by a longer array as the map grows. */
  terrain = new Uint8Array(TILE_SIZE);
  /** For each cell, the sides on which its neighbour is in another tile or over the wrap. */
  private seams = new Uint8Array(TILE_SIZE);
  private readonly tiles = new Map<number, number>();
  private readonly tops: number[] = [];
  private readonly lefts: number[] = [];
  private readonly rowBits: number;
  private readonly colBits: number;
  /** Where the first tile begins. In an endless direction it is centred on the start, so small mazes need no other. */
  private readonly top: number;
  private readonly left: number;
  private readonly strides: readonly number[];

  constructor(readonly wrap: Wrap) {
    // Tiles are square, unless the maze is too thin to fill them.
    const bitsFor = (side: number): number => Math.min(TILE_BITS / 2, 32 - Math.clz32(side - 1));
    this.colBits = bitsFor(wrap.rows) < bitsFor(wrap.cols) ? TILE_BITS - bitsFor(wrap.rows) : bitsFor(wrap.cols);
    this.rowBits = TILE_BITS - this.colBits;
    this.top = wrap.rows ? 0 : -(1 << (this.rowBits - 1));
    this.left = wrap.cols ? 0 : -(1 << (this.colBits - 1));
    this.strides = ROW_STEP.map((step, heading) => (step << this.colBits) + COL_STEP[heading]);
  }

  /** Every cell is below this. */
  get size(): number {
    return this.tops.length * TILE_SIZE;
  }

  at(anyRow: number, anyCol: number): Cell {
    const { rowBits, colBits } = this;
    const row = fold(anyRow, this.wrap.rows);
    const col = fold(anyCol, this.wrap.cols);
    const down = (row - this.top) >> rowBits;
    const across = (col - this.left) >> colBits;
    const key = down * TILES_A_ROW + across;
    const tile =
      this.tiles.get(key) ?? this.addTile(key, this.top + (down << rowBits), this.left + (across << colBits));
    return tile * TILE_SIZE + ((row - this.tops[tile]) << colBits) + col - this.lefts[tile];
  }

  row(cell: Cell): number {
    return this.tops[cell >> TILE_BITS] + ((cell & (TILE_SIZE - 1)) >> this.colBits);
  }

  col(cell: Cell): number {
    return this.lefts[cell >> TILE_BITS] + (cell & ((1 << this.colBits) - 1));
  }

  neighbour(cell: Cell, heading: Heading): Cell {
    if (!hasSide(this.seams[cell], heading)) return cell + this.strides[heading];
    return this.at(this.row(cell) + ROW_STEP[heading], this.col(cell) + COL_STEP[heading]);
  }

  mark(cell: Cell, terrain: number): void {
    this.terrain[cell] = terrain;
  }

  protected grow(cells: number): void {
    this.terrain = grown(this.terrain, cells);
    this.seams = grown(this.seams, cells);
  }

  private addTile(key: number, top: number, left: number): number {
    const first = this.size;
    if (first === this.terrain.length) this.grow(first < 16 * TILE_SIZE ? 4 * first : 2 * first);
    const height = Math.min(1 << this.rowBits, this.wrap.rows ? this.wrap.rows - top : TILE_SIZE);
    const width = Math.min(1 << this.colBits, this.wrap.cols ? this.wrap.cols - left : TILE_SIZE);
    for (let row = 0; row < height; row++) {
      const start = first + (row << this.colBits);
      this.seams.fill((row === 0 ? 1 << NORTH : 0) | (row === height - 1 ? 1 << SOUTH : 0), start, start + width);
      this.seams[start + width - 1] |= 1 << EAST;
      this.seams[start] |= 1 << WEST;
    }
    this.tiles.set(key, this.tops.length);
    this.lefts.push(left);
    return this.tops.push(top) - 1;
  }
}
