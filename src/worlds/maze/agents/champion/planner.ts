import { type Heading, NOWHERE, opposite } from "../../../../core/grid/grid.js";
import { grown, UNKNOWN, WALL } from "../occupancy-grid.js";
import type { FrontierCost } from "./frontier-cost.js";
import type { Hypothesis } from "./hypothesis.js";

// A search is paid for in work: one unit for each cell expanded, and more for each cell evaluated.
const EVALUATION = 4;
const INCOME_A_STEP = 24;
const ALLOWANCE = 10_000;
/** What a search may spend while the planner saves up for a long one. */
const SMALL_BUDGET = 12;

/** A search's note on a cell is the heading that it was reached by, plus this, so that 0 means not reached. */
const REACHED = 1;

/** How far the rest of one cell's cost is taken to fall below another's. */
const MOST_DISCOUNT = 1;

/**
 * Finds the frontier cell whose cost and distance add up to the least, by a breadth-first search that stops where
 * distance alone outweighs the best cell's risk. It has its own search, since it must not touch the whole map.
 */
export class Planner {
  /** The moves still to make, the next one last. */
  readonly route: Heading[] = [];
  private arrivals = new Uint8Array(0);
  private queue = new Int32Array(256);
  /** Each cell's risk when it was last evaluated, and its `revision` then. */
  private risks = new Float32Array(0);
  private revisions = new Uint16Array(0);
  private credit = ALLOWANCE;
  /** The credit worth waiting for, after a search that ran out of it. */
  private savingFor = 0;

  constructor(private readonly cost: FrontierCost) {}

  /** Drops the risks remembered, once the hypothesis or the policy has changed. */
  forget(): void {
    this.revisions.fill(0);
  }

  /**
   * Fills an empty route. It stays empty only where nothing unknown can be reached.
   * @param riskFactor How many times over a risk counts.
   */
  plan(hypothesis: Hypothesis, facing: Heading, riskFactor: number): void {
    const { map, here } = hypothesis;
    // The search meets only neighbours of known cells, which are on the grid already.
    const { terrain } = map;
    if (this.arrivals.length < terrain.length) this.grow(terrain.length);
    const { arrivals, risks, revisions, cost, route } = this;
    const saving = this.credit < this.savingFor;
    const budget = saving ? SMALL_BUDGET : this.credit;
    arrivals[here] = REACHED + facing;
    this.queue[0] = here;
    let best = NOWHERE;
    let least = Number.POSITIVE_INFINITY;
    let horizon = Number.POSITIVE_INFINITY;
    let work = 0;
    let tail = 1;
    for (let head = 0, distance = 1; head < tail && distance <= horizon; distance++) {
      if (best !== NOWHERE && work > budget) {
        if (!saving) this.savingFor = 2 * work;
        break;
      }
      for (const end = tail; head < end; head++) {
        const from = this.queue[head];
        if (terrain[from] === UNKNOWN) continue;
        work++;
        if (tail + 4 > this.queue.length) this.queue = grown(this.queue, 2 * this.queue.length);
        for (let heading = 0; heading < 4; heading++) {
          const cell = map.neighbour(from, heading);
          if (arrivals[cell] !== 0 || terrain[cell] === WALL) continue;
          arrivals[cell] = REACHED + heading;
          this.queue[tail++] = cell;
          if (terrain[cell] !== UNKNOWN) continue;

          if (distance > 1) {
            const revision = map.revision(cell);
            if (revisions[cell] === revision && distance + riskFactor * risks[cell] > horizon + MOST_DISCOUNT) continue;
            revisions[cell] = revision;
          }
          work += EVALUATION;
          cost.evaluate(hypothesis, cell, arrivals[from] - REACHED, heading);
          risks[cell] = cost.risk;
          const reach = distance + riskFactor * cost.risk;
          if (reach + cost.rest >= least) continue;
          best = cell;
          cost.keep();
          least = reach + cost.rest;
          horizon = reach;
        }
      }
    }

    for (let cell = best; cell !== NOWHERE && cell !== here; ) {
      const heading = arrivals[cell] - REACHED;
      route.push(heading);
      cell = map.neighbour(cell, opposite(heading));
    }
    for (let i = 0; i < tail; i++) arrivals[this.queue[i]] = 0;
    this.credit = Math.max(0, this.credit - work) + INCOME_A_STEP * route.length;
  }

  private grow(cells: number): void {
    this.arrivals = new Uint8Array(cells);
    this.risks = new Float32Array(cells);
    this.revisions = new Uint16Array(cells);
  }
}
