import {
  type Cell,
  COL_STEP,
  type Heading,
  hasSide,
  NOWHERE,
  opposite,
  ROW_STEP,
  sidesOf,
} from "../../../core/grid.js";
import { MOVES, type VacuumAction, type VacuumObservation } from "../house.js";

/** The robot numbers floor cells as it learns of them, so the dock is the first. */
export const DOCK: Cell = 0;
/** The dirt of a cell that has been seen from next door, but not stood on. */
export const UNVISITED = -1;
/** What lies beside a cell, where that is not floor. */
export const WALL = NOWHERE;
export const UNSEEN = -2;

const TILE = 16;
/** More tiles than the widest house has in a row. */
const TILES_IN_A_ROW = 2 ** 23;

/** A longer copy of an array with an entry for each cell. */
export function widened(cells: Int32Array, length: number): Int32Array {
  const wider = new Int32Array(length);
  wider.set(cells);
  return wider;
}

/** All that the robot has learnt of the house, and where it stands. */
export class FloorPlan {
  here: Cell = DOCK;
  /** How many floor cells are known. */
  size = 0;
  /** The dirt last sensed in each cell, or `UNVISITED`. */
  dirt: Int32Array = new Int32Array(64);
  /** The fewest moves from each cell to the dock, over known floor. */
  home: Int32Array = new Int32Array(64);
  /** At `4 * cell + heading`: the cell on that side, `WALL` or `UNSEEN`. */
  beside: Int32Array = new Int32Array(4 * 64);
  /** Counted from the dock. */
  rows: Int32Array = new Int32Array(64);
  cols: Int32Array = new Int32Array(64);
  /** The house's size is unknown, so places are kept in square tiles, made as the robot comes to them. */
  private readonly tiles = new Map<number, Int32Array>();

  constructor() {
    this.mark(0, 0, this.addFloor(0, 0));
  }

  /** Takes in what the robot senses where it stands. */
  sense({ walls, dirt }: VacuumObservation): void {
    const { here } = this;
    const firstVisit = this.dirt[here] === UNVISITED;
    this.dirt[here] = dirt;
    if (!firstVisit) return;
    const walled = sidesOf(walls);
    for (let heading = 0; heading < 4; heading++) {
      if (this.beside[4 * here + heading] !== UNSEEN) continue;
      const row = this.rows[here] + ROW_STEP[heading];
      const col = this.cols[here] + COL_STEP[heading];
      if (hasSide(walled, heading)) this.mark(row, col, WALL);
      else {
        const cell = this.addFloor(row, col);
        this.home[cell] = this.home[here] + 1;
        this.mark(row, col, cell);
        this.shortenWaysHome(cell);
      }
    }
  }

  /** Moves to a cell beside the robot, and returns the action that does so. */
  moveTo(cell: Cell): VacuumAction {
    const first = 4 * this.here;
    this.here = cell;
    return MOVES[this.beside.indexOf(cell, first) - first];
  }

  /** A cell beside this one that is a move nearer to the dock. */
  homeward(cell: Cell): Cell {
    for (let side = 4 * cell; ; side++) {
      const next = this.beside[side];
      if (next >= 0 && this.home[next] < this.home[cell]) return next;
    }
  }

  /** The cell at a place, `WALL` or `UNSEEN`. */
  at(row: number, col: number): Cell {
    return this.tileAt(row, col)[placeInTile(row, col)];
  }

  private tileAt(row: number, col: number): Int32Array {
    const key = Math.floor(row / TILE) * TILES_IN_A_ROW + Math.floor(col / TILE);
    let tile = this.tiles.get(key);
    if (!tile) {
      tile = new Int32Array(TILE * TILE).fill(UNSEEN);
      this.tiles.set(key, tile);
    }
    return tile;
  }

  private addFloor(row: number, col: number): Cell {
    const cell = this.size++;
    if (cell === this.dirt.length) {
      for (const field of ["dirt", "home", "beside", "rows", "cols"] as const) {
        this[field] = widened(this[field], 2 * this[field].length);
      }
    }
    this.dirt[cell] = UNVISITED;
    this.rows[cell] = row;
    this.cols[cell] = col;
    return cell;
  }

  /** Records what is at a place, and links it with the floor around it. */
  private mark(row: number, col: number, what: Cell): void {
    this.tileAt(row, col)[placeInTile(row, col)] = what;
    for (let heading: Heading = 0; heading < 4; heading++) {
      const next = this.at(row + ROW_STEP[heading], col + COL_STEP[heading]);
      if (what !== WALL) this.beside[4 * what + heading] = next;
      if (next >= 0) this.beside[4 * next + opposite(heading)] = what;
    }
  }

  /** New floor may be a short cut, for itself and for every cell behind it. */
  private shortenWaysHome(floor: Cell): void {
    const { beside, home } = this;
    for (let side = 4 * floor; side < 4 * floor + 4; side++) {
      if (beside[side] >= 0) home[floor] = Math.min(home[floor], home[beside[side]] + 1);
    }
    const queue = [floor];
    for (const cell of queue) {
      for (let side = 4 * cell; side < 4 * cell + 4; side++) {
        const next = beside[side];
        if (next < 0 || home[next] <= home[cell] + 1) continue;
        home[next] = home[cell] + 1;
        queue.push(next);
      }
    }
  }
}

const placeInTile = (row: number, col: number): number => (row & (TILE - 1)) * TILE + (col & (TILE - 1));
