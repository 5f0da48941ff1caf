import type { World } from "../../core/contract/world.js";
import { collect } from "../../core/text/problem.js";
import { isAction } from "./action.js";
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
  EVENTS,
  SMELLS,
  stepLimit,
} from "./dungeon.js";
import { explainAdventure } from "./explain.js";
import { looksLikeDungeon, printDungeon, readDungeon } from "./format.js";
import { DungeonGame } from "./game.js";
import { FAMILIES, generateDungeon } from "./generator.js";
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

/** Caves and tunnels, with gems to find and Otyughs to smell out. */
export const dungeon: DungeonWorld = {
  name: "dungeon",
  formats: { dungeon: ".dungeon" },
  families: FAMILIES,
  agents: { champion, baseline, random },
  ranksByWins: true,
  vocabulary: {
    briefing: {
      maxSteps: "number",
      rows: "number",
      cols: "number",
      interconnectivity: "number",
      percent: "number",
      wrap: "flag",
      otyughs: "number",
    },
    observation: {
      event: EVENTS,
      row: "number",
      col: "number",
      exits: "sides",
      smell: SMELLS,
      quiver: "number",
      arrows: "number",
      diamonds: "number",
      rubies: "number",
      sapphires: "number",
    },
    replies: "m <n|e|s|w>, p, s <n|e|s|w> <distance> and q",
    isAction,
  },
  recognises: looksLikeDungeon,
  parse: (text) => collect(readDungeon(text)),
  print: printDungeon,
  build: buildDungeon,
  generate: generateDungeon,
  brief: ({ settings }) => ({ maxSteps: stepLimit(settings), ...settings }),
  start: (map, seed = 1) => new DungeonGame(map, seed),
  explain: explainAdventure,
  watch: (game) => new DungeonScene(game),
};
