import type { Remark } from "../../../core/contract/agent.js";
import { overrulable, type Strategy } from "../../../core/contract/agent.js";
import { type Cell, type Heading, NOWHERE } from "../../../core/grid/grid.js";
import {
  type DungeonAction,
  type DungeonAgent,
  type DungeonBriefing,
  type DungeonObservation,
  MOVES,
  shot,
  through,
} from "../dungeon.js";
import { distanceOf, headingOf, placesWithin } from "../rules.js";
import { SPACES } from "../spaces.js";
import { Chart, SAFE_MOVES } from "./chart.js";

/** Takes every step that the smell proves safe. When none is left, it shoots into the nearest doorway and enters. */
class Baseline implements Strategy<DungeonObservation, DungeonAction> {
  private readonly chart: Chart;
  /** Safe places that have something to tell: new ones, and those whose smell a kill may have changed. */
  private readonly goals = new Set<Cell>();
  /** Visited caves where a wounded Otyugh let the player by. */
  private readonly wounded = new Set<Cell>();
  /** The moves still to make, the last first. */
  private route: Heading[] = [];

  constructor(briefing: DungeonBriefing) {
    this.chart = new Chart(briefing);
  }

  observe(observation: DungeonObservation, action?: DungeonAction): void {
    const { chart, goals, route, wounded } = this;
    const { event, smell } = observation;
    chart.record(observation, action);
    for (const place of placesWithin(chart, chart.here, SAFE_MOVES[smell])) {
      if (!chart.visited[place]) goals.add(place);
    }
    if (event === "escaped") wounded.add(chart.here);
    if (event === "moved") wounded.delete(chart.here);
    if (event === "moved" || event === "escaped") {
      if (action === MOVES[route[route.length - 1]]) route.pop();
      else route.length = 0;
    }
    if (action && (event === "miss" || event === "killed") && distanceOf(action) === 1) {
      const ahead = through(chart, chart.here, headingOf(action));
      if (ahead !== NOWHERE) this.clear(ahead, event === "killed");
    }
    goals.delete(chart.here);
  }

  choose(remark?: Remark): DungeonAction {
    const { chart, goals } = this;
    if (chart.itemsHere) return "p";
    if (this.route.length === 0) {
      this.route = chart.routeTo(goals.size > 0 ? (place) => goals.has(place) : (place) => !chart.visited[place]);
    }
    // Every place has been visited, so the game is over.
    if (this.route.length === 0) return "q";
    const heading = this.route[this.route.length - 1];
    const ahead = chart.grid.neighbour(chart.here, heading);
    if (this.wounded.has(ahead) || !(chart.visited[ahead] || goals.has(ahead))) {
      if (chart.quiver > 0) {
        remark?.("The next step is not proved safe, so an arrow goes first.");
        return shot(heading, 1);
      }
      remark?.("The next step is not proved safe, and no arrow is left.");
    }
    return MOVES[heading];
  }

  /** An arrow has shown the place ahead to be a tunnel or an empty cave. */
  private clear(ahead: Cell, killed: boolean): void {
    const { chart, goals, wounded } = this;
    goals.add(ahead);
    wounded.delete(ahead);
    if (!killed) return;
    for (const place of placesWithin(chart, ahead, 2))
      if (chart.visited[place] && !wounded.has(place)) goals.add(place);
  }
}

export const baseline: DungeonAgent = (briefing) => overrulable(new Baseline(briefing), SPACES.actions);
