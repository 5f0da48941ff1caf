import type { Policy } from "./policy.js";
import type { Features } from "./probe.js";

/** What the champion knows of one kind of maze. */
export interface Kind {
  /** Completes the remark "This looks like ...". */
  readonly description: string;
  readonly policy: Policy;
  /** A logistic regression: the factor by which each numbered value of a feature multiplies the odds on a wall. */
  readonly factors: Float64Array;
}

/** A kind that is believed less than this is left out of predictions. */
const NEGLIGIBLE = 0.02;
/** No kind is ever ruled out, since one maze may mix several. */
const LEAST_BELIEF = 0.0001;

function predict({ factors }: Kind, features: Features): number {
  const odds =
    factors[features.leftFlank] *
    factors[features.rightFlank] *
    factors[features.origin] *
    factors[features.lattice] *
    factors[features.line] *
    factors[features.extent] *
    factors[features.density];
  return odds / (1 + odds);
}

/** Predicts walls by Bayesian model averaging: each kind of maze is believed as far as its predictions come true. */
export class WallModel {
  /** The kind that is believed most, and its chance. */
  likeliest: Kind;
  confidence: number;
  private readonly belief: Float64Array;

  constructor(private readonly kinds: readonly Kind[]) {
    this.likeliest = kinds[0];
    this.confidence = 1 / kinds.length;
    this.belief = new Float64Array(kinds.length).fill(this.confidence);
  }

  chanceOfWall(features: Features): number {
    const { belief, kinds } = this;
    let chance = 0;
    let total = 0;
    for (let kind = 0; kind < kinds.length; kind++) {
      if (belief[kind] < NEGLIGIBLE) continue;
      chance += belief[kind] * predict(kinds[kind], features);
      total += belief[kind];
    }
    return chance / total;
  }

  /** Applies Bayes' rule to what a probe met, and returns the chance that this had been given. */
  update(features: Features, wall: boolean): number {
    const { belief, kinds } = this;
    let evidence = 0;
    let best = 0;
    for (let kind = 0; kind < kinds.length; kind++) {
      const chance = predict(kinds[kind], features);
      belief[kind] *= wall ? chance : 1 - chance;
      evidence += belief[kind];
      if (belief[kind] > belief[best]) best = kind;
    }
    const scale = (1 - LEAST_BELIEF * kinds.length) / evidence;
    for (let kind = 0; kind < kinds.length; kind++) belief[kind] = belief[kind] * scale + LEAST_BELIEF;
    this.likeliest = kinds[best];
    this.confidence = belief[best];
    return evidence;
  }
}
