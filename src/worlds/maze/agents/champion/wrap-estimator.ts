import type { Heading } from "../../../../core/grid/grid.js";
import { grown } from "../occupancy-grid.js";
import { contradiction } from "../odometry.js";
import { gcd, NO_WRAP, type Wrap } from "../wrap.js";
import { Hypothesis } from "./hypothesis.js";

/** A step in 16 bits: two for the terrain met, two for the heading, and the rest for its Bayes factor, in sixteenths. */
type HistoryEntry = number;

export const BOOKMARK_ENTRY: HistoryEntry = 0;
const MOST_FACTOR = 100;

export const moveEntry = (heading: Heading, met: number, factor: number): HistoryEntry =>
  met | (heading << 2) | (Math.floor(16 * Math.min(factor, MOST_FACTOR) + 0.5) << 4);

/** False where the step contradicts the hypothesis. */
function follow(hypothesis: Hypothesis, entry: HistoryEntry): boolean {
  if (entry !== BOOKMARK_ENTRY) return hypothesis.move((entry >> 2) & 3, entry & 3, (entry >> 4) / 16);
  hypothesis.bookmark();
  return true;
}

/** Assumptions may replay this many steps for each step taken, and the allowance besides. */
const REPLAYS_A_STEP = 3;
const REPLAY_ALLOWANCE = 2000;

const same = (a: Wrap, b: Wrap): boolean => a.rows === b.rows && a.cols === b.cols;

/**
 * Decides which wrap to map by. Bookmarks prove a wrap, but walls often make one likely much sooner, and then it is
 * assumed. Every step is kept, so that a wrong assumption can be undone by building the map again.
 */
export class WrapEstimator {
  hypothesis = new Hypothesis(NO_WRAP);
  /** The odds at which a period is assumed. */
  threshold = Number.POSITIVE_INFINITY;
  private penalty = 1;
  private proven = NO_WRAP;
  private readonly refuted: Wrap[] = [];
  private history = new Uint16Array(512);
  private steps = 0;
  private replayed = 0;

  get assuming(): boolean {
    return !same(this.hypothesis.wrap, this.proven);
  }

  /** @param proven The wrap that bookmarks prove, after this step. */
  update(entry: HistoryEntry, proven: Wrap): void {
    if (this.steps === this.history.length) this.history = grown(this.history, 2 * this.steps);
    this.history[this.steps++] = entry;
    if (proven !== this.proven && this.prove(proven)) return;
    if (!follow(this.hypothesis, entry)) {
      this.refuted.push(this.hypothesis.wrap);
      this.adoptProven();
    }
    this.assume();
  }

  /** Drops the present assumption, and asks this many times the odds of any other. */
  retract(penalty: number): void {
    this.penalty *= penalty;
    this.adoptProven();
    this.assume();
  }

  /** True where the map had to be built again. */
  private prove(proven: Wrap): boolean {
    this.proven = proven;
    const { rows, cols } = this.hypothesis.wrap;
    const wrap = { rows: gcd(rows, proven.rows), cols: gcd(cols, proven.cols) };
    if (same(wrap, this.hypothesis.wrap)) return false;
    if (!this.adopt(wrap)) this.adoptProven();
    return true;
  }

  private assume(): void {
    const { height, width, wrap } = this.hypothesis;
    const side = width.odds > height.odds ? width : height;
    if (side.odds < this.threshold * this.penalty) return;
    if (this.replayed > REPLAYS_A_STEP * this.steps + REPLAY_ALLOWANCE) return;
    const assumed = side === width ? { rows: wrap.rows, cols: side.mode } : { rows: side.mode, cols: wrap.cols };
    if (this.refuted.some((wrong) => same(wrong, assumed)) || !this.adopt(assumed)) side.refuteMode();
  }

  private adoptProven(): void {
    if (!this.adopt(this.proven)) throw contradiction();
  }

  /** Replaces the hypothesis, unless the history contradicts the wrap. */
  private adopt(wrap: Wrap): boolean {
    const hypothesis = new Hypothesis(wrap);
    for (let step = 0; step < this.steps; step++, this.replayed++) {
      if (!follow(hypothesis, this.history[step])) return false;
    }
    this.hypothesis = hypothesis;
    return true;
  }
}
