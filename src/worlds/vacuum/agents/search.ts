import { type Cell, type Heading, NOWHERE } from "../../../core/grid/grid.js";
import { type FloorPlan, UNVISITED } from "./floor-plan.js";

/** The moves still to make, the next one last. */
export type Route = Heading[];

/**
 * The queue and the marks of a breadth-first search. The agents search at nearly every move and mostly stop within a
 * few cells, so they cannot afford `distancesFrom`, which covers the grid. Clearing this costs nothing.
 */
export class CellQueue {
  /** The cells added, in order. */
  cells = new Int32Array(0);
  size = 0;
  private marks = new Uint32Array(0);
  private round = 0;

  clear(gridSize: number): void {
    if (this.marks.length !== gridSize) {
      this.marks = new Uint32Array(gridSize);
      this.cells = new Int32Array(gridSize);
    }
    this.round++;
    this.size = 0;
  }

  has(cell: Cell): boolean {
    return this.marks[cell] === this.round;
  }

  add(cell: Cell): void {
    this.marks[cell] = this.round;
    this.cells[this.size++] = cell;
  }
}

/** A breadth-first search of the known floor, from the robot, as far as it could go and still get home. */
export class Search {
  /** The moves to the cell that `next` last gave. */
  moves = 0;
  private readonly queue = new CellQueue();
  private enteredBy = new Uint8Array(0);
  private range = 0;
  private head = 0;
  private levelEnd = 0;

  constructor(private readonly plan: FloorPlan) {}

  start(range: number): void {
    const { grid, here } = this.plan;
    if (this.enteredBy.length !== grid.size) this.enteredBy = new Uint8Array(grid.size);
    this.queue.clear(grid.size);
    this.queue.add(here);
    this.range = range;
    this.moves = 0;
    this.head = 1;
    this.levelEnd = 1;
    this.expand(here);
  }

  /** The nearest cell not yet given, or `NOWHERE`. The search goes past it only if it is expanded. */
  next(): Cell {
    const { queue } = this;
    if (this.head === queue.size) return NOWHERE;
    if (this.head === this.levelEnd) {
      this.levelEnd = queue.size;
      this.moves++;
    }
    return queue.cells[this.head++];
  }

  expand(cell: Cell): void {
    const { queue } = this;
    const { cells, home, strides } = this.plan;
    for (let heading = 0; heading < 4; heading++) {
      const next = cell + strides[heading];
      if (cells[next] < UNVISITED || queue.has(next) || this.moves + 1 + home[next] > this.range) continue;
      queue.add(next);
      this.enteredBy[next] = heading;
    }
  }

  /** The way to a cell that this search has reached. */
  routeTo(cell: Cell): Route {
    const { strides, here } = this.plan;
    const route: Route = [];
    for (let at = cell; at !== here; at -= strides[this.enteredBy[at]]) route.push(this.enteredBy[at]);
    return route;
  }
}
