import { fixedSettings, type GenerateOptions } from "../../core/contract/generation.js";
import { changedRules } from "../../core/contract/rules.js";
import { integer } from "../../core/contract/spaces.js";
import type { World } from "../../core/contract/world.js";
import { baseline } from "./agents/baseline.js";
import { champion } from "./agents/champion/index.js";
import { random } from "./agents/random.js";
import { EveryTreasureGame, TREASURE_RULE } from "./every-treasure.js";
import { looksLikeMaze, parseMaze, printMaze } from "./format.js";
import { MazeGame } from "./game.js";
import { FAMILIES, generateMaze } from "./generator.js";
import { generateHardMaze, HARD_FAMILIES } from "./hard-mazes.js";
import { type Maze, type MazeAction, type MazeBriefing, type MazeObservation, SPACES } from "./maze.js";
import { explainMaze } from "./report.js";

const SETTINGS = { steps: integer(1, 2 ** 31 - 1) };

/** An ordinary or a hard maze, with any settings fixed. */
function generate(options: GenerateOptions): Maze {
  const { steps } = fixedSettings<{ steps: number }>(SETTINGS, options.settings);
  const maze = (options.hard ? generateHardMaze : generateMaze)(options);
  return { ...maze, maxSteps: steps ?? maze.maxSteps };
}

export interface MazeTypes {
  map: Maze;
  briefing: MazeBriefing;
  observation: MazeObservation;
  action: MazeAction;
  game: MazeGame;
}

/** A maze that wraps at its borders, searched for a treasure with bookmarks. */
export const world: World<MazeTypes> = {
  name: "maze",
  formats: { maze: ".maze" },
  families: FAMILIES,
  hardFamilies: HARD_FAMILIES,
  agents: { champion, baseline, random },
  ranksByWins: false,
  rules: { treasure: TREASURE_RULE },
  spaces: SPACES,
  recognises: looksLikeMaze,
  parse: parseMaze,
  print: printMaze,
  generate,
  settings: SETTINGS,
  brief(_map, rules) {
    // Nothing is told, so that an agent plays just as it would for the one treasure.
    changedRules(world, rules);
    return {};
  },
  start: (map, _seed, rules) => (changedRules(world, rules).treasure ? new EveryTreasureGame(map) : new MazeGame(map)),
  explain: explainMaze,
};
