import { MOVE_KINDS, moveClassifier, type StepClassifier } from "../../core/contract/analysis.js";
import { GridTransform, type Orientation } from "../../core/grid/orientation.js";
import type { VacuumGame } from "./game.js";
import type { House, VacuumAction } from "./house.js";

export function orientHouse(house: House, orientation: Orientation): House {
  const to = new GridTransform(house.grid, orientation);
  return {
    ...house,
    grid: to.grid,
    walls: to.layer(house.walls),
    dirt: to.layer(house.dirt),
    dock: to.cell(house.dock),
  };
}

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
