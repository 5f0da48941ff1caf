import { HEADINGS, hasSide, sidesOf } from "../../../core/grid.js";
import { Random } from "../../../core/random.js";
import { type DungeonAgent, MOVES, shot } from "../dungeon.js";

/** Picks up what it finds, wanders, and now and then shoots where the smell is strong. */
export const random: DungeonAgent = (_briefing, seed) => {
  const luck = Random.from(seed);
  return {
    act({ exits, smell, quiver, arrows, diamonds }) {
      if (arrows + diamonds > 0) return "p";
      const heading = luck.pick(HEADINGS.filter((side) => hasSide(sidesOf(exits), side)));
      return smell === "pungent" && quiver > 0 && luck.chance(0.5) ? shot(heading, 1) : MOVES[heading];
    },
  };
};
