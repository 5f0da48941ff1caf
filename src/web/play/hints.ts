import type { Agent } from "../../core/contract/agent.js";
import type { HintSource } from "../../core/contract/controls.js";
import type { WorldTypes } from "../../core/contract/world.js";

/** Hints from an agent that is asked at every step, and overruled wherever the person did otherwise. */
export function hintsFrom(agent: Agent): HintSource<WorldTypes> | undefined {
  if (!agent.overrule) return undefined;
  let latest: unknown;
  let answer: string | undefined;
  const ask = (): string => {
    answer ??= agent.act(latest);
    return answer;
  };
  return {
    observe(observation, action) {
      if (action !== undefined && action !== ask()) agent.overrule?.(action);
      [latest, answer] = [observation, undefined];
    },
    hint: () => ({ action: ask() }),
  };
}
