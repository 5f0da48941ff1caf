import { type Cell, NOWHERE, turned } from "../../../../core/grid/grid.js";
import { log, squared } from "../../../../core/math.js";
import { UNVISITED } from "../floor-plan.js";
import type { Robot } from "../robot.js";
import { type Route, Search } from "../search.js";
import type { DirtBelief } from "./dirt-belief.js";
import type { Weights } from "./weights.js";
import { INSIDE, NO_WORK, TARGET, type WorkMap } from "./work-map.js";

/** A cell, and the way to it. */
export interface Goal {
  readonly cell: Cell;
  readonly route: Route;
}

/** The targets that are weighed: the nearest few, if they are at most so many moves past the very nearest. */
const [NEAREST_FEW, EXTRA_MOVES] = [4, 2];
/** The cells that a search for richer targets looks at. */
const MOST_SEARCHED = 300;
/** Even floor that seems clean is worth this share of the mean dirt, since it may lead to more. */
const LEAST_WORTH = 0.1;

/** Chooses the next target by two linear evaluation functions, a tidy one and a greedy one. */
export class Targets {
  private readonly search: Search;

  constructor(
    private readonly robot: Robot,
    private readonly work: WorkMap,
    private readonly belief: DirtBelief,
    private readonly weights: Weights,
  ) {
    this.search = new Search(robot.plan);
  }

  /** The best target on any way home of at most so many moves. The shortage is how much the greedy cost counts. */
  best(longestWay: number, shortage: number): Goal | undefined {
    const { belief } = this;
    const near = this.cheapest(longestWay, shortage);
    if (!near || shortage === 0) return near;
    const poor = this.weights.greedy.poor * shortage * belief.unevenness * belief.mean;
    return belief.at(near.cell) < poor ? this.richest(longestWay, near) : near;
  }

  /** Of the nearest few. */
  private cheapest(longestWay: number, shortage: number): Goal | undefined {
    const { search } = this;
    let best = NOWHERE;
    let least = Number.POSITIVE_INFINITY;
    let horizon = longestWay;
    let weighed = 0;
    this.work.forgetPocket();
    search.start(longestWay);
    for (let cell = search.next(); cell !== NOWHERE && search.moves <= horizon; cell = search.next()) {
      const { moves } = search;
      if (!this.isWorthVisiting(cell, moves)) {
        search.expand(cell);
        continue;
      }
      const shape = this.shapeCost(cell);
      let cost = moves;
      if (shortage < 1) cost += (1 - shortage) * (shape + this.tidyCost(cell, moves));
      if (shortage > 0) cost += shortage * (this.weights.greedy.shape * shape + this.greedyCost(cell, moves));
      if (cost < least) best = cell;
      least = Math.min(least, cost);
      horizon = Math.min(horizon, moves + EXTRA_MOVES);
      if (++weighed === NEAREST_FEW) break;
    }
    return best === NOWHERE ? undefined : { cell: best, route: search.routeTo(best) };
  }

  /** The target with the most dirt for each move. */
  private richest(longestWay: number, near: Goal): Goal {
    const { search } = this;
    let best = NOWHERE;
    let most = this.dirtPerMove(near.cell, near.route.length);
    search.start(longestWay);
    for (let cell = search.next(), left = MOST_SEARCHED; cell !== NOWHERE && left-- > 0; cell = search.next()) {
      if (!this.isWorthVisiting(cell, search.moves)) {
        search.expand(cell);
        continue;
      }
      const rate = this.dirtPerMove(cell, search.moves);
      if (rate > most) best = cell;
      most = Math.max(most, rate);
    }
    return best === NOWHERE ? near : { cell: best, route: search.routeTo(best) };
  }

  private dirtPerMove(cell: Cell, moves: number): number {
    const dirt = this.belief.at(cell) + this.weights.greedy.richBeside * this.dirtBeside(cell);
    return this.cleanable(cell, moves, dirt) / (moves + 1);
  }

  /** As much of this dirt as the range allows. */
  private cleanable(cell: Cell, moves: number, dirt: number): number {
    return Math.min(dirt, this.robot.range - moves - this.robot.plan.home[cell]);
  }

  /** The most that is expected in an unvisited cell beside it. */
  private dirtBeside(cell: Cell): number {
    const { cells, strides } = this.robot.plan;
    let most = 0;
    for (const stride of strides) {
      const side = cell + stride;
      if (cells[side] < 0 && this.work.at(side) !== NO_WORK) most = Math.max(most, this.belief.at(side));
    }
    return most;
  }

  /** A target that leaves no range for a stay is still worth seeing, if a later trip could clean it. */
  private isWorthVisiting(cell: Cell, moves: number): boolean {
    const { plan, range, budget } = this.robot;
    if (!this.work.isTarget(cell)) return false;
    return moves + plan.home[cell] < range || (plan.cells[cell] === UNVISITED && budget > range + 2);
  }

  /** What it costs in moves, now and later on, if all the floor is to be cleaned. */
  private tidyCost(cell: Cell, moves: number): number {
    const { tidy } = this.weights;
    const { home, here } = this.robot.plan;
    const farther = home[cell] - home[here];
    let cost = tidy.outward * farther;
    if (this.robot.docked) cost += tidy.outwardFromDock * farther;
    if (moves > 1) cost += tidy.jump + (tidy.retreat * (moves - farther)) / 2;
    if (Number.isFinite(this.work.pocketSize(cell))) cost += tidy.outwardPocket * Math.max(-3, Math.min(3, farther));
    return cost;
  }

  /** What it costs if some dirt will have to stay. */
  private greedyCost(cell: Cell, moves: number): number {
    const { belief } = this;
    const { greedy } = this.weights;
    const { plan, range } = this.robot;
    const { home, here } = plan;
    // It comes to 1 when cleaning the way home would use up the range.
    const lateness = Math.min(1, (home[here] * (belief.mean + 0.3)) / (range - home[here] + 1));
    const outward = greedy.outward + greedy.outwardLate * squared(lateness);
    return (
      greedy.dirt * log(LEAST_WORTH + this.cleanable(cell, moves, belief.at(cell)) / belief.mean) +
      greedy.dirtBeside * log(LEAST_WORTH + this.dirtBeside(cell) / belief.mean) +
      (outward * (home[cell] - home[here])) / moves
    );
  }

  /** Warnsdorff's rule: taking the cell with the least work round it first leaves no scraps. */
  private shapeCost(cell: Cell): number {
    const { work } = this;
    const { tidy } = this.weights;
    const { strides } = this.robot.plan;
    let cost = 0;
    let pieces = 0;
    for (let heading = 0; heading < 4; heading++) {
      const side = cell + strides[heading];
      const held = work.at(side);
      if (held === TARGET) cost += tidy.targetBeside;
      if (held === INSIDE) cost += tidy.unseenBeside;
      const clockwise = strides[turned(heading, 1)];
      const corner = work.at(side + clockwise);
      if (corner !== NO_WORK) cost += tidy.workAtCorner;
      // A run of work round the cell ends here.
      if (held !== NO_WORK && (corner === NO_WORK || work.at(cell + clockwise) === NO_WORK)) pieces++;
    }
    if (pieces > 1) cost += tidy.splits;
    return cost;
  }
}
