import type { Wrap } from "../wrap.js";
import type { Policy } from "./policy.js";

/** Whatever the walls say, a bookmark is left after this many new passages, times the bookmarks so far. */
const LONGEST_GAP = 40;

/**
 * Decides when a bookmark is worth its step. Walls that are hard to predict show the wrap for nothing, so one is left
 * only after a stretch of featureless ground, or of ground that may have been walked already.
 */
export class BookmarkRule {
  private placed = 0;
  private passages = 0;
  /** A cumulative sum (CUSUM) of the evidence that one is needed. */
  private need = 0;
  private policy!: Policy;
  private threshold = 0;
  private surpriseWeight = 0;
  private aliasWeight = 0;

  follow(policy: Policy): void {
    this.policy = policy;
    this.threshold = Math.exp(policy.bookmarkThreshold + policy.bookmarkGrowth * Math.log(this.placed + 1));
    this.surpriseWeight = Math.exp(policy.bookmarkSurprise);
    this.aliasWeight = Math.exp(policy.bookmarkAlias);
  }

  /** Takes in the chance that the wall model gave to what a probe met, and the chance that its cell was an alias. */
  noteProbe(wall: boolean, evidence: number, alias: number): void {
    this.need = Math.max(0, this.need + 1 + Math.log(evidence) * this.surpriseWeight + alias * this.aliasWeight);
    if (!wall) this.passages++;
  }

  noteBookmark(): void {
    this.placed++;
    this.passages = this.need = 0;
    this.follow(this.policy);
  }

  /** Whether to leave one on the passage just found. */
  due({ rows, cols }: Wrap): boolean {
    return this.passages > LONGEST_GAP * (this.placed + 1) || (!(rows && cols) && this.need >= this.threshold);
  }
}
