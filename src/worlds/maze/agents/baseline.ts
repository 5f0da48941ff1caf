import type { Agent, Remark } from "../../../core/contract/agent.js";
import { COL_STEP, HEADINGS, type Heading, NORTH, opposite, ROW_STEP } from "../../../core/grid/grid.js";
import { type MazeAction, type MazeAgent, type MazeObservation, MOVES } from "../maze.js";
import { Chart, PASSAGE, type Place, UNKNOWN, WALL } from "./chart.js";
import { describeWrap, NO_WRAP, narrowed, type Position } from "./wrap.js";

/**
 * Always tries the nearest place that it knows nothing of. Now and then it leaves a bookmark: meeting one
 * at another position than it was left at shows how the maze wraps, and the chart is folded to match.
 */
class Baseline implements Agent<MazeObservation, MazeAction> {
  private chart = new Chart(NO_WRAP);
  private position: Position = { row: 0, col: 0 };
  /** The move just made, if the last action was one. */
  private moved: Heading | undefined;
  /** The moves still to make, the next one last. */
  private route: Heading[] = [];
  /** Where each bookmark was left, in the order of their numbers. */
  private readonly bookmarks: Position[] = [];
  private foundSinceBookmark = 0;
  private exhausted = false;

  constructor() {
    this.chart.mark(this.chart.at(0, 0), PASSAGE);
  }

  act({ wall, bookmark }: MazeObservation, remark?: Remark): MazeAction {
    if (this.exhausted) return MOVES[NORTH];
    if (this.moved !== undefined) this.chartMove(this.moved, wall);
    if (bookmark > 0) this.learnWrap(this.bookmarks[bookmark - 1], remark);

    // The gaps grow, so bookmarks cost ever less; but they never stop, so no wrap can stay hidden.
    if (this.foundSinceBookmark >= this.bookmarks.length) {
      this.bookmarks.push(this.position);
      this.foundSinceBookmark = 0;
      this.moved = undefined;
      return "B";
    }

    if (this.route.length === 0) this.route = routeToUnknown(this.chart, this.position);
    this.moved = this.route.pop();
    if (this.moved !== undefined) return MOVES[this.moved];
    remark?.("There is nowhere left to look.");
    this.exhausted = true;
    return MOVES[NORTH];
  }

  private chartMove(heading: Heading, wall: boolean): void {
    const ahead = { row: this.position.row + ROW_STEP[heading], col: this.position.col + COL_STEP[heading] };
    const place = this.chart.at(ahead.row, ahead.col);
    if (!wall && this.chart.terrain[place] === UNKNOWN) this.foundSinceBookmark++;
    this.chart.mark(place, wall ? WALL : PASSAGE);
    if (!wall) this.position = ahead;
  }

  private learnWrap(leftAt: Position, remark?: Remark): void {
    const wrap = narrowed(this.chart.wrap, this.position, leftAt);
    if (wrap === this.chart.wrap) return;
    remark?.(`The maze repeats ${describeWrap(wrap)}.`);
    this.chart = this.chart.folded(wrap);
    this.route = [];
  }
}

/** A breadth-first search through known passages. The route is empty where nothing unknown can be reached. */
function routeToUnknown(chart: Chart, { row, col }: Position): Heading[] {
  const start = chart.at(row, col);
  // A Map is walked in the order in which it was filled, so it is the queue as well.
  const enteredBy = new Map<Place, Heading>().set(start, NORTH);
  for (const place of enteredBy.keys()) {
    for (const heading of HEADINGS) {
      const next = chart.neighbour(place, heading);
      if (chart.terrain[next] === WALL || enteredBy.has(next)) continue;
      enteredBy.set(next, heading);
      if (chart.terrain[next] === PASSAGE) continue;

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
