import { overrulable } from "../../../core/contract/agent.js";
import { NOWHERE } from "../../../core/grid/grid.js";
import { ACTION_SPACE, MOVES, type VacuumAction, type VacuumAgent } from "../house.js";
import { Robot } from "./robot.js";
import { type Route, Search } from "./search.js";

/**
 * Goes to the nearest cell that is dirty or unvisited, if it can clean there and still get home. Otherwise it goes
 * home and charges. It visits every cell that looks within reach, so it also finds every short cut that brings more in.
 */
export const baseline: VacuumAgent = (briefing) => {
  const robot = new Robot(briefing);
  const { plan, maxBattery, chargeRate } = robot;
  const search = new Search(plan);
  let route: Route = [];
  let answer: VacuumAction | undefined;

  /** To work that leaves range for one stay and the way home. Empty if there is none. */
  function routeToWork(range: number): Route {
    search.start(range - 1);
    for (let cell = search.next(); cell !== NOWHERE; cell = search.next()) {
      if (plan.cells[cell] !== 0) return search.routeTo(cell);
      search.expand(cell);
    }
    return [];
  }

  function choose(): VacuumAction {
    const { range } = robot;
    if (robot.docked) {
      if (route.length === 0 && chargeRate > 0) route = routeToWork(Math.min(maxBattery, robot.stepsLeft));
      if (route.length > 0 && robot.gainsByCharging) return "s";
      // The route may have counted on more range than charging could give.
      if (range < maxBattery || route.length === 0) route = routeToWork(range);
      if (route.length === 0) return "F";
    } else if (route.length === 0) {
      if (plan.cells[plan.here] > 0 && range > plan.home[plan.here]) return "s";
      route = routeToWork(range);
    }
    return MOVES[route.pop() ?? robot.headingHome()];
  }

  return overrulable(
    {
      observe(observation, action) {
        robot.observe(observation, action);
        if (action !== answer) route = [];
      },
      choose() {
        answer = choose();
        return answer;
      },
    },
    ACTION_SPACE,
  );
};
