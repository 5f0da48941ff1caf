import type { DungeonAction, DungeonAgent } from "../../dungeon.js";
import { Adviser } from "../adviser.js";

/** Does whatever the adviser says. docs/dungeon-champion.md explains the method. */
export const champion: DungeonAgent = (briefing, seed) => {
  const adviser = new Adviser(briefing, seed);
  let last: DungeonAction | undefined;
  return {
    act(observation, remark) {
      adviser.observe(observation, last);
      last = adviser.hint().action;
      const reason = remark && adviser.reason();
      if (reason) remark(reason);
      return last;
    },
  };
};
