import { expectedSteps } from "../../../bench/maze-tour.js";
import { baseline } from "../../../src/worlds/maze/agents/baseline.js";
import { championWith, type KindWeights, kindOf } from "../../../src/worlds/maze/agents/champion/index.js";
import type { Policy } from "../../../src/worlds/maze/agents/champion/policy.js";
import { type Trainer, type Training, validationSeeds } from "../trainer.js";
import { KINDS, mazeOf, SOURCES } from "./kinds.js";
import { NEUTRAL_POLICY, searchPolicy } from "./policy-search.js";
import { collect, fitWalls, NEUTRAL_WALLS } from "./regression.js";

type Weights = readonly KindWeights[];

const VALIDATION_MAZES = 300;
const SHARED = { rounds: 195, learningRate: 0.35 };
const OWN = { rounds: 300, learningRate: 0.18 };

/** Where training starts. */
export const NEUTRAL: Weights = Object.keys(KINDS).map((description) => ({
  description,
  policy: NEUTRAL_POLICY,
  walls: NEUTRAL_WALLS,
}));

function withWallsFitted(weights: Weights, examples: number, { random, effort, log }: Training): Weights {
  log("Fitting the walls");
  const kinds = weights.map(kindOf);
  return weights.map((kind) => ({
    ...kind,
    walls: fitWalls(collect(KINDS[kind.description], kinds, Math.ceil(examples * effort), random), random),
  }));
}

/** Searches for the policy of the kind with this description, or else for one that all kinds share. */
function withPolicyFitted(weights: Weights, training: Training, own?: string): Weights {
  training.log(`Searching for a policy for ${own ?? "all kinds"}`);
  const fitted = ({ description }: { description: string }): boolean => own === undefined || description === own;
  const kinds = weights.map(kindOf);
  const policy = searchPolicy(
    {
      ...(own ? { ...OWN, sources: KINDS[own] } : { ...SHARED, sources: SOURCES }),
      start: weights.filter(fitted)[0].policy,
      kindsWith: (policy: Policy) => kinds.map((kind) => (fitted(kind) ? { ...kind, policy } : kind)),
    },
    training,
  );
  return weights.map((kind) => (fitted(kind) ? { ...kind, policy } : kind));
}

/** The walls and the policies each change the games that the other is fitted on, so they are fitted in turn. */
function train(training: Training): Weights {
  let weights = withWallsFitted(NEUTRAL, 45_000, training);
  weights = withPolicyFitted(weights, training);
  weights = withWallsFitted(weights, 450_000, training);
  for (const description of Object.keys(KINDS)) weights = withPolicyFitted(weights, training, description);
  return weights;
}

/** The champion's expected steps over the baseline's, for each kind. */
function validate(weights: Weights): Record<string, number> {
  const champion = championWith(weights.map(kindOf));
  return Object.fromEntries(
    Object.entries(KINDS).map(([description, sources]) => {
      const mazes = validationSeeds(VALIDATION_MAZES).map((seed) => mazeOf(sources, seed));
      return [description, expectedSteps(mazes, champion) / expectedSteps(mazes, baseline)];
    }),
  );
}

export const trainer: Trainer<Weights> = { file: "src/worlds/maze/agents/champion/weights.json", train, validate };
