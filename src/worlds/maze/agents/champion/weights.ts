import { FEATURE_NAMES, FEATURE_SIZES, type FeatureName, offsetOf } from "./features.js";
import { type Policy, policyOf, valuesOfPolicy } from "./policy.js";

/** What training gives for one kind of maze. */
export interface KindWeights {
  /** Completes the remark "This looks like ...". */
  readonly description: string;
  /** The chance of this kind, before the first step. */
  readonly prior: number;
  readonly policy: Policy;
  /** What each value of each feature adds to the log-odds of a wall, in hundredths. */
  readonly walls: Readonly<Record<FeatureName, readonly number[]>>;
}

/** The contents of `weights.json`, which `npm run tune -- maze` writes. */
export type Weights = readonly KindWeights[];

/** The weights in flat arrays, as the champion uses them. Each list has an entry for each kind. */
export interface FlatWeights {
  readonly descriptions: readonly string[];
  readonly priors: readonly number[];
  /** In the order of `POLICY_NAMES`. */
  readonly policies: readonly Float64Array[];
  /** A logistic regression's weight for each numbered value of a feature. */
  readonly regressions: readonly Int16Array[];
}

export const flatten = (weights: Weights): FlatWeights => ({
  descriptions: weights.map(({ description }) => description),
  priors: weights.map(({ prior }) => prior),
  policies: weights.map(({ policy }) => new Float64Array(valuesOfPolicy(policy))),
  regressions: weights.map(({ walls }) => new Int16Array(FEATURE_NAMES.flatMap((name) => walls[name]))),
});

export const unflatten = ({ descriptions, priors, policies, regressions }: FlatWeights): Weights =>
  regressions.map((regression, kind) => ({
    description: descriptions[kind],
    prior: priors[kind],
    policy: policyOf(policies[kind]),
    walls: Object.fromEntries(
      FEATURE_NAMES.map((name) => [
        name,
        [...regression.subarray(offsetOf(name), offsetOf(name) + FEATURE_SIZES[name])],
      ]),
    ) as Record<FeatureName, number[]>,
  }));
