import { MazeGame } from "../src/worlds/maze/game.js";
import { distancesFromStart, type Maze, type MazeAgent } from "../src/worlds/maze/maze.js";

export interface Tour {
  readonly steps: number;
  /** The reachable cells that were never entered. */
  readonly missed: number;
  /** The mean step at which a cell is first entered: the expected steps, wherever the treasure lies. */
  readonly mean: number;
}

/**
 * Plays with the treasure taken out until every reachable cell is entered. One never entered counts `MaxSteps`.
 * @param watch Called between each answer and its step.
 */
export function tour(map: Maze, agent: MazeAgent, watch?: (game: MazeGame) => void): Tour {
  const distances = distancesFromStart(map);
  let cells = 0;
  for (let cell = 0; cell < distances.length; cell++) if (distances[cell] > 0) cells++;
  const game = new MazeGame({ ...map, treasure: -1 });
  const player = agent({}, 1);
  let missed = cells;
  let total = 0;
  while (missed > 0 && game.outcome === undefined) {
    const action = player.act(game.observation);
    watch?.(game);
    game.step(action);
    if (distances[game.cell] === 0) continue;
    distances[game.cell] = 0;
    missed--;
    total += game.steps;
  }
  return { steps: game.steps, missed, mean: (total + missed * map.maxSteps) / cells };
}

/** The geometric mean of an agent's expected steps, so that small mazes count as much as large ones. */
export const expectedSteps = (maps: readonly Maze[], agent: MazeAgent): number =>
  Math.exp(maps.reduce((sum, map) => sum + Math.log(tour(map, agent).mean), 0) / maps.length);
