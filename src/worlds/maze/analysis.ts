import { MOVE_KINDS, moveClassifier, type StepClassifier } from "../../core/contract/analysis.js";
import { GridTransform, type Orientation } from "../../core/grid/orientation.js";
import type { MazeGame } from "./game.js";
import type { Maze, MazeAction } from "./maze.js";

export function orientMaze(maze: Maze, orientation: Orientation): Maze {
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
