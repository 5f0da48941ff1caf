import { notAnAction } from "./game.js";
import type { ActionSpace } from "./spaces.js";

/** Keeps a note with the current step, to be shown in the replay. */
export type Remark = (text: string) => void;

/** A player of one game. It is handed observations, and nothing that leads to the map. */
export interface Agent<Observation = unknown, Action extends string = string> {
  /** `remark` is given only where remarks are kept, so `remark?.(text)` costs nothing elsewhere. */
  act(observation: Observation, remark?: Remark): Action;
  /** Tells the agent that this action was taken in place of its last answer. */
  overrule?(action: Action): void;
}

/** Builds an agent for one game. The seed is for the agent's own choices. */
export type AgentFactory<Briefing = unknown, Observation = unknown, Action extends string = string> = (
  briefing: Briefing,
  seed: number,
) => Agent<Observation, Action>;

/** What a built-in agent throws for an observation that no map could give. */
export const impossible = (why: string): RangeError => new RangeError(`This observation cannot be true: ${why}.`);

/** A player that learns of each action only with its result, and so never assumes that its own was taken. */
export interface Strategy<Observation, Action extends string> {
  /** Call it with the opening observation alone, and then with each action and what followed it. */
  observe(observation: Observation, action?: Action): void;
  choose(remark?: Remark): Action;
}

/** The agent that plays a strategy, and can be overruled at any step. */
export function overrulable<Observation, Action extends string>(
  strategy: Strategy<Observation, Action>,
  actions: ActionSpace,
): Agent<Observation, Action> {
  let last: Action | undefined;
  return {
    act(observation, remark) {
      strategy.observe(observation, last);
      last = strategy.choose(remark);
      return last;
    },
    overrule(action) {
      if (typeof action !== "string" || !actions.contains(action)) throw notAnAction(action);
      if (last === undefined) throw new RangeError("There is no answer to overrule yet: call act first.");
      last = action;
    },
  };
}
