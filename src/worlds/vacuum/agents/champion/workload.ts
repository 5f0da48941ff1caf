import { type Cell, EAST, NORTH, NOWHERE, SOUTH, WEST } from "../../../../core/grid/grid.js";
import { type FloorPlan, UNSEEN, UNVISITED } from "../floor-plan.js";
import type { DirtForecast } from "./dirt-forecast.js";
import { Flood } from "./flood.js";
import { BEYOND, type Prospects, WORK } from "./prospects.js";

/** Past this many unseen cells, all that is blank inside the plan's box is counted instead. */
const MOST_UNSEEN_TRACED = 1000;
/** The share of unseen cells that turn out to be floor. */
const FLOOR_SHARE = 0.75;
/** With the odd step back. */
export const MOVES_PER_CHORE = 1.2;

/** The work that is left. Distances are from the dock. */
export interface Workload {
  /** The chore nearest to the dock, or `NOWHERE`. */
  readonly first: Cell;
  /** Infinite where no chore is left. */
  readonly nearest: number;
  readonly farthest: number;
  readonly meanDistance: number;
  /** The farthest chore that no short cut can bring nearer, or `NOWHERE`. */
  readonly outpost: Cell;
  /** The battery that the work would take, were it all done in one trip. */
  readonly battery: number;
  /** The standard deviation of the dirt still to be found. */
  readonly doubt: number;
  /** Whether the house goes on past the plan's box, so that there may be any amount more. */
  readonly openEnded: boolean;
}

/** Estimates the workload, in one pass over the plan. */
export class Surveyor {
  /** Holds the chores, then the unseen cells behind them, then the clean floor that links them with the dock. */
  private readonly flood = new Flood();

  constructor(
    private readonly plan: FloorPlan,
    private readonly prospects: Prospects,
    private readonly forecast: DirtForecast,
  ) {}

  survey(): Workload {
    const { prospects, forecast, flood } = this;
    const { cells, home } = this.plan;
    const blank = this.gatherChores();
    const chores = flood.size;
    let [nearest, farthest, distances, dirt, unvisited] = [Number.POSITIVE_INFINITY, 0, 0, 0, 0];
    let [first, outpost] = [NOWHERE, NOWHERE];
    for (const cell of flood.cells) {
      if (home[cell] < nearest) first = cell;
      nearest = Math.min(nearest, home[cell]);
      farthest = Math.max(farthest, home[cell]);
      distances += home[cell];
      dirt += forecast.at(cell);
      if (cells[cell] === UNVISITED) unvisited++;
      if ((outpost === NOWHERE || home[cell] > home[outpost]) && home[cell] === prospects.beeline(cell)) outpost = cell;
    }
    const openEnded = this.traceUnseen(chores + MOST_UNSEEN_TRACED);
    const unseen = FLOOR_SHARE * (flood.size - chores < MOST_UNSEEN_TRACED ? flood.size - chores : blank);
    // Clean floor that links the chores with the dock is crossed both ways.
    const moves = MOVES_PER_CHORE * (chores + unseen) + 2 * this.linkToDock(chores) + farthest / 2;
    return {
      first,
      nearest,
      farthest,
      meanDistance: distances / Math.max(1, chores),
      outpost,
      battery: dirt + unseen * forecast.mean + moves,
      doubt: forecast.spread * Math.sqrt(unvisited + unseen),
      openEnded,
    };
  }

  /** Starts the flood with every chore, and counts the unseen cells in the box. */
  private gatherChores(): number {
    const { cells, box } = this.plan;
    const width = this.plan.grid.cols;
    this.flood.restart(cells.length);
    let blank = 0;
    for (let row = box[NORTH]; row <= box[SOUTH]; row++) {
      for (let cell = row * width + box[WEST], last = row * width + box[EAST]; cell <= last; cell++) {
        if (cells[cell] === UNSEEN) blank++;
        else if (cells[cell] !== 0 && this.prospects.isChore(cell)) this.flood.add(cell);
      }
    }
    return blank;
  }

  /** Spreads the flood over unseen cells, up to a size. True if it came to the open edge of the box. */
  private traceUnseen(most: number): boolean {
    const { flood } = this;
    const { cells, strides } = this.plan;
    let openEnded = false;
    for (let head = 0; head < flood.size && flood.size < most; head++) {
      for (const stride of strides) {
        const next = flood.queue[head] + stride;
        if (cells[next] !== UNSEEN || flood.has(next)) continue;
        const prospect = this.prospects.of(next);
        if (prospect === BEYOND) openEnded = true;
        else if (prospect === WORK) flood.add(next);
      }
    }
    return openEnded;
  }

  /** Joins each chore to the dock, sharing ways where it can, and counts the cells that this adds. */
  private linkToDock(chores: number): number {
    const { plan, flood } = this;
    const before = flood.size;
    for (let index = 0; index < chores; index++) {
      for (let cell = flood.queue[index]; cell !== plan.dock; ) {
        const from = cell;
        for (let heading = 0; heading < 4; heading++) {
          if (plan.leadsHome(from, heading) && (cell === from || !flood.has(cell))) cell = from + plan.strides[heading];
        }
        if (flood.has(cell)) break;
        flood.add(cell);
      }
    }
    return flood.size - before;
  }
}
