import { type Cell, type Heading, NOWHERE, opposite } from "../../core/grid/grid.js";
import { type Passages, through } from "./dungeon.js";

const always = (): boolean => true;

/**
 * Breadth-first search along passages that stops at the first goal. Agents search at almost every step, where
 * `distancesFrom` would cost the whole grid each time: the benchmark of large dungeons holds a step's time constant.
 */
export class PassageSearch {
  /** One more than the heading by which the last search reached each place, or 0 where it did not. */
  private readonly arrivals: Uint8Array;
  private readonly queue: Cell[] = [];
  private reached = 0;

  constructor(private readonly passages: Passages) {
    this.arrivals = new Uint8Array(passages.exits.length);
  }

  /** The nearest other place that is a goal, by way of open places only, or `NOWHERE`. */
  nearest(from: Cell, isGoal: (place: Cell) => boolean, isOpen: (place: Cell) => boolean = always): Cell {
    const { arrivals, passages, queue } = this;
    while (this.reached > 0) arrivals[queue[--this.reached]] = 0;
    queue[this.reached++] = from;
    for (let head = 0; head < this.reached; head++) {
      if (head > 0 && !isOpen(queue[head])) continue;
      for (let heading = 0; heading < 4; heading++) {
        const place = through(passages, queue[head], heading);
        if (place === NOWHERE || place === from || arrivals[place]) continue;
        arrivals[place] = heading + 1;
        queue[this.reached++] = place;
        if (isGoal(place)) return place;
      }
    }
    return NOWHERE;
  }

  /** This place, and all that open places lead to from it. The last place of a route need not be open. */
  reachable(from: Cell, isOpen: (place: Cell) => boolean): Cell[] {
    this.nearest(from, () => false, isOpen);
    return this.queue.slice(0, this.reached);
  }

  /** The moves to a place that the last search reached, the last move first. */
  routeTo(goal: Cell): Heading[] {
    const route: Heading[] = [];
    for (let place = goal; this.arrivals[place] > 0; ) {
      const heading = this.arrivals[place] - 1;
      route.push(heading);
      place = this.passages.grid.neighbour(place, opposite(heading));
    }
    return route;
  }
}
