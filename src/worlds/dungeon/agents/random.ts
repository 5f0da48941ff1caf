import { HEADINGS, hasSide, sidesOf } from "../../../core/grid/grid.js";
import { Random } from "../../../core/grid/random.js";
import { type DungeonAgent, MOVES, shot } from "../dungeon.js";

/** Picks up what it finds, wanders, and now and then shoots where the smell is strong. */
export const random: DungeonAgent = (_briefing, seed) => {
  const rng = Random.from(seed);
  return {
    act({ exits, smell, quiver, arrows, diamonds }) {
      if (arrows + diamonds > 0) return "p";
      const heading = rng.pick(HEADINGS.filter((side) => hasSide(sidesOf(exits), side)));
      return smell === "pungent" && quiver > 0 && rng.chance(0.5) ? shot(heading, 1) : MOVES[heading];
    },
  };
};
