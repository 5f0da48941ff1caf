import type { Cell } from "../../core/grid/grid.js";
import { Column, firstAbove } from "./column.js";
import { bumpedSides, type CellState, type Frame, landmarksIn, tileOf } from "./frame.js";
import type { Tile } from "./tileset.js";
import type { Tracker } from "./tracker.js";

export interface CellHistory {
  /** Every tile that any cell ever has. */
  readonly tiles: readonly Tile[];
  readonly anyBumps: boolean;
  readonly mostVisits: number;
  at(step: number): Pick<Frame, "tiles" | "landmarks" | "stateAt" | "countAt" | "visitsAt">;
}

/** Notes each change to a cell as the game is played. */
export class CellLog {
  private readonly cells = new Column();
  private readonly steps = new Column();
  private readonly states = new Column();
  private readonly counts = new Column();
  private readonly visits = new Column();
  private readonly firstStates: Int32Array;
  private readonly firstCounts = new Column();
  private anyBumps = false;
  private mostVisits = 1;

  constructor(
    private readonly tracker: Tracker,
    size: number,
  ) {
    this.firstStates = new Int32Array(size);
    for (let cell = 0; cell < size; cell++) {
      const state = tracker.stateAt(cell);
      this.firstStates[cell] = state;
      this.firstCounts.push(this.countOf(cell, state));
    }
  }

  note(cell: Cell, step: number): void {
    const state = this.tracker.stateAt(cell);
    const visits = this.tracker.visitsAt(cell);
    this.cells.push(cell);
    this.steps.push(step);
    this.states.push(state);
    this.counts.push(this.countOf(cell, state));
    this.visits.push(visits);
    this.anyBumps ||= bumpedSides(state) !== 0;
    this.mostVisits = Math.max(this.mostVisits, visits);
  }

  private countOf(cell: Cell, state: CellState): number {
    return tileOf(this.tracker.tileset, state).props.length > 0 ? this.tracker.countAt(cell) : 0;
  }

  /** Sorts the changes by cell, so that a cell at any step is one short binary search away. */
  close(): CellHistory {
    const { cells, firstStates, firstCounts, anyBumps, mostVisits } = this;
    const { tiles } = this.tracker.tileset;
    const starts = new Int32Array(firstStates.length + 1);
    for (let i = 0; i < cells.length; i++) starts[cells.at(i)]++;
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    const places = new Int32Array(cells.length);
    for (let i = cells.length - 1; i >= 0; i--) places[i] = --starts[cells.at(i)];
    const [steps, states, counts, visits] = [this.steps, this.states, this.counts, this.visits].map((column) =>
      column.scattered(places),
    );

    const landmarks = landmarksIn(firstStates, tiles);

    const lastChange = (cell: Cell, step: number): number => {
      const next = firstAbove(steps, step, starts[cell], starts[cell + 1]);
      return next === starts[cell] ? -1 : next - 1;
    };
    return {
      tiles,
      anyBumps,
      mostVisits,
      at: (step) => ({
        tiles,
        landmarks,
        stateAt(cell) {
          const change = lastChange(cell, step);
          return change < 0 ? firstStates[cell] : states[change];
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
