import { fixedSettings, type GenerateOptions } from "../../core/contract/generation.js";
import { changedRules } from "../../core/contract/rules.js";
import type { World } from "../../core/contract/world.js";
import { deriveSeed } from "../../core/grid/random.js";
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
import { FAMILIES, generateDungeon, hasSafeWin } from "./generator.js";
import { generateHardDungeon, HARD_FAMILIES } from "./hard-dungeons.js";
import { explainAdventure } from "./narration.js";
import { RULES, SETTINGS, SPACES } from "./spaces.js";

/** The places that may be drawn in search of a dungeon with a safe win, which fixed settings may not allow. */
const PLACES_TO_DRAW = 20_000;

/** An ordinary or a hard dungeon, with any settings fixed. The others are those of the family at that size. */
function generate(options: GenerateOptions): Dungeon {
  const fixed = fixedSettings<DungeonSettings>(SETTINGS, options.settings);
  const drawn = (options.hard ? generateHardDungeon : generateDungeon)(options);
  if (Object.keys(fixed).length === 0) return drawn;

  const { rows, cols } = { ...drawn.settings, ...fixed };
  const growth = (rows * cols) / drawn.grid.size;
  const settings = {
    ...drawn.settings,
    interconnectivity: Math.floor(growth * drawn.settings.interconnectivity),
    otyughs: Math.ceil(growth * drawn.settings.otyughs),
    ...fixed,
  };
  for (let draw = 1; ; draw++) {
    const dungeon = buildDungeon(settings, deriveSeed(options.seed, draw));
    if (options.hard || draw * rows * cols >= PLACES_TO_DRAW || hasSafeWin(dungeon)) return dungeon;
  }
}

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
