import { fixedSettings, type GenerateOptions } from "../../core/contract/generation.js";
import { integer } from "../../core/contract/spaces.js";
import { generateMaze } from "./generator.js";
import { generateHardMaze } from "./hard-mazes.js";
import type { Maze } from "./maze.js";

export const SETTINGS = { steps: integer(1, 2 ** 31 - 1) };

/** An ordinary or a hard maze, with any settings fixed. */
export function generate(options: GenerateOptions): Maze {
  const { steps } = fixedSettings<{ steps: number }>(SETTINGS, options.settings);
  const maze = (options.hard ? generateHardMaze : generateMaze)(options);
  return { ...maze, maxSteps: steps ?? maze.maxSteps };
}
