import { type Learning, MOST_VISITS, maskOf } from "../../core/contract/learning.js";
import { HEADINGS, hasSide, NOWHERE, opposite, SIDE_LETTERS, sidesOf } from "../../core/grid/grid.js";
import type { SpatialMemory } from "../../core/grid/spatial-memory.js";
import { type DungeonAction, type DungeonObservation, SMELLS, through } from "./dungeon.js";
import { headingOf } from "./rules.js";
import { SPACES } from "./spaces.js";
import type { DungeonTypes } from "./world.js";

/** A policy needs a fixed list of actions, and a longer shot is all but blind. */
const LONGEST_SHOT = 4;
const ACTIONS = SPACES.actions.list(LONGEST_SHOT) as DungeonAction[];

const aimedAlong = (word: string): number[] =>
  SIDE_LETTERS.map((_, exits) => maskOf(ACTIONS, (action) => action[0] === word && hasSide(exits, headingOf(action))));
const [MOVES_BY_EXITS, SHOTS_BY_EXITS] = ["m", "s"].map(aimedAlong);
const PICK = maskOf(ACTIONS, (action) => action === "p");

function maskFor({ exits, quiver, arrows, diamonds }: DungeonObservation): number {
  const sides = sidesOf(exits);
  return MOVES_BY_EXITS[sides] | (quiver > 0 ? SHOTS_BY_EXITS[sides] : 0) | (arrows + diamonds > 0 ? PICK : 0);
}

const WITHOUT_MEMORY = { observe: maskFor };

/** The four layers of passages are in the order of the headings. */
const [VISITS, PASSAGE, SMELL, GEMS, ARROW] = [0, 1, 5, 6, 7];

export const learning: Learning<DungeonTypes> = {
  actions: ACTIONS,
  outcomes: ["won", "eaten", "quit", "exhausted"],
  layers: { visits: MOST_VISITS, north: 1, east: 1, south: 1, west: 1, smell: SMELLS.length - 1, gems: 1, arrow: 1 },
  track({ rows, cols, wrap }, memory) {
    if (!memory) return WITHOUT_MEMORY;
    if (wrap) memory.wrap(rows, cols);
    let [lastRow, lastCol] = [-1, -1];
    return {
      observe(observation, action) {
        const { row, col } = observation;
        remember(memory, observation, row !== lastRow || col !== lastCol, action);
        [lastRow, lastCol] = [row, col];
        return maskFor(observation);
      },
    };
  },
  // All else that the mask rules out only spends the step already.
  substitute: (action) => (action === "q" ? "p" : action),
  graphOf: (map) => ({
    grid: map.grid,
    start: map.start,
    next: (cell, heading) => (cell === map.end ? NOWHERE : through(map, cell, heading)),
    contents: (cell) => map.treasure[cell] + 2 * map.arrows[cell] + 4 * map.otyughs[cell],
  }),
};

function remember(memory: SpatialMemory, sensed: DungeonObservation, arrived: boolean, action?: DungeonAction): void {
  if (arrived) {
    if (action) memory.move(headingOf(action));
    memory.set(VISITS, memory.get(VISITS) + 1);
    for (const heading of HEADINGS.filter((side) => hasSide(sidesOf(sensed.exits), side))) {
      memory.set(PASSAGE + heading, 1);
      memory.set(PASSAGE + opposite(heading), 1, heading);
    }
  }
  memory.set(SMELL, SMELLS.indexOf(sensed.smell));
  memory.set(GEMS, sensed.diamonds);
  memory.set(ARROW, sensed.arrows);
}
