import { checkedSize, oneOf } from "../../core/generate-options.js";
import type { GenerateOptions } from "../../core/world.js";
import { buildDungeon } from "./builder.js";
import { type Dungeon, MAX_PLACES, MIN_SIDE } from "./dungeon.js";

export const FAMILIES = ["classic"] as const;

export function generateDungeon({ seed, family = "classic", size = 6 }: GenerateOptions): Dungeon {
  oneOf("dungeon family", family, FAMILIES);
  const side = checkedSize(size, MIN_SIDE, MAX_PLACES);
  return buildDungeon({ rows: side, cols: side, interconnectivity: side, percent: 30, wrap: false, otyughs: 2 }, seed);
}
