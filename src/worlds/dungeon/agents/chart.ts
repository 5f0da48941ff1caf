import { impossible } from "../../../core/contract/agent.js";
import {
  type Cell,
  Grid,
  HEADINGS,
  type Heading,
  hasSide,
  NOWHERE,
  opposite,
  sidesOf,
} from "../../../core/grid/grid.js";
import { type DungeonAction, type DungeonObservation, type DungeonSettings, SMELLS } from "../dungeon.js";
import { PassageSearch } from "../passage-search.js";
import { type Before, inconsistency } from "./consistency.js";

/** How many moves around a place each smell proves free of Otyughs. */
export const SAFE_MOVES = { none: 2, faint: 1, pungent: 0 } as const;

/** Once it has found one place, a search for more looks at only this many, however large the dungeon. */
const FARTHEST_SEARCH = 1000;

/** The part of a dungeon that the player has seen, and the ways through it. */
export class Chart implements Before {
  readonly grid: Grid;
  /** The passages seen so far, from either end. */
  readonly exits: Uint8Array;
  readonly visited: Uint8Array;
  readonly lastSmells: Uint8Array;
  here: Cell = NOWHERE;
  quiver = 0;
  arrowsHere = 0;
  itemsHere = false;
  private readonly search: PassageSearch;

  constructor({ rows, cols, wrap }: DungeonSettings) {
    this.grid = new Grid(rows, cols, wrap);
    this.exits = new Uint8Array(this.grid.size);
    this.visited = new Uint8Array(this.grid.size);
    this.lastSmells = new Uint8Array(this.grid.size);
    this.search = new PassageSearch(this);
  }

  /** Throws a `RangeError`, and records nothing, if the observation cannot follow the action. */
  record(observation: DungeonObservation, action?: DungeonAction): void {
    const why = inconsistency(this, observation, action);
    if (why) throw impossible(why);
    const { row, col, exits, smell, quiver, arrows, diamonds } = observation;
    this.here = this.grid.cell(row, col);
    this.quiver = quiver;
    this.arrowsHere = arrows;
    this.itemsHere = arrows + diamonds > 0;
    this.lastSmells[this.here] = SMELLS.indexOf(smell);
    if (this.visited[this.here]) return;
    this.visited[this.here] = 1;
    this.exits[this.here] = sidesOf(exits);
    for (const heading of HEADINGS) {
      if (!hasSide(this.exits[this.here], heading)) continue;
      this.exits[this.grid.neighbour(this.here, heading)] |= 1 << opposite(heading);
    }
  }

  /** Up to `most` places that are not open, but that open places lead to. The nearest is first. */
  nearestClosed(isOpen: (place: Cell) => boolean, most: number): Cell[] {
    const places: Cell[] = [];
    let searched = 0;
    const isEnough = (place: Cell): boolean => {
      if (!isOpen(place)) places.push(place);
      return places.length === most || (places.length > 0 && ++searched > FARTHEST_SEARCH);
    };
    this.search.nearest(this.here, isEnough, isOpen);
    return places;
  }

  /** The moves to the nearest other place that is a goal, the last move first. Empty if there is none. */
  routeTo(isGoal: (place: Cell) => boolean, isOpen = (place: Cell): boolean => this.visited[place] === 1): Heading[] {
    const goal = this.search.nearest(this.here, isGoal, isOpen);
    return goal === NOWHERE ? [] : this.search.routeTo(goal);
  }
}
