import { changedRules } from "../../core/contract/rules.js";
import { ActionSpace, integer, SIDES } from "../../core/contract/spaces.js";
import type { World } from "../../core/contract/world.js";
import { MAX_SETTING } from "../../core/limits.js";
import { collect } from "../../core/text/problem.js";
import { baseline } from "./agents/baseline.js";
import { champion } from "./agents/champion/index.js";
import { random } from "./agents/random.js";
import { auditMission } from "./audit.js";
import { controls } from "./controls.js";
import { editor } from "./editor.js";
import { explainMission } from "./explain.js";
import { looksLikeHouse, printHouse, readHouse } from "./format.js";
import { fuzzing } from "./fuzzing.js";
import { VacuumGame } from "./game.js";
import { generate, SETTINGS } from "./generate.js";
import { FAMILIES } from "./generator.js";
import { HARD_FAMILIES } from "./hard-houses.js";
import {
  type House,
  MOST_DIRT,
  MOVES,
  type VacuumAction,
  type VacuumBriefing,
  type VacuumObservation,
} from "./house.js";
import { learning } from "./learning.js";
import { orientHouse } from "./orient.js";
import { reportMission } from "./report.js";
import { RULES } from "./rules.js";
import { VacuumScene } from "./scene.js";
import { classifyVacuumSteps } from "./step-kinds.js";

export interface VacuumTypes {
  map: House;
  briefing: VacuumBriefing;
  observation: VacuumObservation;
  action: VacuumAction;
  game: VacuumGame;
}

/** A house cleaned by a robot on a battery. */
export const vacuum: World<VacuumTypes> = {
  name: "vacuum",
  formats: { house: ".house", plain: ".txt" },
  families: FAMILIES,
  hardFamilies: HARD_FAMILIES,
  agents: { champion, baseline, random },
  ranksByWins: false,
  rules: RULES,
  spaces: {
    briefing: { maxSteps: integer(0, MAX_SETTING), maxBattery: integer(0, MAX_SETTING) },
    observation: { walls: SIDES, dirt: integer(0, MOST_DIRT), battery: integer(0, MAX_SETTING, "maxBattery") },
    actions: new ActionSpace(...MOVES, { word: "s", meaning: "stay" }, { word: "F", meaning: "finish" }),
  },
  recognises: looksLikeHouse,
  parse: (text) => collect(readHouse(text)),
  print: printHouse,
  generate,
  settings: SETTINGS,
  fuzzing,
  learning,
  controls,
  editor,
  brief: ({ maxSteps, maxBattery }, rules) => ({ maxSteps, maxBattery, ...changedRules(vacuum, rules) }),
  start: (map, _seed, rules) => new VacuumGame(map, vacuum.brief(map, rules).charge),
  orient: orientHouse,
  classifySteps: classifyVacuumSteps,
  explain: explainMission,
  watch: (game) => new VacuumScene(game),
  report: reportMission,
  audit: (map, output, options) => auditMission(vacuum, map, output, options),
};
