import type { EquippedWorld } from "../../core/contract/equipped.js";
import { analysis } from "./analysis.js";
import { auditMaze } from "./audit.js";
import { controls } from "./controls.js";
import { editor } from "./editor.js";
import { fuzzing } from "./fuzzing.js";
import { learning } from "./learning.js";
import { reportMaze } from "./report.js";
import { MazeScene } from "./scene.js";
import { type MazeTypes, world } from "./world.js";

export const maze: EquippedWorld<MazeTypes> = {
  ...world,
  ...analysis,
  fuzzing,
  learning,
  controls,
  editor,
  watch: (game) => new MazeScene(game),
  report: reportMaze,
  audit: (map, output, options) => auditMaze(world, map, output, options),
};
