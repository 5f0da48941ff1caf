import { type Cell, type Heading, NOWHERE } from "../../../../core/grid.js";
import { type FloorPlan, UNSEEN, UNVISITED } from "../floor-plan.js";
import type { DirtForecast } from "./dirt-forecast.js";
import { Flood } from "./flood.js";
import { BEYOND, NOTHING, type Prospects } from "./prospects.js";
import type { Style } from "./styles.js";

/** The most chores weighed for one errand, and how many moves farther than the nearest they may be. */
const MOST_WEIGHED = 6;
const MOST_EXTRA_MOVES = 5;
const SMALL_POCKET = 14;

/** A chore, and the way to it. */
export interface Errand {
  readonly cell: Cell;
  /** The next move is the last. */
  readonly route: Heading[];
}

export interface Situation {
  /** The steps that can be taken before the robot must be on the dock. */
  readonly range: number;
  /** Whether a later trip could clean what this one only looks at. */
  readonly scouting: boolean;
  readonly facing: Heading;
  readonly style: Style;
}

/** Weighs the few nearest chores against each other. */
export class ErrandFinder {
  private readonly flood = new Flood();
  private enteredBy = new Uint8Array(0);

  constructor(
    private readonly plan: FloorPlan,
    private readonly prospects: Prospects,
    private readonly forecast: DirtForecast,
  ) {}

  /** The best of the errands after which the robot can still get home, if there is any. */
  best(situation: Situation): Errand | undefined {
    const { flood } = this;
    const { cells, home, strides, here } = this.plan;
    const { range, scouting } = situation;
    if (this.enteredBy.length !== cells.length) this.enteredBy = new Uint8Array(cells.length);
    flood.restart(cells.length);
    flood.add(here);
    let best = NOWHERE;
    let leastCost = Number.POSITIVE_INFINITY;
    let horizon = range;
    for (let head = 0, moves = 0, ringEnd = 1, weighed = 0; head < flood.size && weighed < MOST_WEIGHED; head++) {
      if (head === ringEnd) {
        ringEnd = flood.size;
        if (++moves > horizon) break;
      }
      const cell = flood.queue[head];
      const worthArriving = moves + home[cell] < range || (scouting && cells[cell] === UNVISITED);
      if (cells[cell] !== 0 && cell !== here && worthArriving && this.prospects.isChore(cell)) {
        if (weighed++ === 0) horizon = moves + MOST_EXTRA_MOVES;
        const cost = moves + this.drawback(cell, moves, situation);
        if (cost < leastCost) best = cell;
        leastCost = Math.min(leastCost, cost);
        continue;
      }
      for (let heading = 0; heading < 4; heading++) {
        const next = cell + strides[heading];
        if (cells[next] < UNVISITED || flood.has(next) || moves + 1 + home[next] > range) continue;
        flood.add(next);
        this.enteredBy[next] = heading;
      }
    }
    if (best === NOWHERE) return undefined;
    const route: Heading[] = [];
    for (let cell = best; cell !== here; cell -= strides[this.enteredBy[cell]]) route.push(this.enteredBy[cell]);
    return { cell: best, route };
  }

  /** What doing this chore next is likely to cost later on, in moves. Negative where it saves some. */
  private drawback(cell: Cell, moves: number, { range, facing, style }: Situation): number {
    const { prospects, forecast } = this;
    const { cells, home, strides, here } = this.plan;
    let cost = cell === here + strides[facing] ? style.ahead : 0;
    for (let heading = 0; heading < 4; heading++) {
      const side = cell + strides[heading];
      const prospect = prospects.of(side);
      if (prospect === BEYOND) cost += style.beyondBeside;
      else if (prospect !== NOTHING) cost += cells[side] === UNSEEN ? style.unseenBeside : style.choreBeside;
      if (prospects.of(side + strides[(heading + 1) & 3]) !== NOTHING) cost += style.workAtCorner;
    }

    // It is time to turn back when cleaning most of the way home would use up the range.
    const early = range - home[here] > 0.75 * home[here] * (forecast.mean + 0.2);
    const farther = home[cell] - home[here];
    cost += farther * (early ? style.fartherEarly : style.fartherLate);
    if (moves > 1) cost += (style.retreat * (moves - farther)) / 2;
    if (cells[cell] > 0) cost += style.dirty * Math.min(cells[cell], range - moves - home[cell]);
    else cost += (style.dirtier * (forecast.at(cell) - forecast.mean)) / (forecast.mean + 0.5);

    if (style.pocket === 0 || !prospects.pocketAt(cell, SMALL_POCKET)) return cost;
    return cost + style.pocket + style.pocketFarther * Math.max(-3, Math.min(3, farther));
  }
}
