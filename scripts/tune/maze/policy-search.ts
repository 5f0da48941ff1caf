import { tour } from "../../../bench/maze-tour.js";
import { overrulable } from "../../../src/core/contract/agent.js";
import { Explorer } from "../../../src/worlds/maze/agents/champion/explorer.js";
import { POLICY_NAMES, type Policy } from "../../../src/worlds/maze/agents/champion/policy.js";
import type { FlatWeights } from "../../../src/worlds/maze/agents/champion/weights.js";
import { SPACES } from "../../../src/worlds/maze/maze.js";
import { type Loss, minimise, type Objective } from "../evolution-strategy.js";
import type { Training } from "../trainer.js";
import { KINDS } from "./kinds.js";

/** For each number of a policy: where the search starts, and how far it is perturbed. */
const SEARCH: Record<keyof Policy, readonly [start: number, scale: number]> = {
  risk: [-1.5, 0.3],
  riskByLogOdds: [1.1, 0.1],
  riskIfBehindKnown: [0.5, 0.4],
  riskByUnknownAhead: [0, 0.4],
  riskIfNewLine: [-0.5, 0.4],
  riskByProbes: [0, 0.3],
  riskByBumps: [-2.5, 0.4],
  miss: [3, 0.4],
  missByUnknownBeside: [1.3, 0.3],
  alias: [2.5, 0.6],
  aliasChance: [-0.5, 0.4],
  unknownSide: [0.3, 0.2],
  unknownBehind: [0, 0.3],
  unknownNearCorner: [0.5, 0.2],
  unknownFarCorner: [0.5, 0.2],
  unknownAhead: [0, 0.05],
  unknownAround: [0, 0.05],
  wallBeside: [0, 0.2],
  wallCorner: [0, 0.15],
  straight: [0, 0.2],
  rightTurn: [0, 0.15],
  horizontal: [-0.5, 0.15],
  alongWrap: [-0.5, 0.3],
  outward: [0.8, 0.15],
  newLine: [0.5, 0.3],
  readingOrder: [0, 0.15],
  straightUnwrapped: [-0.5, 0.2],
  bookmarkThreshold: [3, 0.4],
  bookmarkGrowth: [2, 0.4],
  bookmarkSurprise: [1, 0.4],
  bookmarkAlias: [0.5, 0.4],
  wrapOdds: [2.5, 0.4],
};

export const FIRST_POLICY = new Float64Array(POLICY_NAMES.map((name) => SEARCH[name][0]));
const SCALES = POLICY_NAMES.map((name) => SEARCH[name][1]);
const PAIRS = 40;

export type Schedule = Pick<Objective, "rounds" | "learningRate">;

/** Improves one policy for these kinds, by the log of the expected steps in their mazes. Other kinds keep theirs. */
export function searchPolicy(kinds: readonly number[], weights: FlatWeights, schedule: Schedule, training: Training) {
  const withPolicy = (values: readonly number[]): FlatWeights => {
    const policy = new Float64Array(values);
    return { ...weights, policies: weights.policies.map((own, kind) => (kinds.includes(kind) ? policy : own)) };
  };
  const sample = (seed: number): Loss => {
    const maze = KINDS[kinds[seed % kinds.length]].generate(seed);
    return (values) => Math.log(tour(maze, () => overrulable(new Explorer(withPolicy(values)), SPACES.actions)).mean);
  };
  const start = [...weights.policies[kinds[0]]];
  return withPolicy(minimise({ start, scales: SCALES, pairs: PAIRS, ...schedule, sample }, training));
}
