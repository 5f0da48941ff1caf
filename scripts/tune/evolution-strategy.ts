import { type Training, trainingSeed } from "./trainer.js";

/** The loss of any weights on one map. Both weights of a pair meet the same map, with the same luck. */
export type Loss = (weights: readonly number[]) => number;

export interface Objective {
  readonly start: readonly number[];
  /** How far each weight is perturbed, in its own unit: enough to change some moves of most games. */
  readonly scales: readonly number[];
  /** The updates to make at full effort, and the pairs of games behind each. */
  readonly rounds: number;
  readonly pairs: number;
  /** How many scales a weight moves in the first round, if the evidence is one standard error. By default 0.3. */
  readonly learningRate?: number;
  /** Makes the map of a training seed. */
  sample(seed: number): Loss;
}

/** One pair's luck counts for no more than this many times the round's root mean square. */
const CLIP = 3;
const REPORTS = 10;

/**
 * Minimises the expected loss by an evolution strategy with antithetic sampling and common random numbers, also known
 * as simultaneous perturbation (SPSA). Every pair has a new map and a new direction, so no map can be overfitted.
 */
export function minimise(objective: Objective, training: Training): number[] {
  const { start, scales, learningRate = 0.3 } = objective;
  const rounds = Math.ceil(objective.rounds * training.effort);
  const weights = [...start];
  let losses: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const { gradient, loss } = estimateGradient(objective, weights, training);
    const rate = learningRate * (1 - round / rounds);
    for (const index of weights.keys()) weights[index] -= rate * scales[index] * gradient[index];
    losses.push(loss);
    if (losses.length < rounds / REPORTS && round < rounds - 1) continue;
    training.log(`round ${round + 1} of ${rounds}: mean loss ${mean(losses).toFixed(4)}`);
    losses = [];
  }
  return weights;
}

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The gradient is in standard errors, so the step does not depend on the unit of the loss. */
function estimateGradient({ scales, pairs, sample }: Objective, weights: readonly number[], { random }: Training) {
  const trials = Array.from({ length: pairs }, () => {
    const lossOf = sample(trainingSeed(random));
    const signs = weights.map(() => (random.chance(0.5) ? 1 : -1));
    const [forth, back] = [1, -1].map((way) =>
      lossOf(weights.map((weight, index) => weight + way * signs[index] * scales[index])),
    );
    if (!Number.isFinite(forth - back)) throw new RangeError(`A loss must be finite, not ${forth} and ${back}.`);
    return { signs, difference: forth - back, loss: (forth + back) / 2 };
  });
  const bound = CLIP * Math.sqrt(mean(trials.map(({ difference }) => difference ** 2)));
  const differences = trials.map(({ difference }) => Math.max(-bound, Math.min(bound, difference)));
  const standardError = Math.sqrt(mean(differences.map((difference) => difference ** 2)) / pairs) || 1;
  return {
    gradient: weights.map(
      (_, index) => mean(trials.map(({ signs }, pair) => signs[index] * differences[pair])) / standardError,
    ),
    loss: mean(trials.map(({ loss }) => loss)),
  };
}
