import { type OccupancyGrid, UNKNOWN } from "../occupancy-grid.js";
import type { Line, Lines } from "./lines.js";

/** A longer period is found by bookmarks alone. */
const LONGEST = 2048;
/** How many periods are tested against one cell, the shortest first. */
const MOST_TESTED = 16;
const MOST_WEIGHT = 1e9;

/** The prior weight of all the periods longer than this one. Short sides are likelier than long ones. */
const priorOfLonger = (period: number): number => 1 / (period + 7);
/** Few mazes have a side of less than 4. */
const prior = (period: number): number => (period < 4 ? 0.03 : 1) * (priorOfLonger(period - 1) - priorOfLonger(period));

/** How far a place on a line is from the farthest cell known on it. No longer period gives that place a known alias. */
const reach = ({ first, last }: Line, along: number): number => Math.max(along - first, last - along);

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
  private readonly candidates: { readonly period: number; weight: number }[] = [];
  private longestConsidered = 0;
  private total = 0;

  /** @param counted The lines whose number this is: the columns if it is `horizontal`, or else the rows. */
  constructor(
    private readonly map: OccupancyGrid,
    private readonly counted: Lines,
    private readonly horizontal: boolean,
  ) {
    this.considerLonger();
    this.normalise();
  }

  /** The chance that an unknown cell is an alias of a known one on its line, if the known ones have no gaps. */
  chanceOfAlias(line: Line, along: number): number {
    const { candidates } = this;
    const longest = reach(line, along);
    let weight = 0;
    for (let i = 0; this.tests(i, longest); i++) weight += candidates[i].weight;
    return weight && weight / this.total;
  }

  /** Takes in a probe before it is mapped. Each period that foretold it gains by this Bayes factor. */
  update(line: Line, along: number, terrain: number, factor: number): void {
    const { candidates } = this;
    const longest = reach(line, along);
    let changed = false;
    for (let i = 0; this.tests(i, longest); i++) {
      const { period, weight } = candidates[i];
      const alias = this.terrainAt(line, along - period) || this.terrainAt(line, along + period);
      if (alias === UNKNOWN) continue;
      changed = true;
      if (alias === terrain) candidates[i].weight = Math.min(weight * factor, MOST_WEIGHT);
      else candidates.splice(i--, 1);
    }
    if (this.considerLonger() || changed) this.normalise();
  }

  refuteMode(): void {
    const index = this.candidates.findIndex(({ period }) => period === this.mode);
    this.candidates.splice(index, 1);
    this.normalise();
  }

  private tests(candidate: number, longest: number): boolean {
    const { candidates } = this;
    return candidate < candidates.length && candidate < MOST_TESTED && candidates[candidate].period <= longest;
  }

  private terrainAt({ index, first, last }: Line, along: number): number {
    if (along < first || along > last) return UNKNOWN;
    const cell = this.horizontal ? this.map.at(index, along) : this.map.at(along, index);
    return this.map.terrain[cell];
  }

  /** Makes candidates of the periods that the map has grown to test. False where there were none. */
  private considerLonger(): boolean {
    // Once the map is folded, the true period can only be a divisor of the fold, and seldom is a smaller one.
    const folded = this.counted.period;
    const longest = Math.min(LONGEST, folded ? folded >> 1 : this.counted.span + 2);
    if (this.longestConsidered >= longest) return false;
    while (this.longestConsidered < longest) {
      const period = ++this.longestConsidered;
      if (folded % period === 0) this.candidates.push({ period, weight: prior(period) / (folded ? 10 : 1) });
    }
    return true;
  }

  private normalise(): void {
    const folded = this.counted.period;
    let best = 0;
    let others = folded ? prior(folded) : priorOfLonger(this.longestConsidered);
    this.mode = 0;
    for (const { period, weight } of this.candidates) {
      others += Math.min(best, weight);
      if (weight <= best) continue;
      best = weight;
      this.mode = period;
    }
    this.odds = best / others;
    this.total = best + others;
  }
}
