import { UNKNOWN } from "../chart.js";
import type { Line, Lines, Survey } from "./survey.js";

/** A longer side is found by bookmarks alone. */
const LONGEST = 2048;
/** How many lengths are tried against one place, the shortest first. */
const MOST_TRIED = 16;
const MOST_WEIGHT = 1e9;

/** Short sides are likelier than long ones, save the very shortest, and people like round numbers. */
function prior(side: number): number {
  const roundness = side % 10 === 0 ? 2.5 : side % 5 === 0 ? 1.3 : 1;
  const roominess = side < 4 ? 0.03 : 1;
  return (roundness * roominess) / (side + 6) ** 2;
}

/** The prior weight of all the sides longer than each. */
const LONGER = new Float64Array(LONGEST + 1).fill(1 / LONGEST);
for (let side = LONGEST; side > 0; side--) LONGER[side - 1] = LONGER[side] + prior(side);

/**
 * The odds on each length that the maze may have in one direction. If the length is right, a place and its twin
 * that far along the line are one cell. So a finding that differs from its twin refutes the length, at no cost
 * in steps, and one that agrees supports it.
 */
export class SideOdds {
  /** The likeliest length, and the odds on it against all others. They are 0 while there is no candidate. */
  favourite = 0;
  odds = 0;
  /** The lengths that the chart is long enough to test and has not refuted, shortest first. */
  private readonly sides: number[] = [];
  private readonly weights: number[] = [];
  private longestAdmitted = 0;
  private total = 0;
  /** The length that the chart is folded to, or 0. The true one may still be a divisor of it. */
  private readonly charted: number;
  private readonly lines: Lines;
  private readonly crossLines: Lines;

  /** @param level Whether this is the length of the rows, not of the columns. */
  constructor(
    private readonly survey: Survey,
    private readonly level: boolean,
  ) {
    this.charted = level ? survey.wrap.cols : survey.wrap.rows;
    this.lines = level ? survey.rows : survey.cols;
    this.crossLines = level ? survey.cols : survey.rows;
    this.admitLonger();
    this.recount();
  }

  /** The chance that an unknown place is a cell already charted elsewhere on its line. */
  chanceCharted(index: number, along: number): number {
    const { sides, weights } = this;
    if (sides.length === 0) return 0;
    const line = this.lines.get(index);
    let chance = 0;
    for (let i = 0; this.reaches(i, line, along); i++) {
      if (this.twin(index, line, along, sides[i]) !== UNKNOWN) chance += weights[i] / this.total;
    }
    return Math.min(chance, 1);
  }

  /** Takes in a finding before it is charted. Each length that foretold it gains by the factor `support`. */
  weigh(index: number, along: number, terrain: number, support: number): void {
    const { sides, weights } = this;
    const line = this.lines.get(index);
    let changed = false;
    for (let i = 0; this.reaches(i, line, along); i++) {
      const twin = this.twin(index, line, along, sides[i]);
      if (twin === UNKNOWN) continue;
      changed = true;
      if (twin === terrain) weights[i] = Math.min(weights[i] * support, MOST_WEIGHT);
      else this.remove(i--);
    }
    if (this.admitLonger() || changed) this.recount();
  }

  refuteFavourite(): void {
    this.remove(this.sides.indexOf(this.favourite));
    this.recount();
  }

  private remove(candidate: number): void {
    this.sides.splice(candidate, 1);
    this.weights.splice(candidate, 1);
  }

  private reaches(candidate: number, { first, last }: Line, along: number): boolean {
    if (candidate >= this.sides.length || candidate >= MOST_TRIED) return false;
    return this.sides[candidate] <= Math.max(along - first, last - along);
  }

  private twin(index: number, { first, last }: Line, along: number, side: number): number {
    const before = along - side >= first ? this.terrainAt(index, along - side) : UNKNOWN;
    return before === UNKNOWN && along + side <= last ? this.terrainAt(index, along + side) : before;
  }

  private terrainAt(index: number, along: number): number {
    const place = this.level ? this.survey.at(index, along) : this.survey.at(along, index);
    return this.survey.terrain[place];
  }

  /** Makes candidates of the lengths that the chart has grown to test. False where there were none. */
  private admitLonger(): boolean {
    const { charted, crossLines } = this;
    const longest = Math.min(LONGEST, charted ? charted >> 1 : crossLines.most - crossLines.least + 2);
    if (this.longestAdmitted >= longest) return false;
    while (this.longestAdmitted < longest) {
      const side = ++this.longestAdmitted;
      if (charted % side !== 0) continue;
      this.sides.push(side);
      // The charted length has shown itself first, which a divisor of it would seldom allow.
      this.weights.push(prior(side) / (charted ? 10 : 1));
    }
    return true;
  }

  private recount(): void {
    const { weights } = this;
    let best = 0;
    let others = this.charted ? prior(this.charted) : LONGER[this.longestAdmitted];
    this.favourite = 0;
    for (let i = 0; i < weights.length; i++) {
      others += Math.min(best, weights[i]);
      if (weights[i] <= best) continue;
      best = weights[i];
      this.favourite = this.sides[i];
    }
    this.odds = best / others;
    this.total = best + others;
  }
}
