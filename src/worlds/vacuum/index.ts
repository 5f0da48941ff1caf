import type { EquippedWorld } from "../../core/contract/equipped.js";
import { analysis } from "./analysis.js";
import { auditMission } from "./audit.js";
import { controls } from "./controls.js";
import { editor } from "./editor.js";
import { fuzzing } from "./fuzzing.js";
import { learning } from "./learning.js";
import { reportMission } from "./report.js";
import { VacuumScene } from "./scene.js";
import { type VacuumTypes, world } from "./world.js";

export const vacuum: EquippedWorld<VacuumTypes> = {
  ...world,
  ...analysis,
  fuzzing,
  learning,
  controls,
  editor,
  watch: (game) => new VacuumScene(game),
  report: reportMission,
  audit: (map, output, options) => auditMission(world, map, output, options),
};
