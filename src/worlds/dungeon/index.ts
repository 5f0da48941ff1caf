import { changedRules } from "../../core/contract/rules.js";
import { ActionSpace, BOOLEAN, enumOf, integer, SIDES } from "../../core/contract/spaces.js";
import type { World } from "../../core/contract/world.js";
import { collect } from "../../core/text/problem.js";
import { baseline } from "./agents/baseline.js";
import { champion } from "./agents/champion/index.js";
import { random } from "./agents/random.js";
import { buildDungeon } from "./builder.js";
import {
  DIRECTIONS,
  type Dungeon,
  type DungeonAction,
  type DungeonBriefing,
  type DungeonObservation,
  type DungeonSettings,
  EVENTS,
  GEMS_OF_A_KIND,
  MAX_PLACES,
  MIN_SIDE,
  SMELLS,
  stepLimit,
} from "./dungeon.js";
import { explainAdventure } from "./explain.js";
import { looksLikeDungeon, printDungeon, readDungeon } from "./format.js";
import { DungeonGame } from "./game.js";
import { FAMILIES, generateDungeon } from "./generator.js";
import { MAX_FIRST_ARROWS, RULES } from "./rules.js";
import { DungeonScene } from "./scene.js";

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

const MAX_SIDE = MAX_PLACES / MIN_SIDE;
const DIRECTION = enumOf(DIRECTIONS);
const GEMS = integer(0, GEMS_OF_A_KIND);

/** Caves and tunnels, with gems to find and Otyughs to smell out. */
export const dungeon: DungeonWorld = {
  name: "dungeon",
  formats: { dungeon: ".dungeon" },
  families: FAMILIES,
  agents: { champion, baseline, random },
  ranksByWins: true,
  rules: RULES,
  spaces: {
    briefing: {
      maxSteps: integer(0, stepLimit({ rows: MAX_SIDE, cols: MIN_SIDE })),
      rows: integer(MIN_SIDE, MAX_SIDE),
      cols: integer(MIN_SIDE, MAX_SIDE),
      interconnectivity: integer(0, MAX_PLACES + 1),
      percent: integer(0, 100),
      wrap: BOOLEAN,
      otyughs: integer(0, MAX_PLACES),
    },
    observation: {
      event: enumOf(EVENTS),
      row: integer(0, MAX_SIDE - 1, "rows"),
      col: integer(0, MAX_SIDE - 1, "cols"),
      exits: SIDES,
      smell: enumOf(SMELLS),
      quiver: integer(0, MAX_FIRST_ARROWS + MAX_PLACES),
      arrows: integer(0, 1),
      diamonds: GEMS,
      rubies: GEMS,
      sapphires: GEMS,
    },
    actions: new ActionSpace(
      { word: "m", parameters: { direction: DIRECTION } },
      "p",
      { word: "s", parameters: { direction: DIRECTION, distance: integer(1, MAX_PLACES) } },
      "q",
    ),
  },
  recognises: looksLikeDungeon,
  parse: (text) => collect(readDungeon(text)),
  print: printDungeon,
  build: buildDungeon,
  generate: generateDungeon,
  brief: ({ settings }, rules) => ({ maxSteps: stepLimit(settings), ...settings, ...changedRules(dungeon, rules) }),
  start: (map, seed = 1, rules) => new DungeonGame(map, seed, dungeon.brief(map, rules).arrows),
  explain: explainAdventure,
  watch: (game) => new DungeonScene(game),
};
