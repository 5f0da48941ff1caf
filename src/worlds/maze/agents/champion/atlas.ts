import { COL_STEP, type Heading, ROW_STEP } from "../../../../core/grid/grid.js";
import { grown, PASSAGE, WALL } from "../chart.js";
import { gcd, NO_WRAP, narrowed, type Position, type Wrap } from "../wrap.js";
import { BOOKMARKING, Draft, moveStep, type Step } from "./draft.js";
import { type Parity, parityOf } from "./lattice.js";
import { BOOKMARKED } from "./survey.js";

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
  private row = 0;
  private col = 0;
  private readonly bookmarks: Position[] = [];
  private journal = new Uint16Array(256);
  private steps = 0;
  private redrawn = 0;

  get parity(): Parity {
    return parityOf(this.row, this.col);
  }

  get guessing(): boolean {
    return !same(this.draft.wrap, this.proven);
  }

  bookmark(): void {
    this.bookmarks.push({ row: this.row, col: this.col });
    this.draft.follow(this.keep(BOOKMARKING));
  }

  /** @param expected The chance that the walls alone gave to what the move met. */
  move(heading: Heading, wall: boolean, bookmark: number, expected: number): void {
    if (!wall) {
      this.row += ROW_STEP[heading];
      this.col += COL_STEP[heading];
    }
    const step = this.keep(moveStep(heading, wall ? WALL : bookmark ? BOOKMARKED : PASSAGE, 1 / expected));
    if (bookmark && this.prove(this.bookmarks[bookmark - 1])) return;
    if (!this.draft.follow(step)) {
      this.refuted.push(this.draft.wrap);
      this.draw(this.proven);
    }
    this.guess();
  }

  /** Gives up the present guess, and asks this many times the odds of any other. */
  doubt(factor: number): void {
    this.oddsToGuess *= factor;
    this.draw(this.proven);
    this.guess();
  }

  /** Learns from standing on a bookmark. True where the draft had to be drawn again. */
  private prove(leftAt: Position): boolean {
    this.proven = narrowed(this.proven, { row: this.row, col: this.col }, leftAt);
    const { rows, cols } = this.draft.wrap;
    const wrap = { rows: gcd(rows, this.proven.rows), cols: gcd(cols, this.proven.cols) };
    if (same(wrap, this.draft.wrap)) return false;
    if (!this.draw(wrap)) this.draw(this.proven);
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

  /** Replaces the draft, unless the journey contradicts the wrap. It never contradicts the proven one. */
  private draw(wrap: Wrap): boolean {
    const draft = new Draft(wrap);
    for (let step = 0; step < this.steps; step++, this.redrawn++) {
      if (!draft.follow(this.journal[step])) return false;
    }
    this.draft = draft;
    return true;
  }
}
