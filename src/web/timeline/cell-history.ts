import type { Cell } from "../../core/grid/grid.js";
import { Column, firstAbove } from "./column.js";
import { ANY_PROP, LANDMARK_KINDS, type Landmark, type Marks, type Moment, PROP } from "./moment.js";
import type { Survey } from "./survey.js";

export interface CellHistory {
  /** Every mark that any cell ever has. */
  readonly everMarked: Marks;
  readonly mostVisits: number;
  at(step: number): Pick<Moment, "landmarks" | "marksAt" | "countAt" | "visitsAt">;
}

/** Notes each change to a cell as the game is played. */
export class CellLog {
  private readonly cells = new Column();
  private readonly steps = new Column();
  private readonly marks = new Column();
  private readonly counts = new Column();
  private readonly visits = new Column();
  private readonly firstMarks: Int32Array;
  private readonly firstCounts = new Column();
  private everMarked = 0;
  private mostVisits = 1;

  constructor(
    private readonly survey: Survey,
    size: number,
  ) {
    this.firstMarks = new Int32Array(size);
    for (let cell = 0; cell < size; cell++) {
      const marks = survey.marksAt(cell);
      this.firstMarks[cell] = marks;
      this.firstCounts.push(marks & ANY_PROP ? survey.countAt(cell) : 0);
      this.everMarked |= marks;
    }
  }

  note(cell: Cell, step: number): void {
    const marks = this.survey.marksAt(cell);
    const visits = this.survey.visitsAt(cell);
    this.cells.push(cell);
    this.steps.push(step);
    this.marks.push(marks);
    this.counts.push(marks & ANY_PROP ? this.survey.countAt(cell) : 0);
    this.visits.push(visits);
    this.everMarked |= marks;
    this.mostVisits = Math.max(this.mostVisits, visits);
  }

  /** Sorts the changes by cell, so that a cell at any step is one short binary search away. */
  close(): CellHistory {
    const { cells, firstMarks, firstCounts, everMarked, mostVisits } = this;
    const starts = new Int32Array(firstMarks.length + 1);
    for (let i = 0; i < cells.length; i++) starts[cells.at(i)]++;
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    const places = new Int32Array(cells.length);
    for (let i = cells.length - 1; i >= 0; i--) places[i] = --starts[cells.at(i)];
    const [steps, marks, counts, visits] = [this.steps, this.marks, this.counts, this.visits].map((column) =>
      column.scattered(places),
    );

    const landmarks = LANDMARK_KINDS.filter((kind) => everMarked & PROP[kind])
      .map((kind): Landmark => [kind, firstMarks.findIndex((first) => (first & PROP[kind]) !== 0)])
      .filter(([, cell]) => cell >= 0);

    const lastChange = (cell: Cell, step: number): number => {
      const next = firstAbove(steps, step, starts[cell], starts[cell + 1]);
      return next === starts[cell] ? -1 : next - 1;
    };
    return {
      everMarked,
      mostVisits,
      at: (step) => ({
        landmarks,
        marksAt(cell) {
          const change = lastChange(cell, step);
          return change < 0 ? firstMarks[cell] : marks[change];
        },
        countAt(cell) {
          const change = lastChange(cell, step);
          return change < 0 ? firstCounts.at(cell) : counts[change];
        },
        visitsAt(cell) {
          const change = lastChange(cell, step);
          return change < 0 ? 0 : visits[change];
        },
      }),
    };
  }
}
