import { Random } from "../../../core/grid/random.js";
import { type MazeAgent, MOVES } from "../maze.js";

/** Walks at random, and remembers nothing. */
export const random: MazeAgent = (_briefing, seed) => {
  const rng = Random.from(seed);
  return { act: () => rng.pick(MOVES) };
};
