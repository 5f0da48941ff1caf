import { changedRules } from "../../core/contract/rules.js";
import { ActionSpace, BOOLEAN, integer } from "../../core/contract/spaces.js";
import type { World } from "../../core/contract/world.js";
import { MAX_SETTING } from "../../core/limits.js";
import { baseline } from "./agents/baseline.js";
import { champion } from "./agents/champion/index.js";
import { random } from "./agents/random.js";
import { auditMaze } from "./audit.js";
import { controls } from "./controls.js";
import { editor } from "./editor.js";
import { looksLikeMaze, parseMaze, printMaze } from "./format.js";
import { fuzzing } from "./fuzzing.js";
import { MazeGame } from "./game.js";
import { generate, SETTINGS } from "./generate.js";
import { FAMILIES } from "./generator.js";
import { HARD_FAMILIES } from "./hard-mazes.js";
import { learning } from "./learning.js";
import { ACTIONS, type Maze, type MazeAction, type MazeBriefing, type MazeObservation } from "./maze.js";
import { orientMaze } from "./orient.js";
import { explainMaze, reportMaze } from "./report.js";
import { MazeScene } from "./scene.js";
import { classifyMazeSteps } from "./step-kinds.js";

export interface MazeTypes {
  map: Maze;
  briefing: MazeBriefing;
  observation: MazeObservation;
  action: MazeAction;
  game: MazeGame;
}

/** A maze that wraps at its borders, searched for a treasure with bookmarks. */
export const maze: World<MazeTypes> = {
  name: "maze",
  formats: { maze: ".maze" },
  families: FAMILIES,
  hardFamilies: HARD_FAMILIES,
  agents: { champion, baseline, random },
  ranksByWins: false,
  rules: {},
  spaces: {
    briefing: {},
    observation: { wall: BOOLEAN, bookmark: integer(0, MAX_SETTING) },
    actions: new ActionSpace(...ACTIONS),
  },
  recognises: looksLikeMaze,
  parse: parseMaze,
  print: printMaze,
  generate,
  settings: SETTINGS,
  fuzzing,
  learning,
  controls,
  editor,
  brief: (_map, rules) => changedRules(maze, rules),
  start(map, _seed, rules) {
    changedRules(maze, rules);
    return new MazeGame(map);
  },
  orient: orientMaze,
  classifySteps: classifyMazeSteps,
  explain: explainMaze,
  watch: (game) => new MazeScene(game),
  report: reportMaze,
  audit: (map, output, options) => auditMaze(maze, map, output, options),
};
