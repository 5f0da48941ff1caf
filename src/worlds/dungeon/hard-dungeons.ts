import type { GenerateOptions } from "../../core/contract/generation.js";
import { checkedSize, oneOf } from "../../core/contract/generation.js";
import { Random } from "../../core/grid/random.js";
import { buildDungeon, mostInterconnectivity } from "./builder.js";
import { type Dungeon, type DungeonSettings, MAX_PLACES, MIN_SIDE, shareOf } from "./dungeon.js";

// Dungeons like those that courses test with. Unlike the generator's, they need not have a safe win.

const USUAL_SIDES = [MIN_SIDE, 12] as const;

/** What a family changes in an ordinary dungeon's settings. */
type Variation = (ordinary: DungeonSettings) => Partial<DungeonSettings>;

const percentOfPlaces = (percent: number, { rows, cols }: DungeonSettings): number => shareOf(percent, rows * cols);

const FAMILIES = {
  /** Few arrows. */
  scarce: () => ({ percent: 4 }),
  /** No arrows but the first, and no gems. */
  barren: () => ({ percent: 0 }),
  /** An Otyugh in about half of the caves. */
  infested: (ordinary) => ({ otyughs: percentOfPlaces(28, ordinary) }),
  /** No loops, so no way round an Otyugh. */
  tree: () => ({ interconnectivity: 0 }),
  /** Every passage that can be, so that smells come from all sides and a long shot comes back. */
  open: (ordinary) => ({ wrap: true, interconnectivity: mostInterconnectivity({ ...ordinary, wrap: true }) }),
  /** The fewest rows, with wrap: two moves north and two moves south reach the same place. */
  narrow: (ordinary) => {
    const narrow = { ...ordinary, rows: MIN_SIDE, wrap: true };
    return { ...narrow, interconnectivity: percentOfPlaces(30, narrow), otyughs: percentOfPlaces(12, narrow) };
  },
  /** A treasure hunt with gems in every cave, and no loops. */
  hoard: () => ({ otyughs: 0, percent: 100, interconnectivity: 0 }),
} satisfies Record<string, Variation>;

export const HARD_FAMILIES = Object.keys(FAMILIES) as readonly (keyof typeof FAMILIES)[];

export function generateHardDungeon({ seed, family, size, format = "dungeon" }: GenerateOptions): Dungeon {
  oneOf("dungeon format", format, ["dungeon"]);
  const name = oneOf("hard dungeon family", family ?? Random.from(seed, "family").pick(HARD_FAMILIES), HARD_FAMILIES);
  const rng = Random.from(seed, name);
  const side = (): number =>
    size === undefined ? rng.between(...USUAL_SIDES) : checkedSize(size, MIN_SIDE, MAX_PLACES);
  const [rows, cols] = [side(), side()];
  const some = shareOf(12, rows * cols);
  const ordinary = { rows, cols, interconnectivity: some, percent: 10, wrap: rng.chance(0.5), otyughs: some };
  return buildDungeon({ ...ordinary, ...FAMILIES[name](ordinary) }, seed);
}
