import type { EquippedWorld } from "../../core/contract/equipped.js";
import { analysis } from "./analysis.js";
import { controls } from "./controls.js";
import { editor } from "./editor.js";
import { fuzzing } from "./fuzzing.js";
import { learning } from "./learning.js";
import { DungeonScene } from "./scene.js";
import { type DungeonTypes, type DungeonWorld, world } from "./world.js";

export const dungeon: EquippedWorld<DungeonTypes> & DungeonWorld = {
  ...world,
  ...analysis,
  fuzzing,
  learning,
  controls,
  editor,
  watch: (game) => new DungeonScene(game),
};
