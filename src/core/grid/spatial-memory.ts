import { COL_STEP, type Heading, ROW_STEP } from "./grid.js";

/** Layers of small numbers over a plane with no edges, read and written around one moving position. */
export class SpatialMemory {
  private readonly rows = new Map<number, Map<number, Uint8Array>>();
  private row = 0;
  private col = 0;
  private period: { readonly rows: number; readonly cols: number } | undefined;

  /** @param largest Each layer's largest value, up to 255. */
  constructor(private readonly largest: readonly number[]) {}

  /** Makes the plane repeat, for a map that is known to wrap. Call it before the first write. */
  wrap(rows: number, cols: number): void {
    this.period = { rows, cols };
  }

  move(heading: Heading): void {
    this.row += ROW_STEP[heading];
    this.col += COL_STEP[heading];
  }

  /** The value here, or one step away. It is 0 until it is set. */
  get(layer: number, heading?: Heading): number {
    return this.rows.get(this.rowAt(rowStep(heading)))?.get(this.colAt(colStep(heading)))?.[layer] ?? 0;
  }

  /** A value above the layer's largest is kept as that. */
  set(layer: number, value: number, heading?: Heading): void {
    const [row, col] = [this.rowAt(rowStep(heading)), this.colAt(colStep(heading))];
    const cells = this.rows.get(row) ?? new Map<number, Uint8Array>();
    const values = cells.get(col) ?? new Uint8Array(this.largest.length);
    values[layer] = Math.min(value, this.largest[layer]);
    this.rows.set(row, cells.set(col, values));
  }

  /** Writes the square of this odd side around the position, by layer, row and column. */
  view(side: number, out: Uint8Array, offset: number): void {
    const area = side * side;
    const radius = (side - 1) / 2;
    out.fill(0, offset, offset + area * this.largest.length);
    for (let row = 0; row < side; row++) {
      const cells = this.rows.get(this.rowAt(row - radius));
      for (let col = 0; cells && col < side; col++) {
        const values = cells.get(this.colAt(col - radius));
        const at = offset + row * side + col;
        for (let layer = 0; values && layer < values.length; layer++) out[at + layer * area] = values[layer];
      }
    }
  }

  private rowAt(offset: number): number {
    return this.period ? modulo(this.row + offset, this.period.rows) : this.row + offset;
  }

  private colAt(offset: number): number {
    return this.period ? modulo(this.col + offset, this.period.cols) : this.col + offset;
  }
}

const rowStep = (heading: Heading | undefined): number => (heading === undefined ? 0 : ROW_STEP[heading]);
const colStep = (heading: Heading | undefined): number => (heading === undefined ? 0 : COL_STEP[heading]);
const modulo = (value: number, period: number): number => ((value % period) + period) % period;
