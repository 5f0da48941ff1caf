import { overrulable } from "../../../../core/contract/agent.js";
import { type MazeAgent, SPACES } from "../../maze.js";
import { Explorer } from "./explorer.js";
import type { Policy } from "./policy.js";
import { FEATURES } from "./probe.js";
import type { Kind } from "./wall-model.js";
import SHIPPED from "./weights.json" with { type: "json" };

/** One kind of maze in `weights.json`, which `npm run tune -- maze` writes. */
export interface KindWeights {
  readonly description: string;
  readonly policy: Policy;
  /** For each value of each feature, a factor on the odds on a wall. */
  readonly walls: Readonly<Record<string, readonly number[]>>;
}

export const kindOf = ({ description, policy, walls }: KindWeights): Kind => ({
  description,
  policy,
  factors: new Float64Array(Object.keys(FEATURES).flatMap((feature) => walls[feature])),
});

export const championWith =
  (kinds: readonly Kind[]): MazeAgent =>
  () =>
    overrulable(new Explorer(kinds), SPACES.actions);

export const champion = championWith(SHIPPED.map(kindOf));
