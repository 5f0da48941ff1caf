import { GridTransform, type Orientation } from "../../core/grid/orientation.js";
import type { Maze } from "./maze.js";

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
