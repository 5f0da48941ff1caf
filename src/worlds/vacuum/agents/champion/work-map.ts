import { type Cell, EAST, type Heading, NORTH, SOUTH, WEST } from "../../../../core/grid/grid.js";
import { type FloorPlan, UNSEEN, UNVISITED, WALL } from "../floor-plan.js";
import { CellQueue } from "../search.js";

// What a cell is taken to hold.
export const NO_WORK = 0;
/** A target, or an unseen cell in the plan's box that may be floor. */
export const WORK = 1;
/** An unseen cell past an open side of the box, where the floor may go on for any distance. */
export const BEYOND = 2;

/** Where the work is, with guesses at what has not been seen. Guesses only order the targets; none is dropped. */
export class WorkMap {
  /** The farthest from the dock that the robot can stay once and get back. */
  readonly reach: number;
  /** The cells that `pocketSize` last counted. */
  readonly pocket = new CellQueue();
  /** For each side of the plan's box, how far from the dock it was when the robot last found a wall on it. */
  private readonly outerWalls = [-1, -1, -1, -1];
  private readonly open = [true, true, true, true];
  private visits = 0;
  private wallsSeen = 0;
  private dockRow = 0;
  private dockCol = 0;

  constructor(
    private readonly plan: FloorPlan,
    maxBattery: number,
  ) {
    this.reach = Math.floor((maxBattery - 1) / 2);
  }

  /** Call it on the first visit to a cell. A visited cell on the edge of the box has a wall beyond it. */
  learn(cell: Cell): void {
    const { grid, cells, strides, box, dock } = this.plan;
    this.visits++;
    this.dockRow = grid.row(dock);
    this.dockCol = grid.col(dock);
    for (let side = 0; side < 4; side++) {
      if (cells[cell + strides[side]] === WALL) this.wallsSeen++;
      const upright = side === NORTH || side === SOUTH;
      const extent = Math.abs(box[side] - (upright ? this.dockRow : this.dockCol));
      if ((upright ? grid.row(cell) : grid.col(cell)) === box[side]) this.outerWalls[side] = extent;
      this.open[side] = this.outerWalls[side] !== extent && extent < this.reach;
    }
  }

  /** The walls beside a visited cell, less one: about -0.5 in a hall, and 1 in a maze. */
  get clutter(): number {
    return (this.wallsSeen + 4) / (this.visits + 4) - 1;
  }

  /** How many sides of the box are not yet known to be an outer wall, or out of reach. */
  get openSides(): number {
    const { open } = this;
    return Number(open[NORTH]) + Number(open[EAST]) + Number(open[SOUTH]) + Number(open[WEST]);
  }

  /** Whether a cell is floor within reach that is dirty or unvisited. */
  isTarget(cell: Cell): boolean {
    const held = this.plan.cells[cell];
    return (held > 0 || held === UNVISITED) && this.plan.home[cell] <= this.reach;
  }

  /** `NO_WORK`, `WORK` or `BEYOND`. */
  at(cell: Cell): number {
    const { cells, grid, box } = this.plan;
    if (cells[cell] !== UNSEEN) return this.isTarget(cell) ? WORK : NO_WORK;
    const row = grid.row(cell);
    const col = cell - row * grid.cols;
    if (Math.abs(row - this.dockRow) + Math.abs(col - this.dockCol) > this.reach) return NO_WORK;
    if (row < box[NORTH]) return this.past(NORTH);
    if (col > box[EAST]) return this.past(EAST);
    if (row > box[SOUTH]) return this.past(SOUTH);
    if (col < box[WEST]) return this.past(WEST);
    return this.continuesWall(cell) ? NO_WORK : WORK;
  }

  /** The size of a cell's connected component of work. Infinite if that is over `most`, or leads beyond the box. */
  pocketSize(start: Cell, most: number): number {
    const { pocket } = this;
    const { grid, strides } = this.plan;
    pocket.clear(grid.size);
    pocket.add(start);
    for (let head = 0; head < pocket.size; head++) {
      for (let heading = 0; heading < 4; heading++) {
        const next = pocket.cells[head] + strides[heading];
        const held = pocket.has(next) ? NO_WORK : this.at(next);
        if (held === NO_WORK) continue;
        if (held === BEYOND || pocket.size >= most) return Number.POSITIVE_INFINITY;
        pocket.add(next);
      }
    }
    return pocket.size;
  }

  private past(side: Heading): number {
    return this.open[side] ? BEYOND : NO_WORK;
  }

  /** Two wall cells in a line suggest a third. */
  private continuesWall(cell: Cell): boolean {
    const { cells, strides } = this.plan;
    for (let heading = 0; heading < 4; heading++) {
      const stride = strides[heading];
      if (cells[cell + stride] === WALL && cells[cell + 2 * stride] === WALL) return true;
    }
    return false;
  }
}
