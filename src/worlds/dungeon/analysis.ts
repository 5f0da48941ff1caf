import type { Analysis } from "../../core/contract/analysis.js";
import { MOVE_KINDS, moveClassifier, type StepClassifier } from "../../core/contract/analysis.js";
import { GridTransform, type Orientation } from "../../core/grid/orientation.js";
import type { Dungeon, DungeonAction } from "./dungeon.js";
import { FULL_HEALTH } from "./dungeon.js";
import type { DungeonGame } from "./game.js";
import type { DungeonTypes } from "./world.js";

function orientDungeon(dungeon: Dungeon, orientation: Orientation): Dungeon {
  const to = new GridTransform(dungeon.grid, orientation);
  const { grid } = to;
  return {
    settings: { ...dungeon.settings, rows: grid.rows, cols: grid.cols },
    grid,
    exits: to.layer(dungeon.exits).map((sides) => to.sides(sides)),
    treasure: to.layer(dungeon.treasure),
    arrows: to.layer(dungeon.arrows),
    otyughs: to.layer(dungeon.otyughs),
    start: to.cell(dungeon.start),
    end: to.cell(dungeon.end),
  };
}

const KINDS = [...MOVE_KINDS, "bumps", "picking up", "hits", "misses", "quitting"] as const;

function classifyDungeonSteps(game: DungeonGame): StepClassifier<DungeonAction, (typeof KINDS)[number]> {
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

function lossOf({ outcome, health, cell, quiver }: DungeonGame): string {
  if (outcome !== "eaten") return outcome === "quit" ? "quit" : "out of steps";
  if (health[cell] < FULL_HEALTH) return "eaten by a wounded Otyugh";
  // The smell is always pungent one move from an Otyugh.
  return quiver === 0 ? "eaten with an empty quiver" : "walked into a pungent smell with arrows in hand";
}

export const analysis: Analysis<DungeonTypes> = {
  orient: orientDungeon,
  classifySteps: classifyDungeonSteps,
  splitScore: ({ steps, won, score }) => ({ steps, "gems left": won ? score - steps : 0 }),
  lossOf,
};
