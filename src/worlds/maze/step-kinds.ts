import { MOVE_KINDS, moveClassifier, type StepClassifier } from "../../core/contract/step-classifier.js";
import type { MazeGame } from "./game.js";
import type { MazeAction } from "./maze.js";

const KINDS = [...MOVE_KINDS, "bumps", "bookmarks"] as const;

export function classifyMazeSteps(game: MazeGame): StepClassifier<MazeAction, (typeof KINDS)[number]> {
  const kindOfMove = moveClassifier(game.map.grid.size, game.cell);
  return {
    kinds: KINDS,
    kindOf(action) {
      if (action === "B") return "bookmarks";
      return game.observation.wall ? "bumps" : kindOfMove(game.cell);
    },
  };
}
