import type { Cell } from "../../../../core/grid/grid.js";

/** The queue and the marks of a breadth-first search. Starting anew costs nothing, however large the sheet. */
export class Flood {
  /** The cells reached, in order. */
  queue = new Int32Array(0);
  size = 0;
  private marks = new Uint32Array(0);
  private round = 0;

  get cells(): Int32Array {
    return this.queue.subarray(0, this.size);
  }

  restart(sheetSize: number): void {
    if (this.marks.length !== sheetSize) {
      this.marks = new Uint32Array(sheetSize);
      this.queue = new Int32Array(sheetSize);
    }
    this.round++;
    this.size = 0;
  }

  has(cell: Cell): boolean {
    return this.marks[cell] === this.round;
  }

  add(cell: Cell): void {
    this.marks[cell] = this.round;
    this.queue[this.size++] = cell;
  }
}
