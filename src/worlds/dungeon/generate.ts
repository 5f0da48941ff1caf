import { fixedSettings, type GenerateOptions } from "../../core/contract/generation.js";
import { deriveSeed } from "../../core/grid/random.js";
import { buildDungeon } from "./builder.js";
import type { Dungeon, DungeonSettings } from "./dungeon.js";
import { generateDungeon, hasSafeWin } from "./generator.js";
import { generateHardDungeon } from "./hard-dungeons.js";
import { SETTINGS } from "./spaces.js";

/** The places that may be drawn in search of a dungeon with a safe win, which fixed settings may not allow. */
const PLACES_TO_DRAW = 20_000;

/** An ordinary or a hard dungeon, with any settings fixed. The others are those of the family at that size. */
export function generate(options: GenerateOptions): Dungeon {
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
