import { type Cell, COL_STEP, type Heading } from "../../../../core/grid/grid.js";
import type { Hypothesis } from "./hypothesis.js";
import { PHASES } from "./lines.js";
import { newWindow, TUPLE_READINGS, TUPLES, tupleIn, tupleValues } from "./window.js";

/** Sorts whole numbers into bins, by the least number of each bin after the first. */
class Bins {
  readonly count: number;
  private readonly bins: Uint8Array;

  constructor(...starts: number[]) {
    this.count = starts.length + 1;
    this.bins = new Uint8Array(Math.max(...starts) + 1).map((_, n) => starts.filter((start) => start <= n).length);
  }

  of(value: number): number {
    return value < this.bins.length ? this.bins[value] : this.count - 1;
  }
}

const WALLS = new Bins(1, 2, 3, 4, 5, 7, 10, 15);
const PASSAGES = new Bins(1, 2, 3, 5, 9);
const FEW = new Bins(1, 2, 4);
const SPAN = new Bins(2, 3, 5, 7, 10, 15, 25);
const QUARTERS = new Bins(2, 3, 4, 5, 6, 8);
const TWENTIETHS = new Bins(1, 2, 3, 4, 5, 6, 8);

/** How many values each feature has. A probe runs along one row or column, and crosses into another. */
export const FEATURE_SIZES = {
  ...(Object.fromEntries(Object.entries(TUPLES).map(([name, shape]) => [name, tupleValues(shape)])) as Record<
    keyof typeof TUPLES,
    number
  >),
  /** The phases of both lines in a labyrinth's lattice. */
  lattice: PHASES * PHASES,
  /** The walls and the passages found on each line. */
  crossed: WALLS.count * PASSAGES.count,
  along: FEW.count * FEW.count,
  /** Where the crossed line has no passage, and so may be a border: how far the map extends up to it. */
  extent: 1 + SPAN.count * QUARTERS.count,
  /** The share of walls among the known cells. */
  density: TWENTIETHS.count,
};

export type FeatureName = keyof typeof FEATURE_SIZES;
export const FEATURE_NAMES = Object.keys(FEATURE_SIZES) as FeatureName[];

/** The values of all features are numbered in one run. This is the number of a feature's first. */
export const offsetOf = (feature: FeatureName): number =>
  FEATURE_NAMES.slice(0, FEATURE_NAMES.indexOf(feature)).reduce((sum, name) => sum + FEATURE_SIZES[name], 0);

export const FEATURE_VALUES = FEATURE_NAMES.reduce((sum, name) => sum + FEATURE_SIZES[name], 0);

const TUPLE_OFFSETS = TUPLE_READINGS.map(({ name }) => offsetOf(name));
const [LATTICE, CROSSED, ALONG, EXTENT, DENSITY] = FEATURE_NAMES.slice(-5).map(offsetOf);

/** A move into an unknown cell, as the models see it. One object is used for one probe after another. */
export class Probe {
  heading: Heading = 0;
  row = 0;
  col = 0;
  /** It enters a row or a column that has shown no passage. */
  newLine = false;
  chanceOfAlias = Number.NaN;
  readonly window = newWindow();
  /** The number of each feature's value. */
  readonly features = new Int32Array(TUPLE_OFFSETS.length + 5);

  read(hypothesis: Hypothesis, cell: Cell, heading: Heading): this {
    const { map } = hypothesis;
    const { features, window } = this;
    map.readWindow(cell, heading, window);
    let next = 0;
    for (; next < TUPLE_OFFSETS.length; next++) features[next] = TUPLE_OFFSETS[next] + tupleIn(window, next);

    this.heading = heading;
    this.row = map.row(cell);
    this.col = map.col(cell);
    this.chanceOfAlias = hypothesis.chanceOfAlias(this.row, this.col);
    const horizontal = COL_STEP[heading] !== 0;
    const crossedLines = horizontal ? map.cols : map.rows;
    const alongLines = horizontal ? map.rows : map.cols;
    const crossedIndex = horizontal ? this.col : this.row;
    const alongIndex = horizontal ? this.row : this.col;
    const crossed = crossedLines.get(crossedIndex);
    const along = alongLines.get(alongIndex);
    this.newLine = crossed.passages === 0;

    features[next++] = LATTICE + PHASES * crossedLines.phase(crossedIndex) + alongLines.phase(alongIndex);
    features[next++] = CROSSED + PASSAGES.count * WALLS.of(crossed.walls) + PASSAGES.of(crossed.passages);
    features[next++] = ALONG + FEW.count * FEW.of(along.walls) + FEW.of(along.passages - 1);
    features[next] = EXTENT;
    if (this.newLine && crossedLines.period === 0) {
      const { span } = crossedLines;
      features[next] += 1 + QUARTERS.count * SPAN.of(span) + QUARTERS.of(Math.floor((4 * span) / alongLines.span));
    }
    features[next + 1] = DENSITY + TWENTIETHS.of(Math.floor((20 * map.walls + 30) / (map.walls + map.passages + 8)));
    return this;
  }
}
