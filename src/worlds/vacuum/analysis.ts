import type { Analysis } from "../../core/contract/analysis.js";
import { MOVE_KINDS, moveClassifier, type StepClassifier } from "../../core/contract/analysis.js";
import { GridTransform, type Orientation } from "../../core/grid/orientation.js";
import type { VacuumGame } from "./game.js";
import type { House, VacuumAction } from "./house.js";
import { DIRT_PENALTY } from "./house.js";
import { dirtLeftByReason } from "./report.js";
import type { VacuumTypes } from "./world.js";

function orientHouse(house: House, orientation: Orientation): House {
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

function classifyVacuumSteps(game: VacuumGame): StepClassifier<VacuumAction, (typeof KINDS)[number]> {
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

function lossOf(game: VacuumGame): string {
  if (game.outcome === "dead") return "the battery died";
  if (!game.docked) return game.outcome === "finished" ? "finished off the dock" : "out of steps off the dock";
  // Dirt within reach comes last, and says the most about the agent.
  return `dirt left ${dirtLeftByReason(game).at(-1)?.reason}`;
}

export const analysis: Analysis<VacuumTypes> = {
  orient: orientHouse,
  classifySteps: classifyVacuumSteps,
  splitScore: ({ steps, dirtLeft }) => ({ steps, "dirt left": DIRT_PENALTY * dirtLeft }),
  lossOf,
};
