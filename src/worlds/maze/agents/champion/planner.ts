import { type Heading, NOWHERE, opposite } from "../../../../core/grid/grid.js";
import { grown, UNKNOWN, WALL } from "../chart.js";
import type { Appraiser } from "./appraiser.js";
import type { Draft } from "./draft.js";
import { type Parity, parityAfter } from "./lattice.js";
import { count } from "./window.js";

// Thinking is paid for in work: one unit for each place searched, and more for each place priced.
const PRICING = 6;
const INCOME_A_STEP = 24;
const ALLOWANCE = 10_000;
/** What a search may spend while the planner saves up for a long one. */
const THRIFT = 12;

/** How far a price, its risk aside, is taken to fall below another. */
const BARGAIN = 2;

/** A search's note on a place: that it was reached, with what parity, and by which heading. */
const arrival = (parity: Parity, heading: Heading): number => 16 | (parity << 2) | heading;
const parityIn = (note: number): Parity => (note >> 2) & 3;
const headingIn = (note: number): Heading => note & 3;

/** Finds the unknown place whose price and distance add up to the least, searching outward as far as can pay. */
export class Planner {
  private arrivals = new Uint8Array(0);
  private queue = new Int32Array(256);
  /** Each place's risk when it was last priced, and how many places in its window were known then. */
  private risks = new Float32Array(0);
  private pricedWith = new Uint8Array(0);
  private credit = ALLOWANCE;
  /** The credit worth waiting for, after a search that ran out of it. */
  private savingFor = 0;

  constructor(private readonly appraiser: Appraiser) {}

  /** Drops the risks remembered, once the draft or the model has changed too much to trust them. */
  forget(): void {
    this.pricedWith.fill(0);
  }

  /**
   * The moves to the best place, the next one last. There are none only where nothing unknown can be reached.
   * @param caution How many times over a risk counts.
   */
  plan(draft: Draft, parity: Parity, facing: Heading, caution: number): Heading[] {
    const { survey, here } = draft;
    const { appraiser } = this;
    this.makeRoom(survey.terrain.length);
    const { arrivals, risks, pricedWith } = this;
    const saving = this.credit < this.savingFor;
    const budget = saving ? THRIFT : this.credit;
    arrivals[here] = arrival(parity, facing);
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
        if (survey.terrain[from] === UNKNOWN) continue;
        work++;
        if (tail + 4 > this.queue.length) this.queue = grown(this.queue, 2 * this.queue.length);
        for (let heading = 0; heading < 4; heading++) {
          const place = survey.neighbour(from, heading);
          if (arrivals[place] || survey.terrain[place] === WALL) continue;
          const parity = parityAfter(parityIn(arrivals[from]), heading);
          arrivals[place] = arrival(parity, heading);
          this.queue[tail++] = place;
          if (survey.terrain[place] !== UNKNOWN) continue;

          const known = count(survey.passagesAround(place) | survey.wallsAround(place));
          const unchanged = distance > 1 && pricedWith[place] === known;
          if (unchanged && distance + caution * risks[place] > horizon + BARGAIN) continue;
          work += PRICING;
          const price = appraiser.price(draft, { place, parity, facing: headingIn(arrivals[from]), heading });
          risks[place] = appraiser.risk;
          pricedWith[place] = known;
          const reach = distance + caution * appraiser.risk;
          if (reach + price >= least) continue;
          best = place;
          least = reach + price;
          horizon = reach;
        }
      }
    }

    const route: Heading[] = [];
    for (let place = best; place !== NOWHERE && place !== here; ) {
      route.push(headingIn(arrivals[place]));
      place = survey.neighbour(place, opposite(headingIn(arrivals[place])));
    }
    for (let i = 0; i < tail; i++) arrivals[this.queue[i]] = 0;
    this.credit = Math.max(0, this.credit - work) + INCOME_A_STEP * route.length;
    return route;
  }

  /** A search reaches only places whose windows are kept, so the chart does not outgrow this while it runs. */
  private makeRoom(places: number): void {
    if (this.arrivals.length >= places) return;
    this.arrivals = new Uint8Array(places);
    this.risks = new Float32Array(places);
    this.pricedWith = new Uint8Array(places);
  }
}
