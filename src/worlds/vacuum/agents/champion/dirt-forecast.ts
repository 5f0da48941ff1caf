import type { Cell } from "../../../../core/grid/grid.js";
import type { FloorPlan } from "../floor-plan.js";

/** How many standard errors of evidence it takes to believe in patches. Fewer, and evenly dirty houses suffer. */
const PATCH_EVIDENCE = 2.5;

/** How much dirt to expect in a cell that the robot has not stood on. */
export class DirtForecast {
  /** The cells sampled, and the dirt found in them. */
  visited = 0;
  total = 0;
  /** Starts from a guess, which counts as two cells. */
  mean = 2;
  private squares = 0;
  // A running regression of a cell's dirt on its neighbours' learns whether this house's dirt lies in patches.
  private covariance = 2;
  private variance = 8;

  constructor(private readonly plan: FloorPlan) {}

  /** The standard deviation of a cell's dirt. */
  get spread(): number {
    return Math.sqrt(Math.max(1, this.squares / (this.visited + 1) - this.mean ** 2));
  }

  /** Whether a cell's dirt clearly follows its neighbours'. */
  get patchy(): boolean {
    return this.covariance > PATCH_EVIDENCE * this.spread * Math.sqrt(this.variance);
  }

  /** Call it on the first visit to a cell. */
  learn(cell: Cell): void {
    const dirt = this.plan.found[cell];
    const around = this.excessAround(cell);
    this.covariance += around * (dirt - this.mean);
    this.variance += around * around;
    this.visited++;
    this.total += dirt;
    this.squares += dirt * dirt;
    this.mean += (dirt - this.mean) / (this.visited + 2);
  }

  /** The dirt in a cell: as sensed, or else as expected. */
  at(cell: Cell): number {
    const sensed = this.plan.cells[cell];
    if (sensed >= 0) return sensed;
    const patchiness = Math.max(0, Math.min(1, this.covariance / this.variance));
    return this.mean + patchiness * this.excessAround(cell);
  }

  /** How much dirtier than the mean the visited cells around this one were. Few of them count for less. */
  private excessAround(cell: Cell): number {
    const { found } = this.plan;
    const width = this.plan.grid.cols;
    let excess = 0;
    let samples = 1;
    for (let middle = cell - width; middle <= cell + width; middle += width) {
      for (let near = middle - 1; near <= middle + 1; near++) {
        if (near === cell || found[near] < 0) continue;
        excess += found[near] - this.mean;
        samples++;
      }
    }
    return excess / samples;
  }
}
