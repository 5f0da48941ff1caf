import { MOVE_KINDS, moveClassifier, type StepClassifier } from "../../core/contract/step-classifier.js";
import type { DungeonAction } from "./dungeon.js";
import type { DungeonGame } from "./game.js";

const KINDS = [...MOVE_KINDS, "bumps", "picking up", "hits", "misses", "quitting"] as const;

export function classifyDungeonSteps(game: DungeonGame): StepClassifier<DungeonAction, (typeof KINDS)[number]> {
  const kindOfMove = moveClassifier(game.map.grid.size, game.cell);
  return {
    kinds: KINDS,
    kindOf(action) {
      if (action === "q") return "quitting";
      switch (game.observation.event) {
        case "bumped":
          return "bumps";
        case "picked":
          return "picking up";
        case "wounded":
        case "killed":
          return "hits";
        case "miss":
        case "empty":
          return "misses";
        default:
          return kindOfMove(game.cell);
      }
    },
  };
}
