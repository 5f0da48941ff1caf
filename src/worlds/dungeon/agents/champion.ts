import type { DungeonAction, DungeonAgent } from "../dungeon.js";
import { Adviser } from "./adviser.js";

/** Does whatever the adviser says. docs/dungeon-champion.md explains the method. */
export const champion: DungeonAgent = (briefing, seed) => {
  const adviser = new Adviser(briefing, seed);
  let last: DungeonAction | undefined;
  return {
    act(observation, remark) {
      adviser.observe(observation, last);
      const { action, risk } = adviser.hint();
      if (risk > 0) remark?.(`The chance that this step is fatal is ${Math.round(100 * risk)}%.`);
      last = action;
      return action;
    },
  };
};
