import { changedRules } from "../../core/contract/rules.js";
import type { World } from "../../core/contract/world.js";
import { collect } from "../../core/text/problem.js";
import { baseline } from "./agents/baseline.js";
import { champion } from "./agents/champion/index.js";
import { random } from "./agents/random.js";
import { buildDungeon } from "./builder.js";
import {
  type Dungeon,
  type DungeonAction,
  type DungeonBriefing,
  type DungeonObservation,
  type DungeonSettings,
  stepLimit,
} from "./dungeon.js";
import { looksLikeDungeon, printDungeon, readDungeon } from "./format.js";
import { DungeonGame } from "./game.js";
import { generate } from "./generate.js";
import { FAMILIES } from "./generator.js";
import { HARD_FAMILIES } from "./hard-dungeons.js";
import { explainAdventure } from "./narration.js";
import { RULES, SETTINGS, SPACES } from "./spaces.js";

export interface DungeonTypes {
  map: Dungeon;
  briefing: DungeonBriefing;
  observation: DungeonObservation;
  action: DungeonAction;
  game: DungeonGame;
}

export interface DungeonWorld extends World<DungeonTypes> {
  /** The dungeon of these settings and this seed. Throws a `RangeError` that says what to change if there is none. */
  build(settings: DungeonSettings, seed: number): Dungeon;
}

/** Caves and tunnels, with gems to find and Otyughs to smell out. */
export const world: DungeonWorld = {
  name: "dungeon",
  formats: { dungeon: ".dungeon" },
  families: FAMILIES,
  hardFamilies: HARD_FAMILIES,
  agents: { champion, baseline, random },
  ranksByWins: true,
  rules: RULES,
  spaces: SPACES,
  recognises: looksLikeDungeon,
  parse: (text) => collect(readDungeon(text)),
  print: printDungeon,
  build: buildDungeon,
  generate,
  settings: SETTINGS,
  brief: ({ settings }, rules) => ({ maxSteps: stepLimit(settings), ...settings, ...changedRules(world, rules) }),
  start: (map, seed = 1, rules) => new DungeonGame(map, seed, world.brief(map, rules).arrows),
  explain: explainAdventure,
};
