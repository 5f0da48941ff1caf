import type { Agent, Remark } from "../../../core/contract/agent.js";
import { notAnAction } from "../../../core/contract/game.js";
import { distanceOf } from "../action.js";
import { type DungeonAction, type DungeonObservation, MOVES } from "../dungeon.js";

/** A player that learns of each action only with its result, and so never assumes that its own was taken. */
export interface Strategy {
  /** Call it with the opening observation alone, and then with each action and what followed it. */
  observe(observation: DungeonObservation, action?: DungeonAction): void;
  choose(remark?: Remark): DungeonAction;
}

const isAction = (action: DungeonAction): boolean =>
  MOVES.includes(action) || action === "p" || action === "q" || (typeof action === "string" && distanceOf(action) > 0);

export function overrulable(strategy: Strategy): Agent<DungeonObservation, DungeonAction> {
  let last: DungeonAction | undefined;
  return {
    act(observation, remark) {
      strategy.observe(observation, last);
      last = strategy.choose(remark);
      return last;
    },
    overrule(action) {
      if (!isAction(action)) throw notAnAction(action);
      if (last === undefined) throw new RangeError("There is no answer to overrule yet: call act first.");
      last = action;
    },
  };
}
