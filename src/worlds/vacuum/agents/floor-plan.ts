import {
  type Cell,
  EAST,
  Grid,
  type Heading,
  hasSide,
  NORTH,
  type Sides,
  SOUTH,
  WEST,
} from "../../../core/grid/grid.js";

// What a cell of the plan holds where it does not hold an amount of dirt. Floor is `UNVISITED` or more.
/** Floor that has been seen from next door, but not stood on. */
export const UNVISITED = -1;
export const UNSEEN = -2;
export const WALL = -3;

/** The cells kept around the known floor, so that looking three cells away never leaves the grid. */
const MARGIN = 3;
const FIRST_SIDE = 25;

/**
 * All that the robot has learnt of the house, and where it stands. The house's size is unknown, so `addVisit` may move
 * to a larger grid, which renumbers the cells: keep routes as headings.
 */
export class FloorPlan {
  grid = new Grid(FIRST_SIDE, FIRST_SIDE, false);
  /** The dirt last sensed in each cell, or `UNVISITED`, `UNSEEN` or `WALL`. */
  cells: Int8Array = new Int8Array(this.grid.size).fill(UNSEEN);
  /** The same, but with the dirt that each cell had when the robot first came to it. */
  found: Int8Array = this.cells.slice();
  /** The fewest moves from each floor cell to the dock, over known floor. */
  home: Int32Array = new Int32Array(this.grid.size);
  /** What a move adds to a cell's number, by heading. */
  strides: readonly number[] = stridesOf(this.grid);
  dock: Cell = (this.grid.size - 1) / 2;
  here: Cell = this.dock;
  /** The bounding box of the known floor: its outermost row or column towards each heading. */
  readonly box: number[] = new Array(4).fill((FIRST_SIDE - 1) / 2);

  constructor() {
    this.cells[this.dock] = UNVISITED;
  }

  get boxArea(): number {
    const { box } = this;
    return (box[SOUTH] - box[NORTH] + 1) * (box[EAST] - box[WEST] + 1);
  }

  /** Takes in what the robot senses on its first visit to where it stands. */
  addVisit(walls: Sides, dirt: number): void {
    this.cells[this.here] = dirt;
    this.found[this.here] = dirt;
    for (let heading = 0; heading < 4; heading++) {
      const next = this.here + this.strides[heading];
      if (hasSide(walls, heading)) this.cells[next] = WALL;
      else if (this.cells[next] === UNSEEN) this.addFloor(next);
    }
    this.keepMargin();
  }

  /** The first move of a shortest known way to the dock, from any other floor cell. */
  headingHome(cell: Cell): Heading {
    const { cells, home, strides } = this;
    let heading = NORTH;
    while (cells[cell + strides[heading]] < UNVISITED || home[cell + strides[heading]] >= home[cell]) heading++;
    return heading;
  }

  private addFloor(floor: Cell): void {
    const { grid, cells, home, strides, box } = this;
    cells[floor] = UNVISITED;
    box[NORTH] = Math.min(box[NORTH], grid.row(floor));
    box[EAST] = Math.max(box[EAST], grid.col(floor));
    box[SOUTH] = Math.max(box[SOUTH], grid.row(floor));
    box[WEST] = Math.min(box[WEST], grid.col(floor));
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

  /** Adds half as much again to each side of the grid that the floor has come too near. */
  private keepMargin(): void {
    const { grid, box } = this;
    const { rows, cols } = grid;
    const above = box[NORTH] < MARGIN ? Math.floor(rows / 2) : 0;
    const below = box[SOUTH] >= rows - MARGIN ? Math.floor(rows / 2) : 0;
    const left = box[WEST] < MARGIN ? Math.floor(cols / 2) : 0;
    const right = box[EAST] >= cols - MARGIN ? Math.floor(cols / 2) : 0;
    if (above + below + left + right > 0)
      this.moveTo(new Grid(above + rows + below, left + cols + right, false), above, left);
  }

  private moveTo(larger: Grid, above: number, left: number): void {
    const { grid, box } = this;
    const renumbered = (cell: Cell): Cell => larger.cell(grid.row(cell) + above, grid.col(cell) + left);
    const copied = <Layer extends Int8Array | Int32Array>(from: Layer, to: Layer): Layer => {
      for (let start = 0; start < from.length; start += grid.cols)
        to.set(from.subarray(start, start + grid.cols), renumbered(start));
      return to;
    };
    this.cells = copied(this.cells, new Int8Array(larger.size).fill(UNSEEN));
    this.found = copied(this.found, new Int8Array(larger.size).fill(UNSEEN));
    this.home = copied(this.home, new Int32Array(larger.size));
    this.dock = renumbered(this.dock);
    this.here = renumbered(this.here);
    for (const [heading, shift] of [above, left, above, left].entries()) box[heading] += shift;
    this.grid = larger;
    this.strides = stridesOf(larger);
  }
}

const stridesOf = ({ cols }: Grid): number[] => [-cols, 1, cols, -1];
