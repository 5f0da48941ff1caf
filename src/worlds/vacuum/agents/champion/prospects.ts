import { type Cell, EAST, type Heading, NORTH, SOUTH, WEST } from "../../../../core/grid/grid.js";
import { type FloorPlan, UNSEEN, UNVISITED, WALL } from "../floor-plan.js";
import { Flood } from "./flood.js";

/** What a cell promises: no work, work known or likely, or a way out to parts of unknown size. */
export const [NOTHING, WORK, BEYOND] = [0, 1, 2];

/** Where the work is, with guesses at what has not been seen. Guesses only order the work; none is dropped. */
export class Prospects {
  /** The farthest from the dock that the robot can stay once and get back. */
  private readonly reach: number;
  private readonly pocket = new Flood();
  /** For each side of the plan's box, how far from the dock it was when the robot last found a wall on it. */
  private readonly outerWalls = [-1, -1, -1, -1];

  constructor(
    private readonly plan: FloorPlan,
    maxBattery: number,
  ) {
    this.reach = Math.floor((maxBattery - 1) / 2);
  }

  /** Call it on the first visit to a cell. A visited cell on the edge of the box has a wall beyond it. */
  learn(cell: Cell): void {
    const { plan } = this;
    for (let side = 0; side < 4; side++) {
      if (this.lineOf(cell, side) === plan.box[side]) this.outerWalls[side] = this.extent(side);
    }
  }

  /** Whether a cell is floor within reach that is dirty or unvisited. */
  isChore(cell: Cell): boolean {
    const held = this.plan.cells[cell];
    return (held > 0 || held === UNVISITED) && this.plan.home[cell] <= this.reach;
  }

  /** The moves from the dock to a cell if no wall were in the way. */
  beeline(cell: Cell): number {
    const { plan } = this;
    return (
      Math.abs(plan.grid.row(cell) - plan.grid.row(plan.dock)) +
      Math.abs(plan.grid.col(cell) - plan.grid.col(plan.dock))
    );
  }

  /** `NOTHING`, `WORK` or `BEYOND`. */
  of(cell: Cell): number {
    const { plan } = this;
    if (plan.cells[cell] !== UNSEEN) return this.isChore(cell) ? WORK : NOTHING;
    if (this.beeline(cell) > this.reach) return NOTHING;
    const { box } = plan;
    const row = plan.grid.row(cell);
    const col = plan.grid.col(cell);
    const side =
      row < box[NORTH] ? NORTH : col > box[EAST] ? EAST : row > box[SOUTH] ? SOUTH : col < box[WEST] ? WEST : -1;
    if (side >= 0) return this.outerWalls[side] === this.extent(side) ? NOTHING : BEYOND;
    return this.continuesWall(cell) ? NOTHING : WORK;
  }

  /** The work that hangs together with a cell, unless it is more than `most` cells or leads beyond. Use it at once. */
  pocketAt(start: Cell, most: number): Int32Array | undefined {
    const { pocket } = this;
    const { cells, strides } = this.plan;
    pocket.restart(cells.length);
    pocket.add(start);
    for (let head = 0; head < pocket.size; head++) {
      for (let heading = 0; heading < 4; heading++) {
        const next = pocket.queue[head] + strides[heading];
        const prospect = pocket.has(next) ? NOTHING : this.of(next);
        if (prospect === NOTHING) continue;
        if (prospect === BEYOND || pocket.size >= most) return undefined;
        pocket.add(next);
      }
    }
    return pocket.cells;
  }

  /** Three wall cells in a line suggest a fourth. */
  private continuesWall(cell: Cell): boolean {
    const { cells, strides } = this.plan;
    for (let heading = 0; heading < 4; heading++) {
      const stride = strides[heading];
      if (cells[cell + stride] === WALL && cells[cell + 2 * stride] === WALL && cells[cell + 3 * stride] === WALL)
        return true;
    }
    return false;
  }

  private lineOf(cell: Cell, side: Heading): number {
    return side === NORTH || side === SOUTH ? this.plan.grid.row(cell) : this.plan.grid.col(cell);
  }

  private extent(side: Heading): number {
    return Math.abs(this.plan.box[side] - this.lineOf(this.plan.dock, side));
  }
}
