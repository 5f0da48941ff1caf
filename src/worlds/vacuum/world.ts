import { fixedSettings, type GenerateOptions } from "../../core/contract/generation.js";
import { changedRules } from "../../core/contract/rules.js";
import { integer, SIDES } from "../../core/contract/spaces.js";
import type { World } from "../../core/contract/world.js";
import { MAX_SETTING } from "../../core/limits.js";
import { collect } from "../../core/text/problem.js";
import { baseline } from "./agents/baseline.js";
import { champion } from "./agents/champion/index.js";
import { random } from "./agents/random.js";
import { ampleSteps } from "./ample-steps.js";
import { looksLikeHouse, printHouse, readHouse } from "./format.js";
import { VacuumGame } from "./game.js";
import { FAMILIES, generateHouse } from "./generator.js";
import { generateHardHouse, HARD_FAMILIES } from "./hard-houses.js";
import {
  ACTION_SPACE,
  type House,
  MOST_DIRT,
  type VacuumAction,
  type VacuumBriefing,
  type VacuumObservation,
} from "./house.js";
import { explainMission } from "./report.js";
import { RULES } from "./rules.js";

const SETTINGS = { steps: integer(0, MAX_SETTING), battery: integer(0, MAX_SETTING) };

/** An ordinary or a hard house, with any settings fixed. An ordinary one's steps stay ample for the battery given. */
function generate(options: GenerateOptions): House {
  const { steps, battery } = fixedSettings<{ steps: number; battery: number }>(SETTINGS, options.settings);
  const drawn = (options.hard ? generateHardHouse : generateHouse)(options);
  const house = { ...drawn, maxBattery: battery ?? drawn.maxBattery };
  const keepSteps = options.hard || battery === undefined;
  return { ...house, maxSteps: steps ?? (keepSteps ? house.maxSteps : Math.min(ampleSteps(house), MAX_SETTING)) };
}

export interface VacuumTypes {
  map: House;
  briefing: VacuumBriefing;
  observation: VacuumObservation;
  action: VacuumAction;
  game: VacuumGame;
}

/** A house cleaned by a robot on a battery. */
export const world: World<VacuumTypes> = {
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
    actions: ACTION_SPACE,
  },
  recognises: looksLikeHouse,
  parse: (text) => collect(readHouse(text)),
  print: printHouse,
  generate,
  settings: SETTINGS,
  brief: ({ maxSteps, maxBattery }, rules) => ({ maxSteps, maxBattery, ...changedRules(world, rules) }),
  start: (map, _seed, rules) => new VacuumGame(map, world.brief(map, rules).charge),
  explain: explainMission,
};
