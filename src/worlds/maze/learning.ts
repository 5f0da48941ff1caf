import { type Learning, MOST_VISITS, maskOf } from "../../core/contract/learning.js";
import { NOWHERE } from "../../core/grid/grid.js";
import type { SpatialMemory } from "../../core/grid/spatial-memory.js";
import { headingOf } from "./game.js";
import { ACTIONS, type MazeAction, type MazeObservation } from "./maze.js";
import type { MazeTypes } from "./world.js";

const [VISITS, WALL, BOOKMARK] = [0, 1, 2];
const EVERY_ACTION = maskOf(ACTIONS, () => true);
const WITHOUT_MEMORY = { observe: () => EVERY_ACTION };

export const learning: Learning<MazeTypes> = {
  actions: ACTIONS,
  outcomes: ["solved", "unsolved"],
  layers: { visits: MOST_VISITS, wall: 1, bookmark: 1 },
  track(_briefing, memory) {
    if (!memory) return WITHOUT_MEMORY;
    return {
      observe(observation, action) {
        remember(memory, observation, action);
        return EVERY_ACTION;
      },
    };
  },
  substitute: (action) => action,
  graphOf: ({ grid, walls, start, treasure }) => ({
    grid,
    start,
    next(cell, heading) {
      const beside = grid.neighbour(cell, heading);
      return cell === treasure || walls[beside] ? NOWHERE : beside;
    },
    contents: (cell) => Number(cell === treasure),
  }),
};

/** By dead reckoning. The player is not told the maze's size, so its memory does not wrap. */
function remember(memory: SpatialMemory, { wall, bookmark }: MazeObservation, action: MazeAction | undefined): void {
  if (action === "B") memory.set(BOOKMARK, 1);
  else if (action && wall) memory.set(WALL, 1, headingOf(action));
  else {
    if (action) memory.move(headingOf(action));
    memory.set(VISITS, memory.get(VISITS) + 1);
    if (bookmark > 0) memory.set(BOOKMARK, 1);
  }
}
