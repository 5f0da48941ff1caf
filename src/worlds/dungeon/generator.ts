import type { GenerateOptions } from "../../core/contract/generation.js";
import { checkedSize, oneOf } from "../../core/contract/generation.js";
import { type Cell, NOWHERE } from "../../core/grid/grid.js";
import { deriveSeed, Random } from "../../core/grid/random.js";
import { buildDungeon } from "./builder.js";
import { type Dungeon, FIRST_ARROWS, FULL_HEALTH, MAX_PLACES, MIN_SIDE, through } from "./dungeon.js";
import { PassageSearch } from "./passage-search.js";

/** `loops` and `otyughs` are for each place. */
const PRESETS = {
  classic: { loops: 0.12, percent: 25, wrap: false, otyughs: 0.09 },
  wrapping: { loops: 0.2, percent: 20, wrap: true, otyughs: 0.12 },
  sparse: { loops: 0.1, percent: 7, wrap: false, otyughs: 0.08 },
  crowded: { loops: 0.12, percent: 20, wrap: false, otyughs: 0.18 },
  hunt: { loops: 0.12, percent: 30, wrap: false, otyughs: 0 },
} as const;

export const FAMILIES = Object.keys(PRESETS) as readonly (keyof typeof PRESETS)[];
/** A treasure hunt cannot be lost, so it is made only on request. */
const DEFAULT_FAMILIES = FAMILIES.filter((family) => family !== "hunt");
const DEFAULT_SIDES = [5, 12] as const;
/** Past this side, Otyughs grow with the side and not the area, or a long way would need more arrows than lie by it. */
const THINNING_SIDE = 12;

export function generateDungeon({ seed, family, size, format = "dungeon" }: GenerateOptions): Dungeon {
  oneOf("dungeon format", format, ["dungeon"]);
  const name = family ?? Random.from(seed, "family").pick(DEFAULT_FAMILIES);
  const { loops, percent, wrap, otyughs } = PRESETS[oneOf("dungeon family", name, FAMILIES)];
  const rng = Random.from(seed, "shape");
  const side = (): number =>
    size === undefined ? rng.between(...DEFAULT_SIDES) : checkedSize(size, MIN_SIDE, MAX_PLACES);
  const rows = side();
  const cols = side();
  const places = rows * cols;
  const settings = {
    rows,
    cols,
    interconnectivity: Math.round(loops * places),
    percent,
    wrap,
    otyughs: Math.ceil(otyughs * Math.min(places, THINNING_SIDE * Math.sqrt(places))),
  };
  for (let draw = 0; ; draw++) {
    const dungeon = buildDungeon(settings, deriveSeed(seed, draw));
    if (hasSafeWin(dungeon)) return dungeon;
  }
}

/**
 * Whether a player who saw the whole map would win with no risk in this way: take the route with the fewest Otyughs,
 * and before killing each of them, gather every arrow in reach.
 */
export function hasSafeWin(dungeon: Dungeon): boolean {
  const { grid, arrows, otyughs, start, end } = dungeon;
  const onward = routesToEnd(dungeon);
  const gathered = new Uint8Array(grid.size);
  const search = new PassageSearch(dungeon);
  const isFresh = (place: Cell): boolean => !gathered[place] && !otyughs[place];
  let quiver = FIRST_ARROWS;
  for (let stop = start; ; stop = onward[stop]) {
    quiver -= FULL_HEALTH * otyughs[stop];
    if (quiver < 0) return false;
    if (stop === end) return true;
    if (gathered[stop]) continue;
    for (const place of search.reachable(stop, isFresh)) {
      if (place !== stop && !isFresh(place)) continue;
      gathered[place] = 1;
      quiver += arrows[place];
    }
  }
}

/** For each place, the next one on a route to the end that meets the fewest Otyughs, by 0-1 breadth-first search. */
function routesToEnd(dungeon: Dungeon): Int32Array {
  const onward = new Int32Array(dungeon.grid.size).fill(NOWHERE);
  onward[dungeon.end] = dungeon.end;
  // Each ring lies behind one Otyugh more than the last.
  for (let ring = [dungeon.end]; ring.length > 0; ) {
    const lairs: Cell[] = [];
    for (const place of ring) {
      for (let heading = 0; heading < 4; heading++) {
        const next = through(dungeon, place, heading);
        if (next === NOWHERE || onward[next] !== NOWHERE) continue;
        onward[next] = place;
        (dungeon.otyughs[next] ? lairs : ring).push(next);
      }
    }
    ring = lairs;
  }
  return onward;
}
