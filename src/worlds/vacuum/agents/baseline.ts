import type { Cell } from "../../../core/grid.js";
import type { VacuumAction, VacuumAgent } from "../house.js";
import { DOCK, FloorPlan } from "./floor-plan.js";

/**
 * Goes to the nearest cell that is dirty or unvisited, if it can clean there and still get home. Otherwise it goes
 * home and charges. It visits every cell that looks within reach, so it also finds every short cut that brings more in.
 */
export const baseline: VacuumAgent = ({ maxSteps, maxBattery }) => {
  const plan = new FloorPlan();
  let stepsLeft = maxSteps;
  /** The cells still to walk through, the next one last. */
  let route: Cell[] = [];

  function choose(battery: number): VacuumAction {
    const { here } = plan;
    // The steps that can be taken before the robot must be on the dock.
    const range = Math.min(battery, stepsLeft);
    if (here === DOCK) {
      if (route.length === 0) route = routeToWork(plan, Math.min(maxBattery, stepsLeft));
      // Charging uses up steps, so it stops where the battery would outlast them.
      if (route.length > 0 && battery < Math.min(maxBattery, stepsLeft - 1)) return "s";
      // The robot can only be short of range here because the steps are running out.
      if (range < maxBattery) route = routeToWork(plan, range);
      if (route.length === 0) return "F";
    } else if (route.length === 0) {
      if (plan.dirt[here] > 0 && range > plan.home[here]) return "s";
      route = routeToWork(plan, range);
    }
    return plan.moveTo(route.pop() ?? plan.homeward(here));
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
function routeToWork({ here, beside, dirt, home }: FloorPlan, range: number): Cell[] {
  const cameFrom = new Map<Cell, Cell>([[here, here]]);
  let ring = [here];
  for (let moves = 1; ring.length > 0; moves++) {
    const nextRing: Cell[] = [];
    for (const cell of ring) {
      for (let heading = 0; heading < 4; heading++) {
        const next = beside[4 * cell + heading];
        if (next < 0 || cameFrom.has(next) || moves + 1 + home[next] > range) continue;
        cameFrom.set(next, cell);
        if (dirt[next] !== 0) return retrace(cameFrom, next, here);
        nextRing.push(next);
      }
    }
    ring = nextRing;
  }
  return [];
}

function retrace(cameFrom: Map<Cell, Cell>, end: Cell, start: Cell): Cell[] {
  const route: Cell[] = [];
  for (let cell = end; cell !== start; cell = cameFrom.get(cell) ?? start) route.push(cell);
  return route;
}
