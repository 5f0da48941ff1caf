import { type Cell, HEADINGS, type Heading } from "../../../core/grid/grid.js";
import type { VacuumAction, VacuumAgent } from "../house.js";
import { FloorPlan, UNVISITED } from "./floor-plan.js";

/**
 * Goes to the nearest cell that is dirty or unvisited, if it can clean there and still get home. Otherwise it goes
 * home and charges. It visits every cell that looks within reach, so it also finds every short cut that brings more in.
 */
export const baseline: VacuumAgent = ({ maxSteps, maxBattery }) => {
  const plan = new FloorPlan();
  let stepsLeft = maxSteps;
  /** The moves still to make, the next one last. */
  let route: Heading[] = [];

  function choose(battery: number): VacuumAction {
    const { here } = plan;
    // The steps that can be taken before the robot must be on the dock.
    const range = Math.min(battery, stepsLeft);
    if (here === plan.dock) {
      if (route.length === 0) route = routeToWork(plan, Math.min(maxBattery, stepsLeft));
      // Charging uses up steps, so it stops where the battery would outlast them.
      if (route.length > 0 && battery < Math.min(maxBattery, stepsLeft - 1)) return "s";
      // The robot can only be short of range here because the steps are running out.
      if (range < maxBattery) route = routeToWork(plan, range);
      if (route.length === 0) return "F";
    } else if (route.length === 0) {
      if (plan.cells[here] > 0 && range > plan.home[here]) return "s";
      route = routeToWork(plan, range);
    }
    return plan.move(route.pop() ?? HEADINGS.findIndex((heading) => plan.leadsHome(here, heading)));
  }

  return {
    act(observation) {
      plan.sense(observation);
      const action = choose(observation.battery);
      stepsLeft--;
      return action;
    },
  };
};

/** A breadth-first search for work that leaves range for one stay and the way home. Empty if there is none. */
function routeToWork({ here, cells, home, strides }: FloorPlan, range: number): Heading[] {
  const enteredBy = new Map<Cell, Heading>();
  let ring = [here];
  for (let moves = 1; ring.length > 0; moves++) {
    const nextRing: Cell[] = [];
    for (const cell of ring) {
      for (const heading of HEADINGS) {
        const next = cell + strides[heading];
        if (cells[next] < UNVISITED || next === here || enteredBy.has(next)) continue;
        if (moves + 1 + home[next] > range) continue;
        enteredBy.set(next, heading);
        if (cells[next] !== 0) return retrace(next, enteredBy, strides);
        nextRing.push(next);
      }
    }
    ring = nextRing;
  }
  return [];
}

function retrace(end: Cell, enteredBy: Map<Cell, Heading>, strides: readonly number[]): Heading[] {
  const route: Heading[] = [];
  for (let cell = end, heading = enteredBy.get(cell); heading !== undefined; heading = enteredBy.get(cell)) {
    route.push(heading);
    cell -= strides[heading];
  }
  return route;
}
