import { MOVE_KINDS, moveClassifier, type StepClassifier } from "../../core/contract/step-classifier.js";
import type { VacuumGame } from "./game.js";
import type { VacuumAction } from "./house.js";

const KINDS = [...MOVE_KINDS, "cleaning", "charging", "idling"] as const;

export function classifyVacuumSteps(game: VacuumGame): StepClassifier<VacuumAction, (typeof KINDS)[number]> {
  const kindOfMove = moveClassifier(game.map.grid.size, game.cell);
  let { battery, dirtLeft } = game;
  return {
    kinds: KINDS,
    kindOf(action) {
      const cleaned = game.dirtLeft < dirtLeft;
      const wasFull = battery === game.map.maxBattery;
      ({ battery, dirtLeft } = game);
      if (action !== "s") return kindOfMove(game.cell);
      if (cleaned) return "cleaning";
      return game.docked && !wasFull ? "charging" : "idling";
    },
  };
}
