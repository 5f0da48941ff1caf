import { type Learning, MOST_VISITS, maskOf, type Tracker } from "../../core/contract/learning.js";
import { COL_STEP, HEADINGS, hasSide, ROW_STEP, type Sides, sidesOf } from "../../core/grid/grid.js";
import type { SpatialMemory } from "../../core/grid/spatial-memory.js";
import { headingOf } from "./game.js";
import { ACTIONS, floorBeside, MOST_DIRT, type VacuumAction, type VacuumObservation } from "./house.js";
import type { VacuumTypes } from "./world.js";

const [VISITS, WALL, DIRT, DOCK, DISTANCE] = [0, 1, 2, 3, 4];
const [STAY, FINISH] = ["s", "F"].map((word) => maskOf(ACTIONS, (action) => action === word));
/** The moves come first, in the order of the headings, so a set of sides is a mask of moves. */
const MOVES = maskOf(ACTIONS, () => true) & ~STAY & ~FINISH;

export const learning: Learning<VacuumTypes> = {
  actions: ACTIONS,
  outcomes: ["finished", "working", "dead"],
  layers: { visits: MOST_VISITS, wall: 1, dirt: MOST_DIRT, dock: 1, distance: 255 },
  track: (_briefing, memory) => new VacuumTracker(memory),
  substitute: () => "s",
  graphOf: (house) => ({
    grid: house.grid,
    start: house.dock,
    next: (cell, heading) => floorBeside(house, cell, heading),
    contents: (cell) => house.dirt[cell],
  }),
};

class VacuumTracker implements Tracker<VacuumObservation, VacuumAction> {
  private row = 0;
  private col = 0;
  private battery = 0;

  constructor(private readonly memory?: SpatialMemory) {}

  observe({ walls, dirt, battery }: VacuumObservation, action?: VacuumAction): number {
    const { memory } = this;
    // A move that was not made costs no battery.
    const moved = action !== undefined && action !== "s" && battery < this.battery;
    this.battery = battery;
    if (moved) {
      const heading = headingOf(action);
      this.row += ROW_STEP[heading];
      this.col += COL_STEP[heading];
      memory?.move(heading);
    }
    const walled = sidesOf(walls);
    const docked = this.row === 0 && this.col === 0;
    if (memory && (moved || action === undefined)) arrive(memory, walled, docked);
    memory?.set(DIRT, dirt);
    return (battery > 0 ? MOVES & ~walled : 0) | STAY | (docked ? FINISH : 0);
  }
}

function arrive(memory: SpatialMemory, walled: Sides, docked: boolean): void {
  memory.set(VISITS, memory.get(VISITS) + 1);
  if (docked) memory.set(DOCK, 1);
  // Each arrival relaxes the known distances to the dock, here and beside here, so going downhill always leads home.
  let distance = memory.get(DISTANCE);
  for (const heading of HEADINGS) distance = Math.min(distance, (memory.get(DISTANCE, heading) || distance) + 1);
  memory.set(DISTANCE, distance);
  for (const heading of HEADINGS) {
    const known = memory.get(DISTANCE, heading) || Number.POSITIVE_INFINITY;
    if (hasSide(walled, heading)) memory.set(WALL, 1, heading);
    else if (!memory.get(DOCK, heading)) memory.set(DISTANCE, Math.min(known, distance + 1), heading);
  }
}
