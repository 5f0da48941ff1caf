import { WALL } from "../occupancy-grid.js";
import { fold } from "../wrap.js";

// A labyrinth is a lattice: lines that hold corridors alternate with lines that hold the partitions between them.
export const UNSURE = 0;
export const CORRIDOR = 1;
export const PARTITION = 2;
export const LIKELY_CORRIDOR = 3;
export const LIKELY_PARTITION = 4;
export const ROLES = 5;

/** What has been found on one row or column. */
export class Line {
  walls = 0;
  passages = 0;
  /** The first and the last cell known along it. */
  first = 2 ** 29;
  last = -(2 ** 29);
  /** What it has shown itself to hold, if the maze is a labyrinth. */
  role = UNSURE;

  constructor(readonly index: number) {}
}

/** The rows, or the columns. */
export class Lines {
  /** In zigzag order: lines 0, -1, 1, -2, 2 and so on. */
  private readonly lines = [new Line(0)];
  /** The lowest and the highest that have a passage. */
  private least = 0;
  private most = 0;
  private latestCorridor: Line | undefined = undefined;

  /** @param period How many there are, or 0 while that is not known. */
  constructor(readonly period: number) {}

  get span(): number {
    return this.most - this.least + 1;
  }

  get(index: number): Line {
    const { lines } = this;
    const slot = index < 0 ? -2 * index - 1 : 2 * index;
    for (let next = lines.length; next <= slot; next++) lines.push(new Line(next % 2 ? -(next + 1) >> 1 : next >> 1));
    return lines[slot];
  }

  add(line: Line, along: number, terrain: number): void {
    line.first = Math.min(line.first, along);
    line.last = Math.max(line.last, along);
    if (terrain === WALL) line.walls++;
    else {
      line.passages++;
      this.least = Math.min(this.least, line.index);
      this.most = Math.max(this.most, line.index);
    }
  }

  markCorridor(line: Line): void {
    this.latestCorridor = line;
    if (line.role === CORRIDOR) return;
    line.role = CORRIDOR;
    this.get(fold(line.index - 1, this.period)).role ||= PARTITION;
    this.get(fold(line.index + 1, this.period)).role ||= PARTITION;
  }

  /** A line that has shown nothing itself is counted off from the latest corridor. */
  roleOf(line: Line): number {
    if (line.role !== UNSURE || this.latestCorridor === undefined) return line.role;
    return (line.index - this.latestCorridor.index) & 1 ? LIKELY_PARTITION : LIKELY_CORRIDOR;
  }

  holdsCorridor(line: Line): boolean {
    const role = this.roleOf(line);
    return role === CORRIDOR || role === LIKELY_CORRIDOR;
  }
}
