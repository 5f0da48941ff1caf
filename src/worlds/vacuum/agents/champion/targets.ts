import { type Cell, NOWHERE } from "../../../../core/grid/grid.js";
import { UNVISITED } from "../floor-plan.js";
import { type Route, Search } from "../search.js";
import { routeOut } from "./routes.js";
import { clamp, type Situation } from "./situation.js";
import { TargetCost } from "./target-cost.js";

import { NO_WORK } from "./work-map.js";
import { MOVES_PER_TARGET } from "./workload.js";

/** A target, and the way to it. */
export interface Goal {
  readonly cell: Cell;
  readonly route: Route;
}

const MOST_WEIGHED = 7;
/** How many moves farther than the nearest target the others may be: when that is next door, and when it is not. */
const [FEW_EXTRA_MOVES, MANY_EXTRA_MOVES] = [3, 8];
/** A search for richer floor looks at so many cells, and after a failure waits for so many choices. */
const [MOST_SEARCHED, CHOICES_BETWEEN_SEARCHES] = [300, 2];
/** Even clean-looking floor may lead to dirt. */
const LEAST_DIRT = 0.02;
/** Where the nearest target is farther from the dock than this, a search of the clean floor is not worth its time. */
const LONGEST_SEARCH_FROM_DOCK = 30;

/** Chooses the next target: the cheapest of the nearest few, unless another yields far more dirt a step. */
export class TargetChooser {
  private readonly search: Search;
  private readonly cost: TargetCost;
  private choicesToSearch = 0;

  constructor(private readonly situation: Situation) {
    this.search = new Search(situation.robot.plan);
    this.cost = new TargetCost(situation);
  }

  /** Undefined where no target leaves the range to get home. */
  next(): Goal | undefined {
    const { belief, policy, shortage } = this.situation;
    const near = this.cheapest();
    if (!near || shortage === 0 || --this.choicesToSearch >= 0) return near;
    if (belief.at(near.cell) > policy.poor * belief.mean) return near;
    const richer = this.richerThan(near);
    if (!richer) this.choicesToSearch = CHOICES_BETWEEN_SEARCHES;
    return richer ?? near;
  }

  /** The first of a trip. The workload must be fresh, and its nearest target in range. */
  first(): Goal {
    const { robot, workload, policy, shortage } = this.situation;
    const { plan, range } = robot;
    const near = (workload.nearest <= LONGEST_SEARCH_FROM_DOCK && this.cheapest()) || this.nearestToDock();
    if (shortage === 0) return near;
    let best = NOWHERE;
    let most = Math.exp(policy.richerFromDock) * this.yieldOf(near.cell, near.route.length);
    for (const cell of workload.targets) {
      const dirt = 2 * plan.home[cell] < range ? this.yieldOf(cell, plan.home[cell]) : 0;
      if (dirt > most) best = cell;
      most = Math.max(most, dirt);
    }
    return best === NOWHERE ? near : { cell: best, route: routeOut(plan, best) };
  }

  private nearestToDock(): Goal {
    const { robot, workload } = this.situation;
    const cell = workload.targets.find((target) => robot.plan.home[target] === workload.nearest) ?? NOWHERE;
    return { cell, route: routeOut(robot.plan, cell) };
  }

  private cheapest(): Goal | undefined {
    const { search, cost } = this;
    const { robot, work } = this.situation;
    const { cells, home } = robot.plan;
    const { range } = robot;
    // A cell that can only be looked at is worth it if a later trip could clean it.
    const scouting = robot.budget > range + 2;
    let best = NOWHERE;
    let least = Number.POSITIVE_INFINITY;
    let horizon = range;
    let weighed = 0;
    cost.prepare();
    search.start(range);
    for (let cell = search.next(); cell !== NOWHERE && search.moves <= horizon; cell = search.next()) {
      const { moves } = search;
      if (!work.isTarget(cell) || !(moves + home[cell] < range || (scouting && cells[cell] === UNVISITED))) {
        if (moves < horizon) search.expand(cell);
        continue;
      }
      if (weighed === 0) horizon = moves + (moves === 1 ? FEW_EXTRA_MOVES : MANY_EXTRA_MOVES);
      const value = cost.of(cell, moves);
      if (value < least) best = cell;
      least = Math.min(least, value);
      if (++weighed === MOST_WEIGHED) break;
    }
    return best === NOWHERE ? undefined : { cell: best, route: search.routeTo(best) };
  }

  private richerThan(near: Goal): Goal | undefined {
    const { search } = this;
    const { robot, work, policy } = this.situation;
    let best = NOWHERE;
    let most = Math.exp(policy.richer) * this.yieldOf(near.cell, near.route.length);
    search.start(robot.range);
    for (let cell = search.next(), left = MOST_SEARCHED; cell !== NOWHERE && left-- > 0; cell = search.next()) {
      const dirt = work.isTarget(cell) ? this.yieldOf(cell, search.moves) : 0;
      if (dirt > most) best = cell;
      most = Math.max(most, dirt);
      search.expand(cell);
    }
    return best === NOWHERE ? undefined : { cell: best, route: search.routeTo(best) };
  }

  /** The dirt a step to expect from the walk to a target, and from as much work round it as the range allows. */
  private yieldOf(cell: Cell, moves: number): number {
    const { robot, belief, work, policy } = this.situation;
    const { cells, home, strides, here } = robot.plan;
    let sides = 0;
    let beside = 0;
    for (let heading = 0; heading < 4; heading++) {
      const side = cell + strides[heading];
      if (cells[side] === 0 || work.at(side) === NO_WORK) continue;
      sides++;
      beside += belief.at(side);
    }
    const spare = robot.range - moves - home[cell];
    const first = Math.min(spare, belief.at(cell));
    const perCell = Math.max(LEAST_DIRT, sides && beside / sides);
    const patchCells = Math.exp(policy.patchCells) * Math.min(1, sides / 2);
    const rest = Math.min(spare - first, patchCells * (MOVES_PER_TARGET + perCell));
    const back = clamp(policy.wayBack, 0, 1) * Math.max(0, home[cell] - home[here]);
    return (first + (rest * perCell) / (MOVES_PER_TARGET + perCell)) / (moves + first + rest + back);
  }
}
