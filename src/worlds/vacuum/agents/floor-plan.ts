import { type Cell, EAST, type Heading, hasSide, NORTH, SOUTH, sidesOf, WEST } from "../../../core/grid/grid.js";
import { MOVES, type VacuumAction, type VacuumObservation } from "../house.js";

// What a cell of the plan holds where it does not hold an amount of dirt. Floor is `UNVISITED` or more.
/** Floor that has been seen from next door, but not stood on. */
export const UNVISITED = -1;
export const UNSEEN = -2;
export const WALL = -3;

/** The cells kept around the known floor, so that looking two cells away never leaves the sheet. */
const MARGIN = 2;
const FIRST_SIDE = 15;

/**
 * All that the robot has learnt of the house, drawn on a sheet, and where it stands. The house's size is unknown, so
 * `sense` may move to a larger sheet, which renumbers the cells: keep routes as headings.
 */
export class FloorPlan {
  width = FIRST_SIDE;
  /** The dirt last sensed in each cell, or `UNVISITED`, `UNSEEN` or `WALL`. */
  cells: Int8Array = new Int8Array(FIRST_SIDE ** 2).fill(UNSEEN);
  /** The same, but with the dirt that each cell had when the robot first came to it. */
  found: Int8Array = this.cells.slice();
  /** The fewest moves from each floor cell to the dock, over known floor. */
  home: Int32Array = new Int32Array(FIRST_SIDE ** 2);
  /** What a move adds to a cell's number, by heading. */
  strides: readonly number[] = stridesOf(FIRST_SIDE);
  dock: Cell = (FIRST_SIDE ** 2 - 1) / 2;
  here: Cell = this.dock;
  /** The box around the known floor: its outermost row or column towards each heading. */
  readonly box: number[] = new Array(4).fill((FIRST_SIDE - 1) / 2);

  constructor() {
    this.cells[this.dock] = UNVISITED;
  }

  row(cell: Cell): number {
    return (cell / this.width) | 0;
  }

  col(cell: Cell): number {
    return cell % this.width;
  }

  /** Takes in what the robot senses where it stands. True on its first visit there. */
  sense({ walls, dirt }: VacuumObservation): boolean {
    const firstVisit = this.cells[this.here] === UNVISITED;
    this.cells[this.here] = dirt;
    if (!firstVisit) return false;
    this.found[this.here] = dirt;
    const walled = sidesOf(walls);
    for (let heading = 0; heading < 4; heading++) {
      const next = this.here + this.strides[heading];
      if (hasSide(walled, heading)) this.cells[next] = WALL;
      else if (this.cells[next] === UNSEEN) this.addFloor(next);
    }
    this.keepMargin();
    return true;
  }

  /** Moves the robot on the plan, and returns the action that moves it in the house. */
  move(heading: Heading): VacuumAction {
    this.here += this.strides[heading];
    return MOVES[heading];
  }

  /** Whether a move from this cell is on a shortest known way to the dock. */
  leadsHome(cell: Cell, heading: Heading): boolean {
    const next = cell + this.strides[heading];
    return this.cells[next] >= UNVISITED && this.home[next] < this.home[cell];
  }

  private addFloor(floor: Cell): void {
    const { cells, home, strides, box } = this;
    cells[floor] = UNVISITED;
    box[NORTH] = Math.min(box[NORTH], this.row(floor));
    box[EAST] = Math.max(box[EAST], this.col(floor));
    box[SOUTH] = Math.max(box[SOUTH], this.row(floor));
    box[WEST] = Math.min(box[WEST], this.col(floor));
    home[floor] = home[this.here] + 1;
    for (const stride of strides) {
      if (cells[floor + stride] >= UNVISITED) home[floor] = Math.min(home[floor], home[floor + stride] + 1);
    }
    // New floor may be a short cut for every cell behind it.
    const nearer = [floor];
    for (const cell of nearer) {
      for (const stride of strides) {
        if (cells[cell + stride] < UNVISITED || home[cell + stride] <= home[cell] + 1) continue;
        home[cell + stride] = home[cell] + 1;
        nearer.push(cell + stride);
      }
    }
  }

  /** Adds half as much again to each side of the sheet that the floor has come too near. */
  private keepMargin(): void {
    const { width, box } = this;
    const height = this.cells.length / width;
    const above = box[NORTH] < MARGIN ? height >> 1 : 0;
    const below = box[SOUTH] >= height - MARGIN ? height >> 1 : 0;
    const left = box[WEST] < MARGIN ? width >> 1 : 0;
    const right = box[EAST] >= width - MARGIN ? width >> 1 : 0;
    if (above + below + left + right === 0) return;

    const newWidth = left + width + right;
    const size = (above + height + below) * newWidth;
    const renumbered = (cell: Cell): Cell => (this.row(cell) + above) * newWidth + this.col(cell) + left;
    const copied = <Sheet extends Int8Array | Int32Array>(from: Sheet, to: Sheet): Sheet => {
      for (let start = 0; start < from.length; start += width)
        to.set(from.subarray(start, start + width), renumbered(start));
      return to;
    };
    this.cells = copied(this.cells, new Int8Array(size).fill(UNSEEN));
    this.found = copied(this.found, new Int8Array(size).fill(UNSEEN));
    this.home = copied(this.home, new Int32Array(size));
    this.dock = renumbered(this.dock);
    this.here = renumbered(this.here);
    for (const [heading, shift] of [above, left, above, left].entries()) box[heading] += shift;
    this.width = newWidth;
    this.strides = stridesOf(newWidth);
  }
}

const stridesOf = (width: number): number[] => [-width, 1, width, -1];
