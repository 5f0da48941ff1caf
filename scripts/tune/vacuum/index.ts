import { play } from "../../../src/core/play/referee.js";
import { championWith } from "../../../src/worlds/vacuum/agents/champion/index.js";
import { NEUTRAL, type Weights } from "../../../src/worlds/vacuum/agents/champion/weights.js";
import { vacuum } from "../../../src/worlds/vacuum/index.js";
import { minimise } from "../evolution-strategy.js";
import { type Trainer, type Training, validationSeeds } from "../trainer.js";
import { lossOf, type Steps, trainingHouse } from "./houses.js";

/** One run of the optimiser: some groups of weights, on houses of some kinds. The other weights stand still. */
interface Stage {
  readonly groups: readonly (keyof Weights)[];
  readonly steps: readonly Steps[];
  /** What the shortage is held at, while one evaluation function is fitted alone. */
  readonly shortage?: number;
  readonly rounds: number;
  readonly pairs: number;
}

/** Games with few steps are far noisier than the others, so each evaluation function is fitted on its own kind. */
const STAGES: readonly Stage[] = [
  { groups: ["tidy", "pockets"], steps: ["ample"], shortage: 0, rounds: 70, pairs: 500 },
  { groups: ["greedy", "belief"], steps: ["short"], shortage: 1, rounds: 110, pairs: 700 },
  { groups: ["shortage"], steps: ["ample", "short"], rounds: 40, pairs: 700 },
  { groups: ["trips"], steps: ["ample", "many"], rounds: 20, pairs: 300 },
];
/** How far the optimiser perturbs the weights of each group, and those that have a unit of their own. */
const SCALES: Record<keyof Weights, number> = {
  tidy: 0.3,
  greedy: 0.3,
  trips: 0.2,
  pockets: 4,
  belief: 0.7,
  shortage: 0.35,
};
const OWN_SCALES: Partial<Record<string, number>> = { shape: 0.2 };
const USUAL_STEPS = 300;
const VALIDATION_HOUSES = 1000;

const withShortage = (weights: Weights, shortage: number): Weights => ({
  ...weights,
  shortage: { ...NEUTRAL.shortage, open: shortage - 0.5, closed: shortage - 0.5 },
});

function fit(start: Weights, { groups, steps, shortage, rounds, pairs }: Stage, training: Training): Weights {
  training.log(`Fitting the weights of: ${groups.join(", ")}`);
  const fitted = groups.flatMap((group) =>
    Object.entries(start[group]).map(([name, value]) => ({ group, name, value })),
  );
  const weightsOf = (values: readonly number[]): Weights => {
    const weights = structuredClone(start);
    for (const [index, { group, name }] of fitted.entries()) Object.assign(weights[group], { [name]: values[index] });
    return weights;
  };
  const sample = (seed: number) => {
    const house = trainingHouse(seed, steps[seed % steps.length]);
    // Longer games owe less to luck, so they count for more.
    const importance = Math.cbrt(Math.min(house.needed, house.maxSteps) / USUAL_STEPS);
    return (values: readonly number[]) => {
      const weights = weightsOf(values);
      return (
        importance * lossOf(championWith(shortage === undefined ? weights : withShortage(weights, shortage)), house)
      );
    };
  };
  const scales = fitted.map(({ group, name }) => OWN_SCALES[name] ?? SCALES[group]);
  return weightsOf(
    minimise({ start: fitted.map(({ value }) => value), scales, rounds, pairs, learningRate: 0.4, sample }, training),
  );
}

/** The geometric mean of the score over `baseline`'s. */
function overBaseline(weights: Weights, steps: Steps): number {
  let sum = 0;
  for (const seed of validationSeeds(VALIDATION_HOUSES)) {
    const house = trainingHouse(seed, steps);
    const [ours, theirs] = [championWith(weights), vacuum.agents.baseline].map((agent) => play(vacuum, house, agent));
    sum += Math.log((1 + ours.score) / (1 + theirs.score));
  }
  return Math.exp(sum / VALIDATION_HOUSES);
}

export const trainer: Trainer<Weights> = {
  file: "src/worlds/vacuum/agents/champion/weights.json",
  train: (training) => STAGES.reduce((weights, stage) => fit(weights, stage, training), NEUTRAL),
  validate: (weights) => ({
    "over baseline, ample steps": overBaseline(weights, "ample"),
    "over baseline, too few steps": overBaseline(weights, "short"),
  }),
};
