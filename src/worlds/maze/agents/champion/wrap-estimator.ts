import { grown } from "../occupancy-grid.js";
import { contradiction } from "../odometry.js";
import { gcd, NO_WRAP, type Wrap } from "../wrap.js";
import { type HistoryEntry, Hypothesis } from "./hypothesis.js";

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
  update(step: HistoryEntry, proven: Wrap): void {
    if (this.steps === this.history.length) this.history = grown(this.history, 2 * this.steps);
    this.history[this.steps++] = step;
    if (proven !== this.proven && this.prove(proven)) return;
    if (!this.hypothesis.follow(step)) {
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
    const { rows, cols, wrap } = this.hypothesis;
    const side = cols.odds > rows.odds ? cols : rows;
    if (side.odds < this.threshold * this.penalty) return;
    if (this.replayed > REPLAYS_A_STEP * this.steps + REPLAY_ALLOWANCE) return;
    const assumed = side === cols ? { rows: wrap.rows, cols: side.mode } : { rows: side.mode, cols: wrap.cols };
    if (this.refuted.some((wrong) => same(wrong, assumed)) || !this.adopt(assumed)) side.refuteMode();
  }

  private adoptProven(): void {
    if (!this.adopt(this.proven)) throw contradiction();
  }

  /** Replaces the hypothesis, unless the history contradicts the wrap. */
  private adopt(wrap: Wrap): boolean {
    const hypothesis = new Hypothesis(wrap);
    for (let step = 0; step < this.steps; step++, this.replayed++) {
      if (!hypothesis.follow(this.history[step])) return false;
    }
    this.hypothesis = hypothesis;
    return true;
  }
}
