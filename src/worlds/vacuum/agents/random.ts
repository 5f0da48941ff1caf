import { Random } from "../../../core/grid/random.js";
import { MOVES, type VacuumAgent } from "../house.js";

/** Cleans what it stands on and otherwise wanders, with no thought for getting home. */
export const random: VacuumAgent = (_briefing, seed) => {
  const rng = Random.from(seed);
  return {
    act({ walls, dirt, battery }) {
      const open = MOVES.filter((move) => !walls.includes(move));
      if (battery === 0 || open.length === 0) return "F";
      return dirt > 0 ? "s" : rng.pick(open);
    },
  };
};
