import { type Cell, EAST, type Heading, NORTH, SOUTH, WEST } from "../../../../core/grid/grid.js";
import { type FloorPlan, UNSEEN, UNVISITED } from "../floor-plan.js";
import { CellQueue } from "../search.js";

// What a cell is taken to hold.
export const NO_WORK = 0;
/** Floor within reach that is dirty or unvisited. */
export const TARGET = 1;
/** An unseen cell inside the plan's box, which may be floor. */
export const INSIDE = 2;
/** An unseen cell past a side of the box that has no known wall, so that the floor may go on for any distance. */
const BEYOND = 3;

/** With the odd step back. */
export const MOVES_PER_CELL = 1.2;
const LARGEST_POCKET = 20;

/** An estimate of the work that is left. */
export interface Workload {
  /** The distances of the targets from the dock. The nearest is infinite where none is left. */
  readonly nearest: number;
  readonly farthest: number;
  /** The battery that the work would take, were it all done in one trip. */
  readonly battery: number;
  /** Whether the work leads beyond the plan's box, so that there may be any amount more. */
  readonly open: boolean;
  /** The battery that the floor beyond would then take, if the house were a square on the box's longer side. */
  readonly beyond: number;
}

/** Where the work is, with guesses at what has not been seen. A guess may put a target off, but never drops one. */
export class WorkMap {
  /** The farthest from the dock that the robot can stay once and get back. */
  private readonly reach: number;
  private readonly queue = new CellQueue();
  /** For each side of the plan's box, how far from the dock it was when the robot last found a wall on it. */
  private readonly outerWalls = [-1, -1, -1, -1];
  private readonly open = [true, true, true, true];
  private lastPocket = 0;
  /** The last one found mostly still is a target, which spares a search of the plan. */
  private otherTarget: Cell = 0;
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
    const { grid, box, dock } = this.plan;
    this.dockRow = grid.row(dock);
    this.dockCol = grid.col(dock);
    for (let side = 0; side < 4; side++) {
      const upright = side === NORTH || side === SOUTH;
      const extent = Math.abs(box[side] - (upright ? this.dockRow : this.dockCol));
      if ((upright ? grid.row(cell) : grid.col(cell)) === box[side]) this.outerWalls[side] = extent;
      this.open[side] = this.outerWalls[side] !== extent;
    }
  }

  isTarget(cell: Cell): boolean {
    const held = this.plan.cells[cell];
    return (held > 0 || held === UNVISITED) && this.plan.home[cell] <= this.reach;
  }

  isLastTarget(target: Cell): boolean {
    const isOther = (cell: Cell): boolean => cell !== target && this.isTarget(cell);
    if (!isOther(this.otherTarget)) this.otherTarget = this.plan.cells.findIndex((_, cell) => isOther(cell));
    return this.otherTarget < 0;
  }

  /** `NO_WORK`, `TARGET`, `INSIDE` or `BEYOND`. */
  at(cell: Cell): number {
    const { cells, grid, box } = this.plan;
    if (cells[cell] !== UNSEEN) return this.isTarget(cell) ? TARGET : NO_WORK;
    const row = grid.row(cell);
    const col = cell - row * grid.cols;
    if (Math.abs(row - this.dockRow) + Math.abs(col - this.dockCol) > this.reach) return NO_WORK;
    if (row < box[NORTH]) return this.past(NORTH);
    if (col > box[EAST]) return this.past(EAST);
    if (row > box[SOUTH]) return this.past(SOUTH);
    if (col < box[WEST]) return this.past(WEST);
    return INSIDE;
  }

  /** The cells in the connected piece of work round a target, if it is a pocket: small and closed. Else infinite. */
  pocketSize(target: Cell): number {
    const { queue } = this;
    if (queue.has(target)) return this.lastPocket;
    this.forgetPocket();
    queue.add(target);
    const open = this.flood(LARGEST_POCKET);
    this.lastPocket = open || queue.size > LARGEST_POCKET ? Number.POSITIVE_INFINITY : queue.size;
    return this.lastPocket;
  }

  /** The targets of one choice mostly share a piece of work, so its size is kept until this is called. */
  forgetPocket(): void {
    this.queue.clear(this.plan.grid.size);
  }

  /** It reads the whole plan. */
  estimate(meanDirt: number): Workload {
    const { queue } = this;
    const { cells, home, grid, box } = this.plan;
    let nearest = Number.POSITIVE_INFINITY;
    let farthest = 0;
    let knownDirt = 0;
    let unvisited = 0;
    queue.clear(grid.size);
    for (let cell = grid.cell(box[NORTH], 0), end = grid.cell(box[SOUTH] + 1, 0); cell < end; cell++) {
      if (!this.isTarget(cell)) continue;
      queue.add(cell);
      nearest = Math.min(nearest, home[cell]);
      farthest = Math.max(farthest, home[cell]);
      if (cells[cell] === UNVISITED) unvisited++;
      else knownDirt += cells[cell];
    }
    const targets = queue.size;
    const open = this.flood(grid.size);
    const unseen = queue.size - targets;
    const dirt = knownDirt + meanDirt * (unvisited + unseen);
    // Clean floor that links the targets with the dock is crossed both ways.
    const moves = MOVES_PER_CELL * (targets + unseen) + 2 * this.linkToDock(targets) + farthest / 2;
    const side = 1 + Math.max(box[SOUTH] - box[NORTH], box[EAST] - box[WEST]);
    const beyond = open ? (side * side - this.plan.boxArea) * (MOVES_PER_CELL + meanDirt) : 0;
    return { nearest, farthest, battery: dirt + moves, open, beyond };
  }

  private past(side: Heading): number {
    return this.open[side] ? BEYOND : NO_WORK;
  }

  /** Spreads the queue over connected work, until it has more than so many cells. True if that leads beyond the box. */
  private flood(most: number): boolean {
    const { queue } = this;
    const { strides } = this.plan;
    let open = false;
    for (let head = 0; head < queue.size && queue.size <= most; head++) {
      for (let heading = 0; heading < 4; heading++) {
        const next = queue.cells[head] + strides[heading];
        const held = queue.has(next) ? NO_WORK : this.at(next);
        if (held === BEYOND) open = true;
        else if (held !== NO_WORK) queue.add(next);
      }
    }
    return open;
  }

  /** Joins the queue's first cells to the dock, each way ending where it meets another, and counts the cells added. */
  private linkToDock(targets: number): number {
    const { plan, queue } = this;
    const before = queue.size;
    for (let cell of queue.cells.subarray(0, targets)) {
      while (cell !== plan.dock) {
        cell += plan.strides[plan.headingHome(cell)];
        if (queue.has(cell)) break;
        queue.add(cell);
      }
    }
    return queue.size - before;
  }
}
