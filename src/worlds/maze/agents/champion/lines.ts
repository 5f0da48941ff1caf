import { WALL } from "../occupancy-grid.js";
import { fold } from "../wrap.js";

// In a labyrinth, rows and columns of corridors alternate with rows and columns of partitions. A line is marked as a
// corridor by a move along it, and as a partition by a wall that ends a corridor.
const [CORRIDOR, PARTITION] = [1, 2];
const BOTH = CORRIDOR | PARTITION;
const FARTHEST_MARK = 12;

/** How many values `Lines.phase` has. */
export const PHASES = 9;

/** What has been found on one row or column. */
export class Line {
  walls = 0;
  passages = 0;
  /** The first and the last cell known along it. */
  first = 2 ** 29;
  last = -(2 ** 29);
  marks = 0;
  /** Its phase, and how many marks the lines had when that was worked out. */
  phase = 0;
  phaseAsOf = -1;
}

const BLANK = new Line();

/** The rows, or the columns. */
export class Lines {
  /** The lowest and the highest that have a passage. */
  least = 0;
  most = 0;
  /** In zigzag order: lines 0, -1, 1, -2, 2 and so on. */
  private readonly lines: Line[] = [new Line()];
  private marksMade = 0;

  /** @param period How many there are, or 0 while that is not known. */
  constructor(readonly period: number) {}

  get span(): number {
    return this.most - this.least + 1;
  }

  get(index: number): Line {
    const slot = index < 0 ? -2 * index - 1 : 2 * index;
    return slot < this.lines.length ? this.lines[slot] : BLANK;
  }

  add(index: number, along: number, terrain: number): void {
    while (this.get(index) === BLANK) this.lines.push(new Line());
    const line = this.get(index);
    line.first = Math.min(line.first, along);
    line.last = Math.max(line.last, along);
    if (terrain === WALL) {
      line.walls++;
      return;
    }
    line.passages++;
    this.least = Math.min(this.least, index);
    this.most = Math.max(this.most, index);
  }

  mark(index: number, mark: number): void {
    const line = this.get(index);
    if ((line.marks & mark) === 0) this.marksMade++;
    line.marks |= mark;
  }

  /**
   * Where a line lies in a labyrinth's lattice. 0 is unknown, and 1 to 3 are its own marks. Else the nearest marked line
   * tells whether it should be a corridor or a partition: 4 or 5 if that is next to it, and 6 or 7 if farther off. 8
   * means that the nearest has both marks, as no line of a labyrinth has.
   */
  phase(index: number): number {
    const line = this.get(index);
    if (line.marks !== 0) return line.marks;
    if (line === BLANK) return this.inferPhase(index);
    if (line.phaseAsOf !== this.marksMade) line.phase = this.inferPhase(index);
    line.phaseAsOf = this.marksMade;
    return line.phase;
  }

  private inferPhase(index: number): number {
    for (let distance = 1; distance <= FARTHEST_MARK; distance++) {
      const marks =
        this.get(fold(index - distance, this.period)).marks || this.get(fold(index + distance, this.period)).marks;
      if (marks === 0) continue;
      if (marks === BOTH) return 8;
      const corridor = (marks === CORRIDOR) === (distance % 2 === 0);
      return (distance === 1 ? 4 : 6) + (corridor ? 0 : 1);
    }
    return 0;
  }
}

/** Takes in what a probe met, along one line and across another. */
export function markLattice(along: Lines, alongIndex: number, crossed: Lines, crossedIndex: number, met: number): void {
  if (met !== WALL) along.mark(alongIndex, CORRIDOR);
  else if (along.get(alongIndex).marks & CORRIDOR) crossed.mark(crossedIndex, PARTITION);
}
