import { overrulable, type Remark, type Strategy } from "../../../core/contract/agent.js";
import { type Cell, HEADINGS, type Heading, NORTH, opposite } from "../../../core/grid/grid.js";
import { type MazeAction, type MazeAgent, type MazeObservation, MOVES, SPACES } from "../maze.js";
import { BOOKMARKED, OccupancyGrid, PASSAGE, terrainOf, UNKNOWN, WALL } from "./occupancy-grid.js";
import { contradiction, Odometry } from "./odometry.js";
import { describeWrap, NO_WRAP, type Position, type Wrap } from "./wrap.js";

/**
 * Nearest-frontier exploration: always tries the nearest unknown cell. Now and then it leaves a bookmark: meeting one
 * at another position than it was left at shows how the maze wraps, and the map is folded to match.
 */
class Baseline implements Strategy<MazeObservation, MazeAction> {
  private readonly odometry = new Odometry();
  private map = new OccupancyGrid(NO_WRAP);
  /** The moves still to make, the next one last. */
  private route: Heading[] = [];
  private chosen: MazeAction | undefined = undefined;
  private remarkedWrap = NO_WRAP;
  private foundSinceBookmark = 0;
  private exhausted = false;

  constructor() {
    this.map.mark(this.map.at(0, 0), PASSAGE);
  }

  observe(observation: MazeObservation, action?: MazeAction): void {
    if (action !== this.chosen) this.route = [];
    const { odometry, map } = this;
    const heading = odometry.update(observation, action);
    const here = map.at(odometry.row, odometry.col);
    if (action === "B") {
      map.mark(here, BOOKMARKED);
      this.foundSinceBookmark = 0;
    }
    if (heading === undefined) return;

    const cell = observation.wall ? map.neighbour(here, heading) : here;
    if (!observation.wall && map.terrain[cell] === UNKNOWN) this.foundSinceBookmark++;
    if (odometry.wrap !== map.wrap) {
      this.map = folded(map, odometry.wrap);
      this.route = [];
    }
    const met = terrainOf(observation);
    const same = this.map === map ? cell : this.map.at(odometry.row, odometry.col);
    if (this.map.terrain[same] === UNKNOWN) this.map.mark(same, met);
    else if (this.map.terrain[same] !== met) throw contradiction();
  }

  choose(remark?: Remark): MazeAction {
    const { wrap } = this.map;
    if (wrap !== this.remarkedWrap) remark?.(`The maze repeats ${describeWrap(wrap)}.`);
    this.remarkedWrap = wrap;
    this.chosen = this.nextAction(remark);
    return this.chosen;
  }

  private nextAction(remark?: Remark): MazeAction {
    if (this.exhausted) return MOVES[NORTH];
    // The gaps grow, so bookmarks cost ever less; but they never stop, so no wrap can stay hidden.
    if (this.foundSinceBookmark >= this.odometry.bookmarks.length) return "B";

    if (this.route.length === 0) this.route = routeToFrontier(this.map, this.odometry);
    const heading = this.route.pop();
    if (heading !== undefined) return MOVES[heading];
    remark?.("There is nowhere left to look.");
    this.exhausted = true;
    return MOVES[NORTH];
  }
}

/** The same terrain under a tighter wrap, where positions that are one cell fall together. */
function folded(map: OccupancyGrid, wrap: Wrap): OccupancyGrid {
  const tighter = new OccupancyGrid(wrap);
  for (let cell = 0; cell < map.size; cell++) {
    const terrain = map.terrain[cell];
    if (terrain === UNKNOWN) continue;
    const same = tighter.at(map.row(cell), map.col(cell));
    const before = tighter.terrain[same];
    if (before !== UNKNOWN && (before === WALL) !== (terrain === WALL)) throw contradiction();
    if (before !== BOOKMARKED) tighter.mark(same, terrain);
  }
  return tighter;
}

/** A breadth-first search through known passages. The route is empty where nothing unknown can be reached. */
function routeToFrontier(map: OccupancyGrid, { row, col }: Position): Heading[] {
  const start = map.at(row, col);
  // A Map is walked in the order in which it was filled, so it is the queue as well.
  const enteredBy = new Map<Cell, Heading>().set(start, NORTH);
  for (const cell of enteredBy.keys()) {
    for (const heading of HEADINGS) {
      const next = map.neighbour(cell, heading);
      if (map.terrain[next] === WALL || enteredBy.has(next)) continue;
      enteredBy.set(next, heading);
      if (map.terrain[next] !== UNKNOWN) continue;

      const route: Heading[] = [];
      for (let at = next; at !== start; ) {
        const move = enteredBy.get(at) as Heading;
        route.push(move);
        at = map.neighbour(at, opposite(move));
      }
      return route;
    }
  }
  return [];
}

export const baseline: MazeAgent = () => overrulable(new Baseline(), SPACES.actions);
