import type { Wrap } from "../wrap.js";
import type { Tastes } from "./tastes.js";

/** Whatever the walls say, a bookmark is left after this many new passages, times the bookmarks so far. */
const LONGEST_GAP = 40;

/**
 * Decides when a bookmark is worth its step. Walls that are hard to predict show the wrap for nothing, so one is
 * left only after a stretch of featureless ground, or of ground that may have been walked already.
 */
export class Bookmarker {
  private placed = 0;
  private passages = 0;
  private need = 0;

  /** Takes in a finding: the chance that the walls gave it, and the chance that its cell was new. */
  notice(wall: boolean, expected: number, fresh: number, tastes: Tastes): void {
    const change = 1 + Math.log(expected) * Math.exp(tastes.landmark) + (1 - fresh) * Math.exp(tastes.suspicion);
    this.need = Math.max(0, this.need + change);
    if (!wall) this.passages++;
  }

  /** Whether to leave one on the passage just found. */
  decide({ rows, cols }: Wrap, tastes: Tastes): boolean {
    const number = this.placed + 1;
    const overdue = this.passages > LONGEST_GAP * number;
    if (!overdue) {
      if (rows && cols) return false;
      const gap = tastes.gap + tastes.gapGrowth * Math.log(number);
      if (this.need < Math.exp(gap)) return false;
    }
    return true;
  }

  noticeBookmark(): void {
    this.placed++;
    this.passages = this.need = 0;
  }
}
