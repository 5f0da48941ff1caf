import {
  type Cell,
  cellOfEdge,
  type Edge,
  edgeOf,
  HEADINGS,
  hasSide,
  headingOfEdge,
} from "../../../../core/grid/grid.js";
import type { Random } from "../../../../core/grid/random.js";
import { isTunnel } from "../../dungeon.js";
import { ChainState, type Sample } from "./chain-state.js";
import type { Evidence } from "./evidence.js";

/** Doorways are changed this many times as often as other places, since the choice hangs on them. */
const DOORWAY_SHARE = 10;
/** One sweep between two samples has this many iterations for each place, doorways counted by their share. */
const ITERATIONS_FOR_A_PLACE = 0.2;
const BURN_IN_SWEEPS = 18;
/** The most iterations for one sample, on average. */
const MOST_ITERATIONS_FOR_A_SAMPLE = 200;
/** Where so many iterations give no sample, the constraints may have no fit at all. */
const RELAX_AFTER = 8000;
const FIRST_PENALTY = 2.5;
const LEAST_PENALTY = 0.5;
/** How far a constraint's penalty rises after a sweep that ends with it violated. */
const PENALTY_STEP = 0.5;
/** Penalties settle where a sweep ends with about this many constraints violated, each as often as any other. */
const TARGET_VIOLATIONS = 1.6;

/**
 * Samples hidden states from the posterior, by Markov chain Monte Carlo with Metropolis acceptance.
 * A state may violate constraints on the way, at a penalty, because two good states can be several changes apart.
 */
export class Sampler {
  /** The work done so far. */
  iterations = 0;
  private readonly state: ChainState;
  /** The unvisited places and their unseen edges, with those of doorways in several times. */
  private readonly places: Cell[];
  private readonly edges: Edge[];
  /** For each constraint, the logarithm of the odds against a change that violates it. */
  private readonly penalties: Float64Array;
  /** Above 0 only where nothing fits, as when a person's long shots have left a wound that is out of date. */
  private violationsAllowed = 0;
  /** The state's figures before the change that is on trial. */
  private logWeight = 0;
  private otyughsInTunnels = 0;
  /** The penalties of the violated readings, as last summed. */
  private readingPenalty = 0;

  constructor(
    private readonly evidence: Evidence,
    private readonly rng: Random,
  ) {
    this.state = new ChainState(evidence, rng);
    this.penalties = new Float64Array(evidence.readings.length + evidence.flights.length).fill(FIRST_PENALTY);
    this.places = evidence.unvisited.flatMap((cell) =>
      Array<Cell>(evidence.exits[cell] ? DOORWAY_SHARE : 1).fill(cell),
    );
    this.edges = this.places.flatMap((cell) =>
      HEADINGS.filter((heading) => hasSide(evidence.unseenSides[cell], heading)).map((heading) =>
        edgeOf(cell, heading),
      ),
    );
    for (let sweep = 0; sweep < BURN_IN_SWEEPS; sweep++) this.sweep();
  }

  /** So many samples, or fewer where the constraints are hard to fit, but never none. */
  draw(count: number): Sample[] {
    const samples: Sample[] = [];
    const last = this.iterations + MOST_ITERATIONS_FOR_A_SAMPLE * count;
    for (
      let relaxAt = this.iterations + RELAX_AFTER;
      samples.length === 0 || (samples.length < count && this.iterations < last);
    ) {
      if (this.sweep() <= this.violationsAllowed) samples.push(this.state.toSample(this.rng));
      if (samples.length > 0 || this.iterations < relaxAt) continue;
      this.violationsAllowed = 2 * this.violationsAllowed + 1;
      relaxAt += RELAX_AFTER;
    }
    return samples;
  }

  /** Makes a sweep of proposals, and counts the constraints and rules that the state then violates. */
  private sweep(): number {
    const { state, penalties } = this;
    state.smellsChanged = true;
    this.accept(this.computeLogWeight());
    const iterations = Math.ceil(ITERATIONS_FOR_A_PLACE * this.places.length);
    this.iterations += Math.max(1, iterations);
    for (let iteration = 0; iteration < iterations; iteration++) {
      // Proposals that are mostly rejected at a glance are made more often.
      for (let i = 0; i < 4; i++) this.moveOtyugh();
      if (this.evidence.unvisitedCavesBeyond > 0) this.tradeOtyugh();
      if (this.edges.length === 0) continue;
      this.movePassage();
      for (let i = 0; i < 3; i++) this.movePassageAndOtyugh();
    }
    let violations = state.otyughsInTunnels;
    const usual = TARGET_VIOLATIONS / (penalties.length + 2);
    for (let constraint = 0; constraint < penalties.length; constraint++) {
      const violated = Number(state.violates(constraint));
      penalties[constraint] = Math.max(LEAST_PENALTY, penalties[constraint] + PENALTY_STEP * (violated - usual));
      violations += violated;
    }
    return violations;
  }

  private moveOtyugh(): void {
    const { state } = this;
    const one = this.any(this.places);
    const other = this.any(this.places);
    if (state.otyughs[one] === state.otyughs[other]) return;
    if (isTunnel(state.layout.exits[state.otyughs[one] ? other : one])) return;
    state.swapOtyughs(one, other);
    if (!this.accepts()) state.swapOtyughs(one, other);
  }

  /** Moves an Otyugh into the subgrid or out of it. The odds count the ways to house the rest beyond it. */
  private tradeOtyugh(): void {
    const { state, evidence } = this;
    const cell = this.any(this.places);
    const beyond = state.otyughsBeyond;
    const vacant = Math.max(0, evidence.unvisitedCavesBeyond - beyond);
    const odds = state.otyughs[cell] ? vacant / (beyond + 1) : beyond / (vacant + 1);
    state.toggleOtyugh(cell);
    if (!this.accepts(Math.log(odds))) state.toggleOtyugh(cell);
  }

  /** Closes a passage and opens another: half the time at the same place, which seldom cuts the dungeon in two. */
  private movePassage(): void {
    const one = this.any(this.edges);
    const other = this.rng.chance(0.5) ? this.any(this.edges) : edgeOf(cellOfEdge(one), this.any(HEADINGS));
    if (hasSide(this.evidence.unseenSides[cellOfEdge(other)], headingOfEdge(other)))
      this.rebuild(one, other, cellOfEdge(one));
  }

  /** Changes a passage and an Otyugh at one place. Done one at a time, a tunnel could hardly ever become a lair. */
  private movePassageAndOtyugh(): void {
    const { otyughs, layout } = this.state;
    const one = this.any(this.edges);
    const partner = this.any(this.places);
    if (otyughs[cellOfEdge(one)] === otyughs[partner]) return;
    if (otyughs[partner] && isTunnel(layout.exits[cellOfEdge(one)] ^ (1 << headingOfEdge(one)))) return;
    this.rebuild(one, this.any(this.edges), partner);
  }

  /** Tries swapping a passage with a wall, and what lives at the first of the two with what lives at `partner`. */
  private rebuild(one: Edge, other: Edge, partner: Cell): void {
    const { state } = this;
    const closes = state.layout.isOpen(one);
    if (closes === state.layout.isOpen(other)) return;
    state.swapOtyughs(cellOfEdge(one), partner);
    state.swapPassages(one, other);
    if (this.accepts(0, closes ? one : other)) return;
    state.swapPassages(one, other);
    state.swapOtyughs(cellOfEdge(one), partner);
  }

  /** The Metropolis test of the change just made. The caller undoes one that is rejected. */
  private accepts(logOdds = 0, closed?: Edge): boolean {
    const { state } = this;
    if (state.otyughsInTunnels > this.otyughsInTunnels) return false;
    const logWeight = this.computeLogWeight();
    const gain = logOdds + logWeight - this.logWeight;
    if (gain < 0 && !this.rng.chance(Math.exp(gain))) return false;
    if (closed !== undefined && !state.isWholeWithout(closed)) return false;
    this.accept(logWeight);
    return true;
  }

  private accept(logWeight: number): void {
    this.logWeight = logWeight;
    this.otyughsInTunnels = this.state.otyughsInTunnels;
  }

  private computeLogWeight(): number {
    const { state, penalties } = this;
    const readings = this.evidence.readings.length;
    // Most proposals are far from any reading.
    if (state.smellsChanged) {
      this.readingPenalty = state.readingPenalty(penalties);
      state.smellsChanged = false;
    }
    let logWeight = state.logPrior - this.readingPenalty;
    for (let constraint = readings; constraint < penalties.length; constraint++)
      if (state.violates(constraint)) logWeight -= penalties[constraint];
    return logWeight;
  }

  /** Quicker than `Random.pick`, whose exact fairness is not needed here. */
  private any(items: readonly number[]): number {
    return items[Math.floor(this.rng.fraction() * items.length)];
  }
}
