import { type Cell, COL_STEP, type Heading } from "../../../../core/grid/grid.js";
import { BOOKMARKED, PASSAGE, UNKNOWN, WALL } from "../occupancy-grid.js";
import type { Wrap } from "../wrap.js";
import { type Line, Lines } from "./lines.js";
import { PeriodPosterior } from "./period-posterior.js";
import { WindowGrid } from "./window.js";

/** The map that the steps so far give, if the maze has a certain wrap. */
export class Hypothesis {
  readonly map: WindowGrid;
  readonly rows: Lines;
  readonly cols: Lines;
  /** The posteriors of the number of rows, and of the number of columns. */
  readonly height: PeriodPosterior;
  readonly width: PeriodPosterior;
  here: Cell;
  /** How many cells are known, and how many of those are walls. */
  known = 0;
  walls = 0;

  constructor(readonly wrap: Wrap) {
    this.map = new WindowGrid(wrap);
    this.rows = new Lines(wrap.rows);
    this.cols = new Lines(wrap.cols);
    this.here = this.map.at(0, 0);
    this.discover(this.here, this.rows.get(0), this.cols.get(0), PASSAGE);
    this.height = new PeriodPosterior(this.map, this.rows, false);
    this.width = new PeriodPosterior(this.map, this.cols, true);
  }

  /** The chance that an unknown cell is one that the map already has at another position. */
  chanceOfAlias(row: Line, col: Line): number {
    return 1 - (1 - this.height.chanceOfAlias(col, row.index)) * (1 - this.width.chanceOfAlias(row, col.index));
  }

  bookmark(): void {
    this.map.terrain[this.here] = BOOKMARKED;
  }

  /**
   * False where the move cannot have met this terrain with this wrap.
   * @param factor The Bayes factor: how much likelier a period becomes by having foretold that terrain.
   */
  move(heading: Heading, met: number, factor: number): boolean {
    const { map, rows, cols, here: from } = this;
    const cell = map.neighbour(from, heading);
    if (met !== WALL) this.here = cell;
    if (map.terrain[cell] !== UNKNOWN) return map.terrain[cell] === met;

    const row = rows.get(map.row(cell));
    const col = cols.get(map.col(cell));
    this.height.update(col, row.index, met, factor);
    this.width.update(row, col.index, met, factor);
    this.discover(cell, row, col, met);

    // A line that can be walked along is a corridor. Where a wall ends one, the player stands on another that crosses it.
    if (COL_STEP[heading] === 0) {
      if (met !== WALL) cols.markCorridor(col);
      else if (cols.holdsCorridor(col)) rows.markCorridor(rows.get(map.row(from)));
    } else if (met !== WALL) rows.markCorridor(row);
    else if (rows.holdsCorridor(row)) cols.markCorridor(cols.get(map.col(from)));
    return true;
  }

  private discover(cell: Cell, row: Line, col: Line, terrain: number): void {
    this.map.discover(cell, terrain);
    this.rows.add(row, col.index, terrain);
    this.cols.add(col, row.index, terrain);
    this.known++;
    if (terrain === WALL) this.walls++;
  }
}
