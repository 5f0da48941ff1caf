import type { Analysis } from "../../core/contract/analysis.js";
import { MOVE_KINDS, moveClassifier, type StepClassifier } from "../../core/contract/analysis.js";
import { UNREACHED } from "../../core/grid/grid.js";
import { GridTransform, type Orientation } from "../../core/grid/orientation.js";
import type { MazeGame } from "./game.js";
import type { Maze, MazeAction } from "./maze.js";
import { distancesFromStart } from "./maze.js";
import type { MazeTypes } from "./world.js";

function orientMaze(maze: Maze, orientation: Orientation): Maze {
  const to = new GridTransform(maze.grid, orientation);
  return {
    ...maze,
    grid: to.grid,
    walls: to.layer(maze.walls),
    start: to.cell(maze.start),
    treasure: to.cell(maze.treasure),
  };
}

const KINDS = [...MOVE_KINDS, "bumps", "bookmarks"] as const;

function classifyMazeSteps(game: MazeGame): StepClassifier<MazeAction, (typeof KINDS)[number]> {
  const kindOfMove = moveClassifier(game.map.grid.size, game.cell);
  return {
    kinds: KINDS,
    kindOf(action) {
      if (action === "B") return "bookmarks";
      return game.observation.wall ? "bumps" : kindOfMove(game.cell);
    },
  };
}

export const analysis: Analysis<MazeTypes> = {
  orient: orientMaze,
  classifySteps: classifyMazeSteps,
  splitScore: (game) => ({ steps: game.stepsScored }),
  lossOf: ({ map, treasure }) =>
    distancesFromStart(map)[treasure] === UNREACHED ? "no way to the treasure" : "out of steps",
  adviseOnLuck: ({ treasure }) =>
    treasure
      ? undefined
      : "In a maze, the place of the treasure decides most of a score. To take that luck out, add --every-treasure to the match.",
};
