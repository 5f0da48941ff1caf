import { type Cell, COL_STEP, type Heading } from "../../../../core/grid/grid.js";
import { BOOKMARKED, PASSAGE, UNKNOWN, WALL } from "../occupancy-grid.js";
import type { Wrap } from "../wrap.js";
import { FeatureMap } from "./feature-map.js";
import { markLattice } from "./lines.js";
import { PeriodPosterior } from "./period-posterior.js";

/** A step in 16 bits: two for the terrain met, two for the heading, and the rest for its Bayes factor, in sixteenths. */
export type HistoryEntry = number;

export const BOOKMARK_STEP: HistoryEntry = 0;
const MOST_FACTOR = 100;

/** @param factor How much likelier a wrap becomes by having foretold what this move met. */
export const moveStep = (heading: Heading, met: number, factor: number): HistoryEntry =>
  met | (heading << 2) | (Math.round(Math.min(factor, MOST_FACTOR) * 16) << 4);
const terrainOfStep = (step: HistoryEntry): number => step & 3;
const headingOfStep = (step: HistoryEntry): Heading => (step >> 2) & 3;
const factorOfStep = (step: HistoryEntry): number => (step >> 4) / 16;

/** The map that the steps so far give, if the maze has a certain wrap. */
export class Hypothesis {
  readonly map: FeatureMap;
  /** The posteriors of the number of rows, and of the number of columns. */
  readonly rows: PeriodPosterior;
  readonly cols: PeriodPosterior;
  here: Cell;

  constructor(readonly wrap: Wrap) {
    this.map = new FeatureMap(wrap);
    this.here = this.map.at(0, 0);
    this.map.discover(this.here, 0, 0, PASSAGE);
    this.rows = new PeriodPosterior(this.map, false);
    this.cols = new PeriodPosterior(this.map, true);
  }

  /** The chance that an unknown cell is one that the map already has at another position. */
  chanceOfAlias(row: number, col: number): number {
    return 1 - (1 - this.rows.chanceOfAlias(col, row)) * (1 - this.cols.chanceOfAlias(row, col));
  }

  /** False where the step cannot have happened with this wrap. */
  follow(step: HistoryEntry): boolean {
    const { map } = this;
    if (step === BOOKMARK_STEP) {
      map.terrain[this.here] = BOOKMARKED;
      return true;
    }
    const met = terrainOfStep(step);
    const heading = headingOfStep(step);
    const cell = map.neighbour(this.here, heading);
    if (met !== WALL) this.here = cell;
    if (map.terrain[cell] !== UNKNOWN) return map.terrain[cell] === met;

    const row = map.row(cell);
    const col = map.col(cell);
    this.rows.update(col, row, met, factorOfStep(step));
    this.cols.update(row, col, met, factorOfStep(step));
    map.discover(cell, row, col, met);

    if (COL_STEP[heading] === 0) markLattice(map.cols, col, map.rows, row, met);
    else markLattice(map.rows, row, map.cols, col, met);
    return true;
  }
}
