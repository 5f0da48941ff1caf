import { MazeGame } from "../src/worlds/maze/game.js";
import { distancesFromStart, type Maze, type MazeAgent } from "../src/worlds/maze/maze.js";

export interface Tour {
  readonly steps: number;
  /** The reachable cells that were never entered. */
  readonly missed: number;
  /** The mean step at which a cell is first entered: the expected steps, wherever the treasure lies. */
  readonly mean: number;
}

/** Plays with the treasure taken out until every reachable cell is entered. One never entered counts `MaxSteps`. */
export function tour(map: Maze, agent: MazeAgent): Tour {
  const unseen = distancesFromStart(map).map((distance) => (distance > 0 ? 1 : 0));
  const cells = unseen.reduce((sum, one) => sum + one, 0);
  const game = new MazeGame({ ...map, treasure: -1 });
  const player = agent({}, 1);
  let missed = cells;
  let total = 0;
  while (missed > 0 && game.outcome === undefined) {
    game.step(player.act(game.observation));
    if (unseen[game.cell] === 0) continue;
    unseen[game.cell] = 0;
    missed--;
    total += game.steps;
  }
  return { steps: game.steps, missed, mean: (total + missed * map.maxSteps) / cells };
}

/** The geometric mean of an agent's expected steps, so that small mazes count as much as large ones. */
export const expectedSteps = (maps: readonly Maze[], agent: MazeAgent): number =>
  Math.exp(maps.reduce((sum, map) => sum + Math.log(tour(map, agent).mean), 0) / maps.length);
