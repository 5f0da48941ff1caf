import type { Cell, Heading } from "../../../../core/grid/grid.js";
import { type FloorPlan, UNVISITED } from "../floor-plan.js";
import { Flood } from "./flood.js";

/** A chore, and the way to it. */
export interface Errand {
  readonly cell: Cell;
  /** The next move is the last. */
  readonly route: Heading[];
}

/** What a search does after a cell: spread on from it, only from the others, or not at all. */
export type Onward = "through" | "around" | "stop";

/** Searches the known floor from the robot, nearest first, as far as it could go and still get home. */
export class Scout {
  private readonly flood = new Flood();
  private enteredBy = new Uint8Array(0);

  constructor(private readonly plan: FloorPlan) {}

  search(range: number, visit: (cell: Cell, moves: number) => Onward): void {
    const { flood } = this;
    const { cells, home, strides, here } = this.plan;
    if (this.enteredBy.length !== cells.length) this.enteredBy = new Uint8Array(cells.length);
    flood.restart(cells.length);
    flood.add(here);
    for (let head = 0, moves = 0, ringEnd = 1; head < flood.size; head++) {
      if (head === ringEnd) {
        ringEnd = flood.size;
        moves++;
      }
      const cell = flood.queue[head];
      const onward = cell === here ? "through" : visit(cell, moves);
      if (onward === "stop") return;
      if (onward === "around") continue;
      for (let heading = 0; heading < 4; heading++) {
        const next = cell + strides[heading];
        if (cells[next] < UNVISITED || flood.has(next) || moves + 1 + home[next] > range) continue;
        flood.add(next);
        this.enteredBy[next] = heading;
      }
    }
  }

  /** The way to a cell that the last search reached. */
  errandTo(cell: Cell): Errand {
    const { strides, here } = this.plan;
    const route: Heading[] = [];
    for (let at = cell; at !== here; at -= strides[this.enteredBy[at]]) route.push(this.enteredBy[at]);
    return { cell, route };
  }
}
