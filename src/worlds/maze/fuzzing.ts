import { type Fuzzing, shrinkInteger, shrinkLayer } from "../../core/contract/fuzzing.js";
import { cropsOf } from "../../core/grid/crop.js";
import { Grid, UNREACHED } from "../../core/grid/grid.js";
import type { MazeGame } from "./game.js";
import { ampleSteps, distancesFromStart, type Maze } from "./maze.js";

export const fuzzing: Fuzzing<Maze, MazeGame> = {
  arbitrary(rng, size) {
    const sides = rng.shuffle([rng.between(1, size), rng.between(2, Math.max(2, size))]);
    const grid = new Grid(sides[0], sides[1], true);
    const density = rng.pick([0, 0.2, 0.4, 0.7]);
    const walls = new Uint8Array(grid.size).map(() => Number(rng.chance(density)));
    const [start, treasure] = rng.shuffle([...walls.keys()], 2);
    walls[start] = walls[treasure] = 0;
    const maxSteps = rng.chance(0.85) ? ampleSteps(grid) : rng.between(1, 4);
    return { title: "", maxSteps, grid, walls, start, treasure };
  },

  *shrink(maze) {
    for (const crop of cropsOf(maze.grid)) {
      const [start, treasure] = [maze.start, maze.treasure].map(crop.cell);
      yield { ...maze, grid: crop.grid, walls: crop.layer(maze.walls), start, treasure };
    }
    for (const walls of shrinkLayer(maze.walls)) yield { ...maze, walls };
    if (maze.maxSteps > ampleSteps(maze.grid)) yield { ...maze, maxSteps: ampleSteps(maze.grid) };
    for (const maxSteps of shrinkInteger(maze.maxSteps, 1)) yield { ...maze, maxSteps };
  },

  faultOf({ map, won }) {
    if (won || map.maxSteps < ampleSteps(map.grid) || distancesFromStart(map)[map.treasure] === UNREACHED) return;
    return {
      kind: "treasure-not-found",
      message: "It had enough steps and a way to the treasure, but did not find it.",
    };
  },
};
