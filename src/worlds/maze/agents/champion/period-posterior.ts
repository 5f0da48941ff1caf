import { UNKNOWN } from "../occupancy-grid.js";
import type { FeatureMap } from "./feature-map.js";
import type { Line, Lines } from "./lines.js";

/** A longer period is found by bookmarks alone. */
const LONGEST = 2048;
/** How many periods are tested against one cell, the shortest first. */
const MOST_TESTED = 16;
const MOST_WEIGHT = 1e9;

/** Where the other side is known, a period within this ratio of it is this many times likelier. */
const USUAL_ASPECT = 1.7;
const ASPECT_FACTOR = 6;

/** Short sides are likelier than long ones, save the very shortest, and people like round numbers. */
function prior(period: number): number {
  const round = period % 10 === 0 ? 2.5 : period % 5 === 0 ? 1.3 : 1;
  return ((period < 4 ? 0.03 : 1) * round) / ((period + 6) * (period + 6));
}

/** The prior weight of all the periods longer than each. */
const LONGER = new Float64Array(LONGEST + 1).fill(1 / LONGEST);
for (let period = LONGEST; period > 0; period--) LONGER[period - 1] = LONGER[period] + prior(period);

/**
 * The posterior of the maze's period in one direction: its number of rows, or of columns. If a period is right, cells
 * that far apart on a line are aliases. So a probe that differs from its alias refutes the period, at no cost in steps,
 * and one that agrees supports it.
 */
export class PeriodPosterior {
  /** The likeliest period, and the odds on it against all others. They are 0 while there is no candidate. */
  mode = 0;
  odds = 0;
  /** The periods that the map is long enough to test and has not refuted, shortest first. */
  private readonly periods: number[] = [];
  private readonly weights: number[] = [];
  private longestConsidered = 0;
  private total = 0;
  /** The period that the map is folded to, or 0. The true one may still be a divisor of it. */
  private readonly folded: number;
  /** The periods that would give the maze a usual shape: above the first, up to the second. */
  private readonly usualAbove: number;
  private readonly usualUpTo: number;
  private readonly lines: Lines;
  private readonly crossLines: Lines;

  /** @param horizontal Whether this is the period along a row, which is the number of columns. */
  constructor(
    private readonly map: FeatureMap,
    private readonly horizontal: boolean,
  ) {
    this.lines = horizontal ? map.rows : map.cols;
    this.crossLines = horizontal ? map.cols : map.rows;
    this.folded = this.crossLines.period;
    const otherSide = this.folded ? 0 : this.lines.period;
    this.usualAbove = Math.min(LONGEST, Math.floor(otherSide / USUAL_ASPECT));
    this.usualUpTo = Math.min(LONGEST, Math.floor(otherSide * USUAL_ASPECT));
    this.considerLonger();
    this.normalise();
  }

  /** The chance that an unknown cell is an alias of a known one on its line. */
  chanceOfAlias(index: number, along: number): number {
    const { periods, weights } = this;
    if (periods.length === 0) return 0;
    const line = this.lines.get(index);
    let weight = 0;
    for (let i = 0; this.reaches(i, line, along); i++) {
      if (this.aliasTerrain(index, line, along, periods[i]) !== UNKNOWN) weight += weights[i];
    }
    return Math.min(weight / this.total, 1);
  }

  /** Takes in a probe before it is mapped. Each period that foretold it gains by this Bayes factor. */
  update(index: number, along: number, terrain: number, factor: number): void {
    const { periods, weights } = this;
    const line = this.lines.get(index);
    let changed = false;
    for (let i = 0; this.reaches(i, line, along); i++) {
      const alias = this.aliasTerrain(index, line, along, periods[i]);
      if (alias === UNKNOWN) continue;
      changed = true;
      if (alias === terrain) weights[i] = Math.min(weights[i] * factor, MOST_WEIGHT);
      else this.remove(i--);
    }
    if (this.considerLonger() || changed) this.normalise();
  }

  refuteMode(): void {
    this.remove(this.periods.indexOf(this.mode));
    this.normalise();
  }

  private remove(candidate: number): void {
    this.periods.splice(candidate, 1);
    this.weights.splice(candidate, 1);
  }

  private reaches(candidate: number, { first, last }: Line, along: number): boolean {
    if (candidate >= this.periods.length || candidate >= MOST_TESTED) return false;
    return this.periods[candidate] <= Math.max(along - first, last - along);
  }

  private aliasTerrain(index: number, { first, last }: Line, along: number, period: number): number {
    const before = along - period >= first ? this.terrainAt(index, along - period) : UNKNOWN;
    return before === UNKNOWN && along + period <= last ? this.terrainAt(index, along + period) : before;
  }

  private terrainAt(index: number, along: number): number {
    const cell = this.horizontal ? this.map.at(index, along) : this.map.at(along, index);
    return this.map.terrain[cell];
  }

  /** Makes candidates of the periods that the map has grown to test. False where there were none. */
  private considerLonger(): boolean {
    const { folded } = this;
    const longest = Math.min(LONGEST, folded ? folded >> 1 : this.crossLines.span + 2);
    if (this.longestConsidered >= longest) return false;
    while (this.longestConsidered < longest) {
      const period = ++this.longestConsidered;
      if (folded % period !== 0) continue;
      this.periods.push(period);
      // The folded period has shown itself first, which a divisor of it would seldom allow.
      if (folded) this.weights.push(prior(period) / 10);
      else
        this.weights.push(prior(period) * (period > this.usualAbove && period <= this.usualUpTo ? ASPECT_FACTOR : 1));
    }
    return true;
  }

  private priorOfLonger(): number {
    const { longestConsidered: from } = this;
    const usual = LONGER[Math.max(from, this.usualAbove)] - LONGER[Math.max(from, this.usualUpTo)];
    return LONGER[from] + (ASPECT_FACTOR - 1) * usual;
  }

  private normalise(): void {
    const { weights } = this;
    let best = 0;
    let others = this.folded ? prior(this.folded) : this.priorOfLonger();
    this.mode = 0;
    for (let i = 0; i < weights.length; i++) {
      others += Math.min(best, weights[i]);
      if (weights[i] <= best) continue;
      best = weights[i];
      this.mode = this.periods[i];
    }
    this.odds = best / others;
    this.total = best + others;
  }
}
