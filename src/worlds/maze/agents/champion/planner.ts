import { type Cell, type Heading, NOWHERE, opposite } from "../../../../core/grid/grid.js";
import { UNKNOWN, WALL } from "../occupancy-grid.js";
import type { Hypothesis } from "./hypothesis.js";
import { costOf, riskOf } from "./policy.js";
import { Probe } from "./probe.js";
import type { WallModel } from "./wall-model.js";

// The budget keeps the time of a step from growing with the maze. Each step earns credit, and a search spends one for
// each cell that it reaches. A search may run into debt. Until that is repaid, searches stop at the nearest frontier.
const CREDIT_A_STEP = 24;
const FIRST_CREDIT = 10_000;

/** A search's note on a cell is the heading that it was reached by, plus this, so that 0 means not reached. */
const REACHED = 1;

/** Finds the frontier cell whose distance, risk and cost add up to the least, by a breadth-first search. */
export class Planner {
  /** The moves still to make, the next one last. */
  readonly route: Heading[] = [];
  /** The probe that ends the route. */
  target = new Probe();
  private candidate = new Probe();
  private arrivals = new Uint8Array(0);
  private readonly queue: Cell[] = [];
  private credit = FIRST_CREDIT;

  constructor(private readonly model: WallModel) {}

  /** Fills an empty route. It stays empty only where nothing unknown can be reached. */
  plan(hypothesis: Hypothesis, facing: Heading): void {
    const { map, here } = hypothesis;
    // The search meets only neighbours of known cells, which are on the grid already, so the grid does not grow.
    const { terrain } = map;
    if (this.arrivals.length < terrain.length) this.arrivals = new Uint8Array(terrain.length);
    const { arrivals, queue, route } = this;
    const { policy } = this.model.likeliest;
    arrivals[here] = REACHED + facing;
    queue[0] = here;
    let reached = 1;
    let best = NOWHERE;
    let least = Number.POSITIVE_INFINITY;
    /** The search goes only as far beyond the best cell as its risk is worth. */
    let horizon = Number.POSITIVE_INFINITY;

    for (let head = 0, distance = 1; head < reached && distance <= horizon; distance++) {
      for (const end = reached; head < end; head++) {
        const from = queue[head];
        if (terrain[from] === UNKNOWN) continue;
        for (let heading = 0; heading < 4; heading++) {
          const cell = map.neighbour(from, heading);
          if (arrivals[cell] !== 0 || terrain[cell] === WALL) continue;
          arrivals[cell] = REACHED + heading;
          queue[reached++] = cell;
          if (terrain[cell] !== UNKNOWN) continue;

          const probe = this.candidate.read(hypothesis, from, heading);
          const wall = this.model.chanceOfWall(probe.features);
          const risk = riskOf(policy, probe, wall);
          const total = distance + risk + costOf(policy, probe, wall, arrivals[from] === arrivals[cell]);
          if (total >= least) continue;
          best = cell;
          least = total;
          horizon = this.credit > 0 ? distance + risk : distance;
          this.candidate = this.target;
          this.target = probe;
        }
      }
    }

    for (let cell = best; cell !== NOWHERE && cell !== here; ) {
      const heading = arrivals[cell] - REACHED;
      route.push(heading);
      cell = map.neighbour(cell, opposite(heading));
    }
    for (let i = 0; i < reached; i++) arrivals[queue[i]] = 0;
    this.credit += CREDIT_A_STEP * route.length - reached;
  }
}
