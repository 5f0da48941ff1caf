import type { Cell } from "../../../../core/grid/grid.js";
import { exp, logistic, power } from "../../../../core/math.js";
import { type FloorPlan, WALL } from "../floor-plan.js";
import type { Weights } from "./weights.js";

/** The share of cells taken to be dirty, and the dirt in each, before any has been seen. */
const [FIRST_SHARE, FIRST_AMOUNT] = [0.4, 4];
/** How much a cell says about another, by the square of the distance between them. */
const KERNEL = [0, 1, 1 / 2, 0, 1 / 6, 1 / 12, 0, 0, 0];
const DISC_RADII = [1.5, 2.5, 3.5, 4.5, 5.5, 7, 9, 11];

/** A beta distribution over the share of some cells that are dirty. Its prior counts as so many `cells`. */
class Tally {
  private dirty: number;

  constructor(
    share = FIRST_SHARE,
    private cells = 0.5,
  ) {
    this.dirty = share * cells;
  }

  get share(): number {
    return this.dirty / this.cells;
  }

  add(cells: number, dirty: number): this {
    this.cells += cells;
    this.dirty += dirty;
    return this;
  }
}

/** What the models are told of a cell. Its row and column count from the dock. */
interface Place {
  readonly row: number;
  readonly col: number;
  /** Whether a known wall touches it, even at a corner. */
  readonly byWall: boolean;
  /** The visited cells round it, and the dirty ones among them, each weighted by the kernel. */
  readonly near: number;
  readonly dirtyNear: number;
}

/** A way in which dirt may lie. It gives the tally of the cells that it takes to be like this one. */
type Model = (place: Place) => Tally;

/** The fewer the cells that the prior counts as, the more solid the patches. */
function patches(all: Tally, cells: number): Model {
  return ({ near, dirtyNear }) => new Tally((all.share + FIRST_SHARE) / 2, cells).add(near, dirtyNear);
}

function edge(): Model {
  const [rim, middle] = [new Tally(), new Tally()];
  return ({ byWall }) => (byWall ? rim : middle);
}

function lines(share: number, lineOf: (place: Place) => number): Model {
  const tallies = new Map<number, Tally>();
  return (place) => {
    const tally = tallies.get(lineOf(place));
    if (tally) return tally;
    const first = new Tally(share, 1);
    tallies.set(lineOf(place), first);
    return first;
  };
}

/** Dirty round the dock, and all but clean outside. */
function disc(radius: number): Model {
  const [inside, outside] = [new Tally(FIRST_SHARE, 4), new Tally(0.01, 5)];
  return ({ row, col }) => (row * row + col * col <= radius * radius ? inside : outside);
}

/**
 * The dirt to expect in a cell not yet visited, by Bayesian model averaging. Each model gives the chance that the cell
 * is dirty, and counts for as much as it foretold the cells visited so far.
 */
export class DirtBelief {
  private readonly all = new Tally(FIRST_SHARE, 2);
  private dirtyCells = 1;
  private dirtFound = FIRST_AMOUNT;
  private readonly models: { readonly tallyOf: Model; probability: number }[];

  constructor(
    private readonly plan: FloorPlan,
    weights: Weights["belief"],
  ) {
    const lineShare = logistic(weights.lineShare);
    const kinds: [number, Model[]][] = [
      [0, [() => this.all]],
      [weights.patches, [patches(this.all, 0.05), patches(this.all, 0.5)]],
      [weights.edge, [edge()]],
      [weights.lines, [lines(lineShare, ({ row }) => row), lines(lineShare, ({ col }) => col)]],
      [weights.discs, DISC_RADII.map(disc)],
    ];
    this.models = kinds.flatMap(([odds, models]) =>
      models.map((tallyOf) => ({ tallyOf, probability: exp(odds) / models.length })),
    );
    this.normalise();
  }

  /** The dirt in a cell, over all those visited. */
  get mean(): number {
    return (this.all.share * this.dirtFound) / this.dirtyCells;
  }

  /** From 0 to 1, and small until it is all but sure that the dirt does not lie evenly. */
  get unevenness(): number {
    return power(1 - this.models[0].probability, 8);
  }

  /** Bayes' rule. Call it on the first visit to a cell. */
  learn(cell: Cell): void {
    if (cell === this.plan.dock) return;
    const dirt = this.plan.found[cell];
    const place = this.placeOf(cell);
    for (const model of this.models) {
      const tally = model.tallyOf(place);
      model.probability *= dirt > 0 ? tally.share : 1 - tally.share;
      tally.add(1, Math.sign(dirt));
    }
    this.normalise();
    this.dirtFound += dirt;
    if (dirt > 0) this.dirtyCells++;
  }

  /** The dirt in a cell: as sensed, or else as expected. */
  at(cell: Cell): number {
    if (this.plan.cells[cell] >= 0) return this.plan.cells[cell];
    const place = this.placeOf(cell);
    let chance = 0;
    for (const { tallyOf, probability } of this.models) chance += probability * tallyOf(place).share;
    return (chance * this.dirtFound) / this.dirtyCells;
  }

  private normalise(): void {
    const sum = this.models.reduce((all, { probability }) => all + probability, 0);
    for (const model of this.models) model.probability /= sum;
  }

  private placeOf(cell: Cell): Place {
    const { grid, cells, found, dock } = this.plan;
    let near = 0;
    let dirtyNear = 0;
    let byWall = false;
    for (let down = -2; down <= 2; down++) {
      for (let across = -2; across <= 2; across++) {
        const other = cell + down * grid.cols + across;
        const square = down * down + across * across;
        if (found[other] >= 0 && other !== dock) near += KERNEL[square];
        if (found[other] > 0) dirtyNear += KERNEL[square];
        if (square <= 2 && cells[other] === WALL) byWall = true;
      }
    }
    return { row: grid.row(cell) - grid.row(dock), col: grid.col(cell) - grid.col(dock), byWall, near, dirtyNear };
  }
}
