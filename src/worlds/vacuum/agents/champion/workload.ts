import { type Cell, EAST, NORTH, SOUTH, WEST } from "../../../../core/grid/grid.js";
import { type FloorPlan, UNSEEN, UNVISITED } from "../floor-plan.js";
import { CellQueue } from "../search.js";
import type { DirtBelief } from "./dirt-belief.js";
import { BEYOND, WORK, type WorkMap } from "./work-map.js";

/** Past this many unseen cells, all that is blank inside the plan's box is counted instead. */
const MOST_UNSEEN_TRACED = 1000;
/** The share of unseen cells that turn out to be floor, and what each unit of clutter takes off it. */
const [FLOOR_SHARE, LOST_TO_CLUTTER] = [0.72, 0.25];
/** With the odd step back. */
export const MOVES_PER_TARGET = 1.2;

/** An estimate of the work that is left, made in one pass over the plan. Distances are from the dock. */
export class Workload {
  /** Infinite where no target is left. */
  nearest = 0;
  farthest = 0;
  meanDistance = 0;
  /** The battery that the work would take, were it all done in one trip. */
  battery = 0;
  /** The standard deviation of the dirt still to be found. */
  deviation = 0;
  /** The sides on which the house may go on past the plan's box, so that there may be any amount more. */
  openSides = 0;
  /** Holds the targets, then the unseen cells behind them, then the clean floor that links them with the dock. */
  private readonly queue = new CellQueue();
  private targetCount = 0;

  constructor(
    private readonly plan: FloorPlan,
    private readonly work: WorkMap,
    private readonly belief: DirtBelief,
  ) {}

  /** Good until the robot moves. */
  get targets(): Int32Array {
    return this.queue.cells.subarray(0, this.targetCount);
  }

  update(): void {
    const { belief, queue } = this;
    const { cells, home } = this.plan;
    const blank = this.gatherTargets();
    const targets = queue.size;
    let distances = 0;
    let dirt = 0;
    let unvisited = 0;
    this.targetCount = targets;
    this.nearest = Number.POSITIVE_INFINITY;
    this.farthest = 0;
    for (let index = 0; index < targets; index++) {
      const cell = queue.cells[index];
      this.nearest = Math.min(this.nearest, home[cell]);
      this.farthest = Math.max(this.farthest, home[cell]);
      distances += home[cell];
      dirt += belief.at(cell);
      if (cells[cell] === UNVISITED) unvisited++;
    }
    this.meanDistance = distances / Math.max(1, targets);
    this.openSides = this.traceUnseen(targets + MOST_UNSEEN_TRACED) ? this.work.openSides : 0;

    const traced = queue.size - targets;
    let dirtTraced = 0;
    for (let index = targets; index < queue.size; index++) dirtTraced += belief.at(queue.cells[index]);
    const floorShare = FLOOR_SHARE - LOST_TO_CLUTTER * Math.min(1, this.work.clutter);
    const unseen = floorShare * (traced < MOST_UNSEEN_TRACED ? traced : blank);
    // Clean floor that links the targets with the dock is crossed both ways.
    const moves = MOVES_PER_TARGET * (targets + unseen) + 2 * this.linkToDock() + this.farthest / 2;
    this.battery = dirt + (unseen * dirtTraced) / Math.max(1, traced) + moves;
    this.deviation = Math.sqrt(belief.variance * (unvisited + unseen));
  }

  /** Starts the queue with every target, and counts the unseen cells in the box. */
  private gatherTargets(): number {
    const { cells, box, grid } = this.plan;
    this.queue.clear(grid.size);
    let blank = 0;
    for (let row = box[NORTH]; row <= box[SOUTH]; row++) {
      for (let cell = grid.cell(row, box[WEST]), last = grid.cell(row, box[EAST]); cell <= last; cell++) {
        if (cells[cell] === UNSEEN) blank++;
        else if (cells[cell] !== 0 && this.work.isTarget(cell)) this.queue.add(cell);
      }
    }
    return blank;
  }

  /** Spreads over unseen cells, until the queue has this size. True if it came to an open side of the box. */
  private traceUnseen(most: number): boolean {
    const { queue } = this;
    const { cells, strides } = this.plan;
    let open = false;
    for (let head = 0; head < queue.size && queue.size < most; head++) {
      for (let heading = 0; heading < 4; heading++) {
        const next = queue.cells[head] + strides[heading];
        if (cells[next] !== UNSEEN || queue.has(next)) continue;
        const held = this.work.at(next);
        if (held === BEYOND) open = true;
        else if (held === WORK) queue.add(next);
      }
    }
    return open;
  }

  /** Joins each target to the dock, sharing ways where it can, and counts the cells that this adds. */
  private linkToDock(): number {
    const { plan, queue } = this;
    const before = queue.size;
    for (let index = 0; index < this.targetCount; index++) {
      for (let cell: Cell = queue.cells[index]; cell !== plan.dock; ) {
        const from = cell;
        for (let heading = 0; heading < 4; heading++) {
          if (plan.leadsHome(from, heading) && (cell === from || !queue.has(cell))) cell = from + plan.strides[heading];
        }
        if (queue.has(cell)) break;
        queue.add(cell);
      }
    }
    return queue.size - before;
  }
}
