import { play } from "../../../src/core/play/referee.js";
import type { Weights } from "../../../src/worlds/vacuum/agents/champion/weights.js";
import { vacuum } from "../../../src/worlds/vacuum/index.js";
import { type Trainer, validationSeeds } from "../trainer.js";
import { fit, mission, type Stage } from "./fit.js";
import { exerciseOf, type Steps } from "./houses.js";
import { START } from "./start.js";

/** Games with few steps are far noisier than the others, so each set of weights is fitted on its own kind. */
const STAGES: readonly Stage[] = [
  { groups: ["ample"], steps: ["ample"], rounds: 16, pairs: 400, learningRate: 0.06 },
  { groups: ["short", "belief"], steps: ["short"], rounds: 16, pairs: 400, learningRate: 0.06 },
  { groups: ["shortage"], steps: ["ample", "short"], rounds: 10, pairs: 300, learningRate: 0.15 },
];
const VALIDATION_HOUSES = 1000;

/** The geometric mean of the score over `baseline`'s. */
function ratio(weights: Weights, steps: Steps): number {
  let sum = 0;
  for (const seed of validationSeeds(VALIDATION_HOUSES)) {
    const { house } = exerciseOf(seed, steps);
    sum += Math.log((1 + mission(house, weights).score) / (1 + play(vacuum, house, vacuum.agents.baseline).score));
  }
  return Math.exp(sum / VALIDATION_HOUSES);
}

export const trainer: Trainer<Weights> = {
  file: "src/worlds/vacuum/agents/champion/weights.json",
  train: (training) =>
    STAGES.reduce((weights, stage) => {
      training.log(`Fitting: ${stage.groups.join(", ")}`);
      return fit(weights, stage, training);
    }, START),
  validate: (weights) => ({
    "over baseline, ample steps": ratio(weights, "ample"),
    "over baseline, too few steps": ratio(weights, "short"),
  }),
};
