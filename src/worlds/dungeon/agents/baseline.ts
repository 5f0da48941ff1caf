import type { Agent, Remark } from "../../../core/contract/agent.js";
import { type Cell, type Heading, NOWHERE } from "../../../core/grid/grid.js";
import {
  type DungeonAction,
  type DungeonAgent,
  type DungeonBriefing,
  type DungeonObservation,
  MOVES,
  shot,
} from "../dungeon.js";
import { placesWithin } from "../smell.js";
import { Chart, SAFE_MOVES } from "./chart.js";

/** Takes every step that the smell proves safe. When none is left, it shoots into the nearest doorway and enters. */
class Baseline implements Agent<DungeonObservation, DungeonAction> {
  private readonly chart: Chart;
  /** Safe places that have something to tell: new ones, and those whose smell a kill may have changed. */
  private readonly goals = new Set<Cell>();
  /** Visited caves where a wounded Otyugh let the player by. */
  private readonly wounded = new Set<Cell>();
  /** The moves still to make, the last first. */
  private route: Heading[] = [];
  /** The place into which the last arrow flew. */
  private target: Cell = NOWHERE;

  constructor(briefing: DungeonBriefing) {
    this.chart = new Chart(briefing);
  }

  act(observation: DungeonObservation, remark?: Remark): DungeonAction {
    const { chart, goals, route } = this;
    this.learn(observation);
    if (observation.arrows + observation.diamonds > 0) return "p";
    if (route.length === 0) {
      this.route = chart.routeTo(goals.size > 0 ? (place) => goals.has(place) : (place) => !chart.visited[place]);
    }
    const heading = this.route[this.route.length - 1];
    const ahead = chart.grid.neighbour(chart.here, heading);
    if (this.wounded.has(ahead) || !(chart.visited[ahead] || goals.has(ahead))) {
      if (observation.quiver > 0) {
        remark?.("The next step is not proved safe, so an arrow goes first.");
        this.target = ahead;
        return shot(heading, 1);
      }
      remark?.("The next step is not proved safe, and no arrow is left.");
    }
    this.route.pop();
    return MOVES[heading];
  }

  private learn(observation: DungeonObservation): void {
    const { chart, goals } = this;
    chart.record(observation);
    for (const place of placesWithin(chart, chart.here, SAFE_MOVES[observation.smell])) {
      if (!chart.visited[place]) goals.add(place);
    }
    if (observation.event === "escaped") this.wounded.add(chart.here);
    if (observation.event === "miss" || observation.event === "killed") {
      // The place ahead is a tunnel or an empty cave.
      goals.add(this.target);
      this.wounded.delete(this.target);
    }
    if (observation.event === "killed") {
      for (const place of placesWithin(chart, this.target, 2))
        if (chart.visited[place] && !this.wounded.has(place)) goals.add(place);
    }
    goals.delete(chart.here);
  }
}

export const baseline: DungeonAgent = (briefing) => new Baseline(briefing);
