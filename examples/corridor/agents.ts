import type { AgentFactory } from "../../src/core/contract/agent.js";
import { Random } from "../../src/core/grid/random.js";
import { ACTIONS, type CorridorAction, type CorridorBriefing, type CorridorObservation } from "./game.js";

type CorridorAgent = AgentFactory<CorridorBriefing, CorridorObservation, CorridorAction>;

/** Walks on until it meets an end, and turns round. With `overrule`, it can give a person hints. */
export const baseline: CorridorAgent = () => {
  let way: CorridorAction | undefined;
  return {
    act({ atEnd }) {
      if (way === undefined) way = "right";
      else if (atEnd) way = way === "right" ? "left" : "right";
      return way;
    },
    overrule(action) {
      way = action;
    },
  };
};

export const random: CorridorAgent = (_briefing, seed) => {
  const rng = Random.from(seed);
  return { act: () => rng.pick(ACTIONS) };
};
