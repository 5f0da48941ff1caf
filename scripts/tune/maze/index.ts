import { expectedSteps } from "../../../bench/maze-tour.js";
import { overrulable } from "../../../src/core/contract/agent.js";
import { Random } from "../../../src/core/grid/random.js";
import { baseline } from "../../../src/worlds/maze/agents/baseline.js";
import { Explorer } from "../../../src/worlds/maze/agents/champion/explorer.js";
import { FEATURE_VALUES } from "../../../src/worlds/maze/agents/champion/features.js";
import {
  type FlatWeights,
  flatten,
  unflatten,
  type Weights,
} from "../../../src/worlds/maze/agents/champion/weights.js";
import { SPACES } from "../../../src/worlds/maze/maze.js";
import { type Trainer, type Training, trainingSeed, validationSeeds } from "../trainer.js";
import { KINDS } from "./kinds.js";
import { FIRST_POLICY, type Schedule, searchPolicy } from "./policy-search.js";
import { fitWalls } from "./regression.js";

const VALIDATION_MAZES = 150;
const SHARED: Schedule = { rounds: 100, learningRate: 0.25 };
const OWN: Schedule = { rounds: 130, learningRate: 0.25 };
const FINE: Schedule = { rounds: 150, learningRate: 0.15 };
/** Fields and drawings are easily taken for one another, so their policies depend most on each other's. */
const FINE_GROUPS = ["fields", "drawings"];

/** Walls and policies each change the games that the other is fitted on, so they are fitted in turn. */
function train(training: Training): Weights {
  const fineTuning = { ...training, random: Random.from(trainingSeed(training.random.clone()), "fine-tuning") };
  let weights: FlatWeights = {
    descriptions: KINDS.map(({ description }) => description),
    priors: KINDS.map(({ prior }) => prior),
    policies: KINDS.map(() => FIRST_POLICY),
    regressions: KINDS.map(() => new Int16Array(FEATURE_VALUES)),
  };
  const fitAllWalls = (examples: number): void => {
    training.log("Fitting the walls");
    weights = { ...weights, regressions: KINDS.map((kind) => fitWalls(kind, weights, examples, training)) };
  };
  const search = (kinds: number[], schedule: Schedule, stage = training): void => {
    training.log(`Searching for a policy for ${kinds.map((kind) => KINDS[kind].description).join(", ")}`);
    weights = searchPolicy(kinds, weights, schedule, stage);
  };

  fitAllWalls(15_000);
  fitAllWalls(50_000);
  // Kinds that are alike share their first search, which takes fewer games than one for each.
  for (const group of new Set(KINDS.map(({ group }) => group))) {
    const kinds = [...KINDS.keys()].filter((kind) => KINDS[kind].group === group);
    search(kinds, SHARED);
  }
  fitAllWalls(300_000);
  for (const kind of KINDS.keys()) search([kind], OWN);
  for (const [kind, { group }] of KINDS.entries()) if (FINE_GROUPS.includes(group)) search([kind], FINE, fineTuning);
  return unflatten(weights);
}

/** The champion's expected steps over the baseline's, for each kind. */
function validate(weights: Weights): Record<string, number> {
  const flat = flatten(weights);
  return Object.fromEntries(
    KINDS.map(({ description, generate }) => {
      const mazes = validationSeeds(VALIDATION_MAZES).map(generate);
      return [
        description,
        expectedSteps(mazes, () => overrulable(new Explorer(flat), SPACES.actions)) / expectedSteps(mazes, baseline),
      ];
    }),
  );
}

export const trainer: Trainer<Weights> = { file: "src/worlds/maze/agents/champion/weights.json", train, validate };
