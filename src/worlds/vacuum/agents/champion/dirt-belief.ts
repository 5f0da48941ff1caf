import type { Cell } from "../../../../core/grid/grid.js";
import type { FloorPlan } from "../floor-plan.js";
import { Counts } from "./counts.js";
import type { BeliefWeights } from "./weights.js";

// The models of how dirt lies. After these come the discs round the dock, one for each radius.
const [EVEN, PATCHES, SMOOTH, ROWS, COLUMNS, FIRST_DISC] = [0, 1, 2, 3, 4, 5];
const RADII = [1.5, 2.3, 3.2, 4.2, 5.4, 6.8, 8.6, 11, 15];
const MODELS = FIRST_DISC + RADII.length;
/** The smallest disc that holds a cell, by the square of the cell's distance from the dock. */
const DISC_AT = Uint8Array.from({ length: 15 ** 2 + 1 }, (_, square) =>
  RADII.findIndex((radius) => square <= radius ** 2),
);

/** How much a cell says about another, by the square of their distance, in parts of `KERNEL_UNIT`. */
const KERNEL = [0, 12, 6, 0, 2, 1, 0, 0, 0];
const KERNEL_UNIT = 12;
const KERNEL_RADIUS = 2;
const KERNEL_SUM = 88;

/**
 * The dirt to expect in a cell not yet visited, by Bayesian model averaging. Each model gives the chance that a cell
 * is dirty, and gains weight as far as it foretold the cells visited so far.
 */
export class DirtBelief {
  /** The cells visited, the dock aside, and the dirt found in them. */
  visited = 0;
  total = 0;
  private dirty = 0;
  private squares = 0;
  /** The share of dirty cells, their mean dirt, and the share that the uneven models fall back on. */
  private share = 0.4;
  private amount = 4;
  private fallback = 0.4;
  private readonly prior: number[];
  private readonly posterior: number[];
  private readonly patchStrength: number;
  private readonly smoothStrength: number;
  private readonly lineStrength: number;
  private readonly amountStrength: number;
  private readonly forgetting: number;
  private near = new Counts(0);
  private dirtNear = new Int16Array(0);
  private rows = new Counts(0);
  private columns = new Counts(0);
  private readonly discs = new Counts(RADII.length);
  /** What the discs together add to a cell's chance, by the smallest disc that holds it. The last is for none. */
  private readonly fromDiscs: number[] = new Array(RADII.length + 1).fill(0);

  constructor(
    private readonly plan: FloorPlan,
    weights: BeliefWeights,
  ) {
    const { patches, smooth, lines, disc } = weights;
    const odds = [0, patches, smooth, lines, lines, ...RADII.map(() => disc)].map(Math.exp);
    const sum = odds.reduce((all, one) => all + one);
    this.prior = odds.map((one) => one / sum);
    this.posterior = [...this.prior];
    this.patchStrength = KERNEL_UNIT * Math.exp(weights.patchStrength);
    this.smoothStrength = KERNEL_UNIT * Math.exp(weights.smoothStrength);
    this.amountStrength = KERNEL_UNIT * Math.exp(weights.amountStrength);
    this.lineStrength = Math.exp(weights.lineStrength);
    this.forgetting = 1 / (1 + Math.exp(-weights.forgetting));
    this.recount(plan.dock);
    this.sumDiscs();
  }

  /** Of the dirt in a cell, over the cells visited. */
  get mean(): number {
    return this.share * this.amount;
  }

  /** The probability that the dirt does not lie evenly. */
  get uneven(): number {
    return 1 - this.posterior[EVEN];
  }

  get variance(): number {
    return Math.max(0.5, (this.squares + 16) / (this.visited + 2) - this.mean ** 2);
  }

  /** Call it on the first visit to a cell. */
  learn(cell: Cell): void {
    const { grid, found, dock } = this.plan;
    if (this.dirtNear.length !== grid.size) this.recount(cell);
    if (cell === dock) return;
    const dirt = found[cell];
    const disc = this.discAt(grid.row(cell), grid.col(cell));
    this.reweigh(cell, disc, dirt > 0);
    this.count(cell);
    for (let wider = disc; wider < RADII.length; wider++) this.discs.add(wider, 1, dirt);
    this.visited++;
    this.total += dirt;
    this.squares += dirt * dirt;
    if (dirt > 0) this.dirty++;
    // The first guesses count as two cells, and as one dirty one.
    this.share = (this.dirty + 0.8) / (this.visited + 2);
    this.amount = (this.total + 4) / (this.dirty + 1);
    this.fallback = 0.6 * this.share + 0.12;
    this.sumDiscs();
  }

  /** The dirt in a cell: as sensed, or else as expected. */
  at(cell: Cell): number {
    const sensed = this.plan.cells[cell];
    if (sensed >= 0) return sensed;
    const { posterior, near, fallback, lineStrength, amountStrength } = this;
    const row = this.plan.grid.row(cell);
    const col = cell - row * this.plan.grid.cols;
    const chance =
      posterior[EVEN] * this.share +
      posterior[PATCHES] * near.chance(cell, fallback, this.patchStrength) +
      posterior[SMOOTH] * near.chance(cell, this.share, this.smoothStrength) +
      posterior[ROWS] * this.rows.chance(row, fallback, lineStrength) +
      posterior[COLUMNS] * this.columns.chance(col, fallback, lineStrength) +
      this.fromDiscs[this.discAt(row, col)];
    return (chance * (this.dirtNear[cell] + amountStrength * this.amount)) / (near.dirty[cell] + amountStrength);
  }

  /** From 0 to about 1: how much of the floor round a cell has been visited. */
  visitedNear(cell: Cell): number {
    return this.near.visited[cell] / KERNEL_SUM;
  }

  /** Bayes' rule. A little weight then returns to the prior, since one house may mix several kinds. */
  private reweigh(cell: Cell, disc: number, dirty: boolean): void {
    const { posterior, prior, forgetting } = this;
    let sum = 0;
    for (let model = 0; model < MODELS; model++) {
      const chance = this.chanceBy(model, cell, disc);
      posterior[model] *= dirty ? chance : 1 - chance;
      sum += posterior[model];
    }
    for (let model = 0; model < MODELS; model++) {
      posterior[model] = ((1 - forgetting) * posterior[model]) / sum + forgetting * prior[model];
    }
  }

  private chanceBy(model: number, cell: Cell, disc: number): number {
    const { grid } = this.plan;
    if (model >= FIRST_DISC)
      return model - FIRST_DISC >= disc ? this.inside(model - FIRST_DISC) : this.outside(model - FIRST_DISC);
    if (model === PATCHES) return this.near.chance(cell, this.fallback, this.patchStrength);
    if (model === SMOOTH) return this.near.chance(cell, this.share, this.smoothStrength);
    if (model === ROWS) return this.rows.chance(grid.row(cell), this.fallback, this.lineStrength);
    if (model === COLUMNS) return this.columns.chance(grid.col(cell), this.fallback, this.lineStrength);
    return this.share;
  }

  /** A disc's model takes dirt to be common inside it, and all but absent outside. */
  private inside(disc: number): number {
    return this.discs.chance(disc, 0.45, 4);
  }

  private outside(disc: number): number {
    return (this.dirty - this.discs.dirty[disc] + 0.05) / (this.visited - this.discs.visited[disc] + 5);
  }

  private sumDiscs(): void {
    const { posterior, fromDiscs } = this;
    fromDiscs[RADII.length] = 0;
    for (let disc = RADII.length - 1; disc >= 0; disc--) {
      fromDiscs[disc] = fromDiscs[disc + 1] + posterior[FIRST_DISC + disc] * this.inside(disc);
    }
    for (let disc = 0, beyond = 0; disc < RADII.length; disc++) {
      beyond += posterior[FIRST_DISC + disc] * this.outside(disc);
      fromDiscs[disc + 1] += beyond;
    }
  }

  private discAt(row: number, col: number): number {
    const { grid, dock } = this.plan;
    const down = row - grid.row(dock);
    const across = col - grid.col(dock);
    const square = down * down + across * across;
    return square < DISC_AT.length ? DISC_AT[square] : RADII.length;
  }

  private count(cell: Cell): void {
    const { grid, found } = this.plan;
    const dirt = found[cell];
    this.rows.add(grid.row(cell), 1, dirt);
    this.columns.add(grid.col(cell), 1, dirt);
    for (let down = -KERNEL_RADIUS; down <= KERNEL_RADIUS; down++) {
      for (let across = -KERNEL_RADIUS; across <= KERNEL_RADIUS; across++) {
        const weight = KERNEL[down * down + across * across];
        const other = cell + down * grid.cols + across;
        this.near.add(other, weight, dirt);
        this.dirtNear[other] += weight * dirt;
      }
    }
  }

  /** The plan has moved to a new grid, so all the visited cells but the newest are counted again. */
  private recount(newest: Cell): void {
    const { grid, found, dock } = this.plan;
    this.near = new Counts(grid.size);
    this.dirtNear = new Int16Array(grid.size);
    this.rows = new Counts(grid.rows);
    this.columns = new Counts(grid.cols);
    for (let cell = 0; cell < grid.size; cell++) {
      if (found[cell] >= 0 && cell !== newest && cell !== dock) this.count(cell);
    }
  }
}
