import { tour } from "../../../bench/maze-tour.js";
import { championWith } from "../../../src/worlds/maze/agents/champion/index.js";
import type { Policy } from "../../../src/worlds/maze/agents/champion/policy.js";
import type { Kind } from "../../../src/worlds/maze/agents/champion/wall-model.js";
import { type Loss, minimise, type Objective } from "../evolution-strategy.js";
import type { Training } from "../trainer.js";
import { type Generate, mazeOf } from "./kinds.js";

/** How far the search perturbs each number. A factor must stay positive, so its logarithm is what is searched. */
const FACTORS = {
  wrapOdds: 0.6,
  aliasesPerBookmark: 0.5,
  risk: 0.4,
  riskIfKnownAhead: 0.5,
  riskIfNewLine: 0.5,
};
const TERMS: Record<Exclude<keyof Policy, keyof typeof FACTORS>, number> = {
  wall: 0.8,
  alias: 0.8,
  knownSide: 0.25,
  knownCorner: 0.2,
  straight: 0.25,
  newLine: 0.4,
  outward: 0.2,
};
const SCALES = { ...FACTORS, ...TERMS };
const NAMES = Object.keys(SCALES) as (keyof Policy)[];
const PAIRS = 100;

const policyOf = (values: readonly number[]): Policy =>
  Object.fromEntries(NAMES.map((name, i) => [name, name in FACTORS ? Math.exp(values[i]) : values[i]])) as Record<
    keyof Policy,
    number
  >;

const valuesOf = (policy: Policy): number[] =>
  NAMES.map((name) => (name in FACTORS ? Math.log(policy[name]) : policy[name]));

export const averagePolicy = (policies: readonly Policy[]): Policy =>
  policyOf(NAMES.map((_, i) => policies.reduce((sum, policy) => sum + valuesOf(policy)[i], 0) / policies.length));

/** Every factor is 1, and every term 0. */
export const NEUTRAL_POLICY = policyOf(NAMES.map(() => 0));

export interface Search extends Pick<Objective, "rounds" | "learningRate"> {
  readonly start: Policy;
  readonly sources: readonly Generate[];
  /** The kinds to play with, when this policy is on trial. */
  kindsWith(policy: Policy): Kind[];
}

/** Improves a policy, by the log of the expected steps in mazes from these sources. */
export function searchPolicy({ start, sources, kindsWith, ...schedule }: Search, training: Training): Policy {
  const sample = (seed: number): Loss => {
    const maze = mazeOf(sources, seed);
    return (values) => Math.log(tour(maze, championWith(kindsWith(policyOf(values)))).mean);
  };
  const scales = Object.values(SCALES);
  return policyOf(minimise({ start: valuesOf(start), scales, pairs: PAIRS, ...schedule, sample }, training));
}
