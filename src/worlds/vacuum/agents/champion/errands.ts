import { type Cell, type Heading, NOWHERE } from "../../../../core/grid/grid.js";
import { type FloorPlan, UNSEEN, UNVISITED } from "../floor-plan.js";
import type { DirtForecast } from "./dirt-forecast.js";
import { BEYOND, NOTHING, type Prospects } from "./prospects.js";
import { type Errand, Scout } from "./scout.js";
import type { Style } from "./styles.js";

/** The most chores weighed for one errand, and how many moves farther than the nearest they may be. */
const MOST_WEIGHED = 6;
const MOST_EXTRA_MOVES = 5;
const SMALL_POCKET = 14;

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
  private readonly scout: Scout;

  constructor(
    private readonly plan: FloorPlan,
    private readonly prospects: Prospects,
    private readonly forecast: DirtForecast,
  ) {
    this.scout = new Scout(plan);
  }

  /** The best of the errands after which the robot can still get home, if there is any. */
  best(situation: Situation): Errand | undefined {
    const { cells, home } = this.plan;
    const { range, scouting } = situation;
    let best = NOWHERE;
    let leastCost = Number.POSITIVE_INFINITY;
    let horizon = range;
    let weighed = 0;
    this.scout.search(range, (cell, moves) => {
      if (moves > horizon) return "stop";
      const worthArriving = moves + home[cell] < range || (scouting && cells[cell] === UNVISITED);
      if (cells[cell] === 0 || !worthArriving || !this.prospects.isChore(cell)) return "through";
      if (weighed++ === 0) horizon = moves + MOST_EXTRA_MOVES;
      const cost = moves + this.drawback(cell, moves, situation);
      if (cost < leastCost) best = cell;
      leastCost = Math.min(leastCost, cost);
      return weighed < MOST_WEIGHED ? "around" : "stop";
    });
    return best === NOWHERE ? undefined : this.scout.errandTo(best);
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
