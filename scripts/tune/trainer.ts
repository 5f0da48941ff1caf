import type { Random } from "../../src/core/grid/random.js";

/** What a world gives to `npm run tune`, as the export `trainer` of `scripts/tune/<world>/index.ts`. */
export interface Trainer<Weights = unknown> {
  /** The JSON file that the champion takes its weights from, relative to the project's root. */
  readonly file: string;
  /** Fits weights from a fixed start. It must not read the shipped ones, the clock or the number of cores. */
  train(training: Training): Weights;
  /** Named figures for these weights, on the maps of `validationSeeds`. */
  validate(weights: Weights): Record<string, number>;
}

export interface Training {
  /** The only source of chance. Draw each map's seed from it with `trainingSeed`. */
  readonly random: Random;
  /** The share of the full number of games to play: 1 for the shipped weights, and less for a quick look. */
  readonly effort: number;
  log(line: string): void;
}

// Three ranges of seeds keep the maps apart. Tests and benchmarks use the lowest.
const FIRST_VALIDATION_SEED = 1_000_000;
const FIRST_TRAINING_SEED = 2_000_000;
const LAST_TRAINING_SEED = 2 ** 31 - 1;

export const trainingSeed = (random: Random): number => random.between(FIRST_TRAINING_SEED, LAST_TRAINING_SEED);

export const validationSeeds = (count: number): number[] =>
  Array.from({ length: count }, (_, index) => FIRST_VALIDATION_SEED + index);
