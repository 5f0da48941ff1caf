import type { Rule } from "../../core/contract/rules.js";
import { ActionSpace, BOOLEAN, enumOf, integer, SIDES, type Spaces } from "../../core/contract/spaces.js";
import { grouped } from "../../core/text/text.js";
import {
  DIRECTIONS,
  type DungeonBriefing,
  type DungeonObservation,
  EVENTS,
  FIRST_ARROWS,
  GEMS_OF_A_KIND,
  MAX_PLACES,
  MIN_SIDE,
  SMELLS,
  stepLimit,
} from "./dungeon.js";

export const MAX_FIRST_ARROWS = 1_000_000;
const MAX_SIDE = MAX_PLACES / MIN_SIDE;
const DIRECTION = enumOf(DIRECTIONS);
const GEMS = integer(0, GEMS_OF_A_KIND);

export const SETTINGS = {
  rows: integer(MIN_SIDE, MAX_SIDE),
  cols: integer(MIN_SIDE, MAX_SIDE),
  interconnectivity: integer(0, MAX_PLACES + 1),
  percent: integer(0, 100),
  wrap: BOOLEAN,
  otyughs: integer(0, MAX_PLACES),
};

export const SPACES: Spaces<{ briefing: DungeonBriefing; observation: DungeonObservation }> = {
  briefing: {
    maxSteps: integer(0, stepLimit({ rows: MAX_SIDE, cols: MIN_SIDE })),
    ...SETTINGS,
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
};

const arrows: Rule<number> = {
  about: `the arrows that the player starts with where there are Otyughs, from 0 to ${grouped(MAX_FIRST_ARROWS)}`,
  standard: FIRST_ARROWS,
  parse: (text) => (/^\d+$/.test(text) && Number(text) <= MAX_FIRST_ARROWS ? Number(text) : undefined),
};

export const RULES = { arrows };
