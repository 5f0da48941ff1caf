/** A kind that is believed less than this is not consulted. */
const NEGLIGIBLE = 0.02;
/** No kind is ever ruled out, since one maze may mix several. */
const LEAST_BELIEF = 0.0001;
/** After this many probes, only one in `SAMPLE` is put to every kind. */
const SETTLED = 48;
const SAMPLE = 8;

/** Weights are whole hundredths of log-odds, so that the logistic function is one look-up. */
export const WEIGHT_UNIT = 0.01;
/** No cell is ever certain: the log-odds stop here, near 1,000 to 1. */
const MOST_LOG_ODDS = 700;

export const logistic = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));
const CHANCES = new Float64Array(2 * MOST_LOG_ODDS + 1).map((_, i) => logistic((i - MOST_LOG_ODDS) * WEIGHT_UNIT));

/** A logistic regression's chance of a wall. */
function predict(regression: Int16Array, features: Int32Array): number {
  let sum = 0;
  for (let index = 0; index < features.length; index++) sum += regression[features[index]];
  return CHANCES[Math.max(0, Math.min(2 * MOST_LOG_ODDS, sum + MOST_LOG_ODDS))];
}

/** Predicts walls by Bayesian model averaging: each kind of maze has a regression, believed as far as it is right. */
export class WallModel {
  /** The chance of each kind. */
  readonly belief: Float64Array;
  /** The chance that each kind gave to what the latest probe met. */
  private readonly likelihoods: Float64Array;
  private probes = 0;

  constructor(
    private readonly regressions: readonly Int16Array[],
    priors: readonly number[],
  ) {
    this.belief = new Float64Array(priors);
    this.likelihoods = new Float64Array(priors.length);
  }

  chanceOfWall(features: Int32Array): number {
    const { belief, regressions } = this;
    let chance = 0;
    let total = 0;
    for (let kind = 0; kind < belief.length; kind++) {
      if (belief[kind] < NEGLIGIBLE) continue;
      chance += belief[kind] * predict(regressions[kind], features);
      total += belief[kind];
    }
    return chance / total;
  }

  /** Applies Bayes' rule to what a probe met, and returns the chance that this had been given. */
  update(features: Int32Array, wall: boolean): number {
    const { belief, likelihoods, regressions } = this;
    const least = this.probes < SETTLED || this.probes % SAMPLE === 0 ? 0 : NEGLIGIBLE;
    this.probes++;
    let consulted = 0;
    let evidence = 0;
    for (let kind = 0; kind < belief.length; kind++) {
      if (belief[kind] < least) continue;
      const chance = predict(regressions[kind], features);
      likelihoods[kind] = wall ? chance : 1 - chance;
      consulted += belief[kind];
      evidence += belief[kind] * likelihoods[kind];
    }
    evidence /= consulted;
    const kept = (1 - LEAST_BELIEF * belief.length) / evidence;
    for (let kind = 0; kind < belief.length; kind++) {
      belief[kind] = belief[kind] * kept * (belief[kind] < least ? evidence : likelihoods[kind]) + LEAST_BELIEF;
    }
    return evidence;
  }
}
