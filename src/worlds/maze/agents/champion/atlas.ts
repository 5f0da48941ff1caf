import type { Heading } from "../../../../core/grid/grid.js";
import { grown } from "../chart.js";
import { contradiction } from "../odometry.js";
import { gcd, NO_WRAP, type Wrap } from "../wrap.js";
import { BOOKMARKING, Draft, moveStep, type Step } from "./draft.js";

const ODDS_TO_GUESS = 12;
/** Guesses may redraw this many steps for each step taken, and the allowance besides. */
const REDRAWS_A_STEP = 3;
const REDRAW_ALLOWANCE = 2000;

const same = (a: Wrap, b: Wrap): boolean => a.rows === b.rows && a.cols === b.cols;

/**
 * Decides which wrap to chart by. Bookmarks prove a wrap, but walls often make one likely much sooner, so the
 * draft is folded on a guess. Every step is kept, so that a wrong guess can be undone by drawing the journey again.
 */
export class Atlas {
  draft = new Draft(NO_WRAP);
  private proven = NO_WRAP;
  private readonly refuted: Wrap[] = [];
  private oddsToGuess = ODDS_TO_GUESS;
  private journal = new Uint16Array(256);
  private steps = 0;
  private redrawn = 0;

  get guessing(): boolean {
    return !same(this.draft.wrap, this.proven);
  }

  bookmark(): void {
    this.draft.follow(this.keep(BOOKMARKING));
  }

  /** @param expected The chance that the walls alone gave to what the move met. */
  move(heading: Heading, met: number, expected: number, proven: Wrap): void {
    const step = this.keep(moveStep(heading, met, 1 / expected));
    if (proven !== this.proven && this.prove(proven)) return;
    if (!this.draft.follow(step)) {
      this.refuted.push(this.draft.wrap);
      this.drawProven();
    }
    this.guess();
  }

  /** Gives up the present guess, and asks this many times the odds of any other. */
  doubt(factor: number): void {
    this.oddsToGuess *= factor;
    this.drawProven();
    this.guess();
  }

  /** Learns from standing on a bookmark. True where the draft had to be drawn again. */
  private prove(proven: Wrap): boolean {
    this.proven = proven;
    const { rows, cols } = this.draft.wrap;
    const wrap = { rows: gcd(rows, this.proven.rows), cols: gcd(cols, this.proven.cols) };
    if (same(wrap, this.draft.wrap)) return false;
    if (!this.draw(wrap)) this.drawProven();
    return true;
  }

  private guess(): void {
    const { rowOdds, colOdds, wrap } = this.draft;
    const side = colOdds.odds > rowOdds.odds ? colOdds : rowOdds;
    if (side.odds < this.oddsToGuess || this.redrawn > REDRAWS_A_STEP * this.steps + REDRAW_ALLOWANCE) return;
    const guess = side === colOdds ? { ...wrap, cols: side.favourite } : { ...wrap, rows: side.favourite };
    if (this.refuted.some((wrong) => same(wrong, guess)) || !this.draw(guess)) side.refuteFavourite();
  }

  private keep(step: Step): Step {
    if (this.steps === this.journal.length) this.journal = grown(this.journal, 2 * this.steps);
    this.journal[this.steps++] = step;
    return step;
  }

  private drawProven(): void {
    if (!this.draw(this.proven)) throw contradiction();
  }

  /** Replaces the draft, unless the journey contradicts the wrap. */
  private draw(wrap: Wrap): boolean {
    const draft = new Draft(wrap);
    for (let step = 0; step < this.steps; step++, this.redrawn++) {
      if (!draft.follow(this.journal[step])) return false;
    }
    this.draft = draft;
    return true;
  }
}
