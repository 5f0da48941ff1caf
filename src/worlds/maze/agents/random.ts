import { Random } from "../../../core/random.js";
import { type MazeAgent, MOVES } from "../maze.js";

/** Walks at random, and remembers nothing. */
export const random: MazeAgent = (_briefing, seed) => {
  const luck = Random.from(seed);
  return { act: () => luck.pick(MOVES) };
};
