import { type Fuzzing, shrinkInteger, shrinkLayer } from "../../core/contract/fuzzing.js";
import { type Crop, cropsOf } from "../../core/grid/crop.js";
import { type Cell, EAST, Grid, type Heading, hasSide, NOWHERE, opposite, SOUTH } from "../../core/grid/grid.js";
import { buildDungeon } from "./builder.js";
import { countMarked, type Dungeon, type DungeonSettings, isTunnel, MIN_SIDE, shareOf } from "./dungeon.js";
import type { DungeonGame } from "./game.js";

/** Few cuts of a dungeon keep the rules of building, so this many fresh ones are tried at each smaller size too. */
const REBUILDS = 6;

export const fuzzing: Fuzzing<Dungeon, DungeonGame> = {
  arbitrary(rng, size) {
    for (;;) {
      const [rows, cols] = [0, 1].map(() => rng.between(MIN_SIDE, Math.max(MIN_SIDE, size)));
      const settings = {
        rows,
        cols,
        interconnectivity: rng.pick([0, 1, rng.below((rows - 1) * (cols - 1))]),
        percent: rng.pick([0, 100, rng.below(100)]),
        wrap: rng.chance(0.5),
        otyughs: rng.pick([0, 1, rng.below(rows + cols)]),
      };
      const dungeon = built(settings, rng.below(2 ** 31));
      if (dungeon) return dungeon;
    }
  },

  *shrink(dungeon) {
    const { grid, exits, settings } = dungeon;
    for (const crop of cropsOf(grid, MIN_SIDE)) yield repaired(cropped(dungeon, crop));
    for (const side of shrinkInteger(Math.max(grid.rows, grid.cols), MIN_SIDE)) {
      const [rows, cols] = [Math.min(grid.rows, side), Math.min(grid.cols, side)];
      const scaled = (count: number): number => Math.ceil((count * rows * cols) / grid.size);
      const smaller = {
        rows,
        cols,
        interconnectivity: scaled(settings.interconnectivity),
        otyughs: scaled(settings.otyughs),
      };
      for (let seed = 0; seed < REBUILDS; seed++) {
        const rebuilt = built({ ...settings, ...smaller }, seed);
        if (rebuilt) yield rebuilt;
      }
    }
    if (grid.wraps) yield repaired({ ...dungeon, grid: new Grid(grid.rows, grid.cols, false) });
    for (const otyughs of shrinkLayer(dungeon.otyughs)) yield repaired({ ...dungeon, otyughs });
    for (const percent of shrinkInteger(settings.percent))
      yield repaired({ ...dungeon, settings: { ...settings, percent } });
    for (const [cell, sides] of exits.entries()) {
      for (const heading of [EAST, SOUTH])
        if (hasSide(sides, heading)) yield repaired({ ...dungeon, exits: exits.with(cell, sides - (1 << heading)) });
    }
  },

  faultOf({ outcome, map }) {
    if (outcome === "exhausted")
      return { kind: "exhausted", message: "It used up all its steps, and did not reach the end cave." };
    // Where there are Otyughs, a player with no arrows left may be right to give up.
    if (outcome !== "quit" || map.settings.otyughs > 0) return undefined;
    return { kind: "treasure-not-found", message: "It gave up a treasure hunt, which cannot be lost." };
  },
};

/** Undefined where the settings cannot work. */
function built(settings: DungeonSettings, seed: number): Dungeon | undefined {
  try {
    return buildDungeon(settings, seed);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function cropped(dungeon: Dungeon, { grid, layer, cell }: Crop): Dungeon {
  const [exits, treasure, arrows, otyughs] = [dungeon.exits, dungeon.treasure, dungeon.arrows, dungeon.otyughs].map(
    layer,
  );
  return { ...dungeon, grid, exits, treasure, arrows, otyughs, start: cell(dungeon.start), end: cell(dungeon.end) };
}

/** Makes the passages two-sided, and the settings and items agree, after a cut. The east and south sides decide. */
function repaired(dungeon: Dungeon): Dungeon {
  const { grid, settings } = dungeon;
  const exits = new Uint8Array(grid.size);
  const open = (cell: Cell, heading: Heading): void => {
    const beyond = grid.neighbour(cell, heading);
    if (!hasSide(dungeon.exits[cell], heading) || beyond === NOWHERE) return;
    exits[cell] |= 1 << heading;
    exits[beyond] |= 1 << opposite(heading);
  };
  for (const cell of exits.keys()) for (const heading of [EAST, SOUTH]) open(cell, heading);

  const places = [...exits.keys()];
  const caves = places.filter((cell) => !isTunnel(exits[cell]));
  const otyughs = countMarked(dungeon.otyughs);
  const share = (layer: Uint8Array, among: readonly Cell[], percent: number): Uint8Array => {
    const kept = new Uint8Array(grid.size);
    for (const cell of among.toSorted((a, b) => layer[b] - layer[a]).slice(0, shareOf(percent, among.length)))
      kept[cell] = 1;
    return kept;
  };
  return {
    ...dungeon,
    settings: { ...settings, rows: grid.rows, cols: grid.cols, wrap: grid.wraps, otyughs },
    exits,
    treasure: share(dungeon.treasure, caves, settings.percent),
    arrows: share(dungeon.arrows, places, otyughs > 0 ? settings.percent : 0),
  };
}
