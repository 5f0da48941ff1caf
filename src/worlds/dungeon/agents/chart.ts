import {
  type Cell,
  Grid,
  HEADINGS,
  type Heading,
  hasSide,
  NOWHERE,
  opposite,
  sidesOf,
} from "../../../core/grid/grid.js";
import { type DungeonObservation, type DungeonSettings, type Passages, through } from "../dungeon.js";

/** How many moves around a place each smell proves free of Otyughs. */
export const SAFE_MOVES = { none: 2, faint: 1, pungent: 0 } as const;

/** The part of a dungeon that the player has seen, and the ways through it. */
export class Chart implements Passages {
  readonly grid: Grid;
  /** The passages seen so far, from either end. */
  readonly exits: Uint8Array;
  readonly visited: Uint8Array;
  here: Cell = NOWHERE;
  /** During a search, one more than the heading by which each place was reached. */
  private readonly arrivals: Uint8Array;

  constructor({ rows, cols, wrap }: DungeonSettings) {
    this.grid = new Grid(rows, cols, wrap);
    this.exits = new Uint8Array(this.grid.size);
    this.visited = new Uint8Array(this.grid.size);
    this.arrivals = new Uint8Array(this.grid.size);
  }

  record({ row, col, exits }: DungeonObservation): void {
    this.here = this.grid.cell(row, col);
    if (this.visited[this.here]) return;
    this.visited[this.here] = 1;
    this.exits[this.here] = sidesOf(exits);
    for (const heading of HEADINGS) {
      if (!hasSide(this.exits[this.here], heading)) continue;
      this.exits[this.grid.neighbour(this.here, heading)] |= 1 << opposite(heading);
    }
  }

  /**
   * The moves to the nearest other place that is a goal, the last move first. Empty if there is none.
   * The search spreads only as far as that goal, so a near one is found as quickly in a dungeon of any size.
   */
  routeTo(isGoal: (place: Cell) => boolean, isOpen = (place: Cell): boolean => this.visited[place] === 1): Heading[] {
    const { arrivals, grid, here } = this;
    const reached = [here];
    let goal = here;
    for (let next = 0; next < reached.length && goal === here; next++) {
      if (next > 0 && !isOpen(reached[next])) continue;
      for (let heading = 0; heading < 4 && goal === here; heading++) {
        const place = through(this, reached[next], heading);
        if (place === NOWHERE || place === here || arrivals[place]) continue;
        arrivals[place] = heading + 1;
        reached.push(place);
        if (isGoal(place)) goal = place;
      }
    }
    const route: Heading[] = [];
    for (let place = goal; place !== here; place = grid.neighbour(place, opposite(arrivals[place] - 1))) {
      route.push(arrivals[place] - 1);
    }
    for (const place of reached) arrivals[place] = 0;
    return route;
  }
}
