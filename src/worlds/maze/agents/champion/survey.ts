import { EAST, NORTH, SOUTH, WEST } from "../../../../core/grid/grid.js";
import { Chart, grown, PASSAGE, type Place, WALL } from "../chart.js";
import { bitAt, REACH } from "./window.js";

/** What has been found on one row or column. */
export class Line {
  walls = 0;
  passages = 0;
  /** The first and the last place found along it. */
  first = 2 ** 30;
  last = -(2 ** 30);
}

const BLANK = new Line();

/** The rows, or the columns. */
export class Lines {
  /** The lowest and the highest in which anything has been found. */
  least = 0;
  most = 0;
  /** Lines 0, -1, 1, -2, 2 and so on. */
  private readonly lines: Line[] = [];

  get(index: number): Line {
    const slot = (index << 1) ^ (index >> 31);
    return slot < this.lines.length ? this.lines[slot] : BLANK;
  }

  add(index: number, along: number, terrain: number): void {
    while (this.get(index) === BLANK) this.lines.push(new Line());
    const line = this.get(index);
    if (terrain === WALL) line.walls++;
    else if (terrain === PASSAGE) line.passages++;
    line.first = Math.min(line.first, along);
    line.last = Math.max(line.last, along);
    this.least = Math.min(this.least, index);
    this.most = Math.max(this.most, index);
  }
}

/** A chart that also keeps what lies around each place, and along each row and column. */
export class Survey extends Chart {
  readonly rows = new Lines();
  readonly cols = new Lines();
  /** For each place, the passages and then the walls in its window. */
  private windows = new Int32Array(0);

  passagesAround(place: Place): number {
    return this.windows[2 * place];
  }

  wallsAround(place: Place): number {
    return this.windows[2 * place + 1];
  }

  override mark(place: Place, terrain: number): void {
    super.mark(place, terrain);
    const row = this.row(place);
    const col = this.col(place);
    this.rows.add(row, col, terrain);
    this.cols.add(col, row, terrain);

    const layer = terrain === WALL ? 1 : 0;
    let rowStart = place;
    for (let step = 0; step < REACH; step++) rowStart = this.neighbour(this.neighbour(rowStart, NORTH), WEST);
    for (let down = REACH; ; down--) {
      for (let right = REACH, watcher = rowStart; ; right--) {
        if (2 * watcher >= this.windows.length) this.windows = grown(this.windows, 2 * this.terrain.length);
        this.windows[2 * watcher + layer] |= bitAt(down, right);
        if (right === -REACH) break;
        watcher = this.neighbour(watcher, EAST);
      }
      if (down === -REACH) break;
      rowStart = this.neighbour(rowStart, SOUTH);
    }
  }
}
