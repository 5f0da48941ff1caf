import { type Cell, COL_STEP, type Heading, ROW_STEP } from "../../../../core/grid/grid.js";
import type { Hypothesis } from "./hypothesis.js";
import { ROLES } from "./lines.js";
import {
  AHEAD,
  BEHIND,
  FAR_LEFT,
  FAR_RIGHT,
  LEFT,
  NEAR_LEFT,
  NEAR_RIGHT,
  patternIn,
  RIGHT,
  terrainIn,
  type Window,
} from "./window.js";

/** The features that foretell a wall, and how many values each has. A probe runs along one line and into another. */
export const FEATURES = {
  /** The three cells on one side of the probed cell, and the one ahead of it. Both sides are read. */
  flank: 27 * 3,
  /** The other three neighbours of the passage that the probe starts from. */
  origin: 27,
  /** The roles of both lines in a labyrinth's lattice. */
  lattice: ROLES * ROLES,
  /** The walls and the passages found on the line entered. */
  line: 5 * 4,
  /** Where that line may be a border, since it has shown no passage: how far the map extends up to it. */
  extent: 7,
  /** The share of walls among the known cells. */
  density: 8,
};

// The values of all features are numbered in one run, in which each feature starts here.
const ORIGIN = FEATURES.flank;
const LATTICE = ORIGIN + FEATURES.origin;
const LINE = LATTICE + FEATURES.lattice;
const EXTENT = LINE + FEATURES.line;
const DENSITY = EXTENT + FEATURES.extent;

/** Sorts counts into bins that double in width: 0, 1, 2 to 3, 4 to 7, and so on up to the last. */
const bin = (count: number, bins: number): number => Math.min(32 - Math.clz32(count), bins - 1);

export type Features = Probe["features"];

/** A move into an unknown cell, as the models see it. One object is used for one probe after another. */
export class Probe {
  /** The number of each feature's value. */
  readonly features = { leftFlank: 0, rightFlank: 0, origin: 0, lattice: 0, line: 0, extent: 0, density: 0 };
  window: Window = 0;
  chanceOfAlias = Number.NaN;
  /** It enters a row or a column that has shown no passage. */
  newLine = false;
  /** In a direction whose wrap is not known: 1 if it leads away from the start, or -1 if it leads back. */
  outward = 0;

  read(hypothesis: Hypothesis, from: Cell, heading: Heading): this {
    const { map, rows, cols, walls, known } = hypothesis;
    const cell = map.neighbour(from, heading);
    const row = rows.get(map.row(cell));
    const col = cols.get(map.col(cell));
    const horizontal = COL_STEP[heading] !== 0;
    const along = horizontal ? row : col;
    const alongLines = horizontal ? rows : cols;
    const entered = horizontal ? col : row;
    const enteredLines = horizontal ? cols : rows;
    const wrapped = enteredLines.period > 0;
    const window = map.window(cell, heading);

    this.window = window;
    this.chanceOfAlias = hypothesis.chanceOfAlias(row, col);
    this.newLine = entered.passages === 0;
    this.outward = wrapped ? 0 : entered.index * (ROW_STEP[heading] + COL_STEP[heading]) > 0 ? 1 : -1;

    const { features } = this;
    features.leftFlank = 3 * patternIn(window, NEAR_LEFT, LEFT, FAR_LEFT) + terrainIn(window, AHEAD);
    features.rightFlank = 3 * patternIn(window, NEAR_RIGHT, RIGHT, FAR_RIGHT) + terrainIn(window, AHEAD);
    features.origin = ORIGIN + patternIn(map.window(from, heading), LEFT, BEHIND, RIGHT);
    features.lattice = LATTICE + ROLES * enteredLines.roleOf(entered) + alongLines.roleOf(along);
    features.line = LINE + 4 * bin(entered.walls, 5) + bin(entered.passages, 4);
    features.extent = EXTENT + (this.newLine && !wrapped ? bin(enteredLines.span, FEATURES.extent) : 0);
    // In twentieths, with a few imagined cells that steady the first guesses.
    features.density = DENSITY + Math.min(((20 * walls + 30) / (known + 8)) | 0, FEATURES.density - 1);
    return this;
  }
}
