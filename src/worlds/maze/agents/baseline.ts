import type { Agent, Remark } from "../../../core/contract/agent.js";
import { HEADINGS, type Heading, NORTH, opposite } from "../../../core/grid/grid.js";
import { type MazeAction, type MazeAgent, type MazeObservation, MOVES } from "../maze.js";
import { BOOKMARKED, Chart, PASSAGE, type Place, terrainOf, UNKNOWN, WALL } from "./chart.js";
import { contradiction, Odometry } from "./odometry.js";
import { describeWrap, NO_WRAP, type Position, type Wrap } from "./wrap.js";

/**
 * Always tries the nearest place that it knows nothing of. Now and then it leaves a bookmark: meeting one
 * at another position than it was left at shows how the maze wraps, and the chart is folded to match.
 */
class Baseline implements Agent<MazeObservation, MazeAction> {
  private readonly odometry = new Odometry();
  private chart = new Chart(NO_WRAP);
  /** The moves still to make, the next one last. */
  private route: Heading[] = [];
  private foundSinceBookmark = 0;
  private exhausted = false;

  constructor() {
    this.chart.mark(this.chart.at(0, 0), PASSAGE);
  }

  act(observation: MazeObservation, remark?: Remark): MazeAction {
    this.observe(observation, remark);
    this.odometry.action = this.choose(remark);
    return this.odometry.action;
  }

  overrule(action: MazeAction): void {
    if (this.odometry.overrule(action)) this.route = [];
  }

  private observe(observation: MazeObservation, remark?: Remark): void {
    const { odometry, chart } = this;
    const heading = odometry.update(observation);
    const here = chart.at(odometry.row, odometry.col);
    if (odometry.action === "B") {
      chart.mark(here, BOOKMARKED);
      this.foundSinceBookmark = 0;
    }
    if (heading === undefined) return;

    const place = observation.wall ? chart.neighbour(here, heading) : here;
    if (!observation.wall && chart.terrain[place] === UNKNOWN) this.foundSinceBookmark++;
    if (odometry.wrap !== chart.wrap) {
      remark?.(`The maze repeats ${describeWrap(odometry.wrap)}.`);
      this.chart = folded(chart, odometry.wrap);
      this.route = [];
    }
    const met = terrainOf(observation);
    const same = this.chart === chart ? place : this.chart.at(odometry.row, odometry.col);
    if (this.chart.terrain[same] === UNKNOWN) this.chart.mark(same, met);
    else if (this.chart.terrain[same] !== met) throw contradiction();
  }

  private choose(remark?: Remark): MazeAction {
    if (this.exhausted) return MOVES[NORTH];
    // The gaps grow, so bookmarks cost ever less; but they never stop, so no wrap can stay hidden.
    if (this.foundSinceBookmark >= this.odometry.bookmarks.length) return "B";

    if (this.route.length === 0) this.route = routeToFrontier(this.chart, this.odometry);
    const heading = this.route.pop();
    if (heading !== undefined) return MOVES[heading];
    remark?.("There is nowhere left to look.");
    this.exhausted = true;
    return MOVES[NORTH];
  }
}

/** The same terrain under a tighter wrap, where positions that are one cell fall together. */
function folded(chart: Chart, wrap: Wrap): Chart {
  const tighter = new Chart(wrap);
  for (let place = 0; place < chart.size; place++) {
    const terrain = chart.terrain[place];
    if (terrain === UNKNOWN) continue;
    const same = tighter.at(chart.row(place), chart.col(place));
    const before = tighter.terrain[same];
    if (before !== UNKNOWN && (before === WALL) !== (terrain === WALL)) throw contradiction();
    if (before !== BOOKMARKED) tighter.mark(same, terrain);
  }
  return tighter;
}

/** A breadth-first search through known passages. The route is empty where nothing unknown can be reached. */
function routeToFrontier(chart: Chart, { row, col }: Position): Heading[] {
  const start = chart.at(row, col);
  // A Map is walked in the order in which it was filled, so it is the queue as well.
  const enteredBy = new Map<Place, Heading>().set(start, NORTH);
  for (const place of enteredBy.keys()) {
    for (const heading of HEADINGS) {
      const next = chart.neighbour(place, heading);
      if (chart.terrain[next] === WALL || enteredBy.has(next)) continue;
      enteredBy.set(next, heading);
      if (chart.terrain[next] !== UNKNOWN) continue;

      const route: Heading[] = [];
      for (let at = next; at !== start; ) {
        const move = enteredBy.get(at) as Heading;
        route.push(move);
        at = chart.neighbour(at, opposite(move));
      }
      return route;
    }
  }
  return [];
}

export const baseline: MazeAgent = () => new Baseline();
