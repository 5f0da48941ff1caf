import { type Cell, countSides, HEADINGS, hasSide, NOWHERE } from "../../../../core/grid/grid.js";
import { END_DISTANCE, type Passages, SMELLS, shareOf } from "../../dungeon.js";
import { placesWithin } from "../../smell.js";
import type { Flight, Knowledge } from "./knowledge.js";
import { Subgrid } from "./subgrid.js";

/** About this share of places are caves, in all but the most open dungeons. */
export const CAVE_SHARE = 0.58;
/** The odds of an end that is far by the grid but near by the passages, which the builder avoids where it can. */
const SHORT_CUT_ODDS = 0.01;

export interface SmellReading {
  readonly cell: Cell;
  /** The index in `SMELLS`. */
  readonly strength: number;
}

/** What is known of one subgrid, in the subgrid's cells: the constraints that every sample must meet. */
export class Evidence implements Passages {
  readonly grid: Subgrid;
  readonly exits: Uint8Array;
  readonly visited: Uint8Array;
  readonly unvisited: Cell[] = [];
  /** For each place, the sides where nobody has seen whether a passage runs. */
  readonly unseenSides: Uint8Array;
  /** 1 in a visited cave with a wounded Otyugh. */
  readonly wounded: Uint8Array;
  /** How likely each place is to be the end, if it is a cave, against one that is far from the start. */
  readonly endOdds: Float64Array;
  /** How many rows and columns each place lacks to be far enough from the start for the end. */
  readonly stepsToFar: Uint8Array;
  /** 1 in a visited cave with a wounded Otyugh, and in a doorway through which an arrow wounded the first cave's Otyugh. */
  readonly hit: Uint8Array;
  /** The share of the dungeon's inner sides that have a passage. */
  readonly passageShare: number;
  readonly readings: SmellReading[] = [];
  /** 1 in each unvisited place where an Otyugh could be the cause of some reading. */
  readonly inRange: Uint8Array;
  /** The misses and the wounds that came down in some unvisited place. */
  readonly flights: Flight[] = [];
  /** The passages that run through unseen sides. */
  readonly unseenPassages: number;
  /** The living Otyughs in unvisited places, those beyond the subgrid included. */
  readonly unseenOtyughs: number;
  readonly otyughsInAll: number;
  /** The share of unvisited places with an arrow. */
  readonly arrowShare: number;
  /** Estimates of the caves beyond the subgrid: all of them, and the unvisited ones. */
  readonly cavesBeyond: number;
  readonly unvisitedCavesBeyond: number;
  readonly here: Cell;
  readonly quiver: number;

  /** @param centre Where the player is, or can safely walk to. */
  constructor(knowledge: Knowledge, centre: Cell) {
    const { chart, briefing } = knowledge;
    const whole = chart.grid;
    const grid = new Subgrid(whole, centre);
    const marks = (of: (place: Cell, cell: Cell) => number): Uint8Array => Uint8Array.from(grid.places, of);
    this.grid = grid;
    this.here = grid.cellOf(centre);
    this.quiver = chart.quiver;
    this.exits = marks((place) => chart.exits[place]);
    this.visited = marks((place) => chart.visited[place]);
    this.wounded = marks((place) => Number(knowledge.wounded.has(place)));
    this.unseenSides = marks((_, cell) => this.findUnseenSides(cell));
    const nearStart = placesWithin(chart, knowledge.start, END_DISTANCE - 1);
    this.endOdds = Float64Array.from(grid.places, (place) => {
      if (whole.manhattan(knowledge.start, place) < END_DISTANCE) return 0;
      return nearStart.includes(place) ? SHORT_CUT_ODDS : 1;
    });
    this.stepsToFar = marks((place) => Math.max(0, END_DISTANCE - whole.manhattan(knowledge.start, place)));
    this.hit = this.wounded.slice();
    this.inRange = new Uint8Array(grid.size);
    for (let cell = 0; cell < grid.size; cell++) this.copyConstraints(knowledge, cell);

    const passages = whole.size - 1 + briefing.interconnectivity;
    this.passageShare = passages / (2 * whole.size - (whole.wraps ? 0 : whole.rows + whole.cols));
    const count = (sides: Uint8Array): number => sides.reduce((sum, some) => sum + countSides(some), 0) / 2;
    this.unseenPassages =
      grid.size === whole.size
        ? passages - count(this.exits)
        : Math.round((count(this.unseenSides) * passages) / (2 * whole.size));
    this.otyughsInAll = briefing.otyughs;
    this.unseenOtyughs = briefing.otyughs - knowledge.kills - knowledge.wounded.size;
    const unvisitedInAll = whole.size - knowledge.placesVisited;
    // A map drawn by hand may hold more arrows than its percent promises.
    const arrowsLeft = Math.max(0, shareOf(briefing.percent, whole.size) - knowledge.arrowsFound);
    this.arrowShare = Math.min(1, arrowsLeft / unvisitedInAll);
    this.cavesBeyond = CAVE_SHARE * (whole.size - grid.size);
    this.unvisitedCavesBeyond = CAVE_SHARE * (unvisitedInAll - this.unvisited.length);
  }

  /** Whether all that is sensed in a place comes from inside the subgrid. */
  isInner(cell: Cell): boolean {
    return !placesWithin(this, cell, 1).some((near) => this.grid.border[near]);
  }

  private findUnseenSides(cell: Cell): number {
    let sides = 0;
    for (const heading of HEADINGS) {
      const beside = this.grid.neighbour(cell, heading);
      if (beside !== NOWHERE && !this.visited[cell] && !this.visited[beside]) sides |= 1 << heading;
    }
    return sides;
  }

  /** The places that some unseen passages would put within a smell's reach of this one. */
  private around(cell: Cell): Cell[] {
    const step = (from: Cell): Cell[] =>
      HEADINGS.filter((heading) => hasSide(this.exits[from] | this.unseenSides[from], heading))
        .map((heading) => this.grid.neighbour(from, heading))
        .filter((to) => to !== NOWHERE);
    return [...new Set(step(cell).flatMap((near) => [near, ...step(near)]))];
  }

  private copyConstraints(knowledge: Knowledge, cell: Cell): void {
    const { grid } = this;
    const place = grid.places[cell];
    if (!this.visited[cell]) this.unvisited.push(cell);
    if (!this.isInner(cell)) return;
    const smell = knowledge.smellAt(place);
    const suspects = smell ? this.around(cell).filter((near) => !this.visited[near]) : [];
    if (smell && suspects.length > 0) this.readings.push({ cell, strength: SMELLS.indexOf(smell) });
    for (const suspect of suspects) this.inRange[suspect] = 1;
    for (const flight of knowledge.flights.get(place) ?? []) {
      if (flight.event !== "killed") this.flights.push({ ...flight, from: grid.cellOf(flight.from) });
      if (flight.event === "wounded" && flight.distance === 1) this.hit[cell] = 1;
    }
  }
}
