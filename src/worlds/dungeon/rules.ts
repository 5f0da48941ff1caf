import type { Rule } from "../../core/contract/rules.js";
import { grouped } from "../../core/text/text.js";
import { FIRST_ARROWS } from "./dungeon.js";

export const MAX_FIRST_ARROWS = 1_000_000;

const arrows: Rule<number> = {
  about: `the arrows that the player starts with where there are Otyughs, from 0 to ${grouped(MAX_FIRST_ARROWS)}`,
  standard: FIRST_ARROWS,
  parse: (text) => (/^\d+$/.test(text) && Number(text) <= MAX_FIRST_ARROWS ? Number(text) : undefined),
};

export const RULES = { arrows };
