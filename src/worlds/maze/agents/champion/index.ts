import { overrulable } from "../../../../core/contract/agent.js";
import { type MazeAgent, SPACES } from "../../maze.js";
import { Explorer } from "./explorer.js";
import { type FlatWeights, flatten } from "./weights.js";
import WEIGHTS from "./weights.json" with { type: "json" };

let shipped: FlatWeights | undefined;

export const champion: MazeAgent = () => {
  shipped ??= flatten(WEIGHTS);
  return overrulable(new Explorer(shipped), SPACES.actions);
};
