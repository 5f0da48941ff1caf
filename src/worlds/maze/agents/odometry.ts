import { impossible } from "../../../core/contract/agent.js";
import { COL_STEP, type Heading, ROW_STEP } from "../../../core/grid/grid.js";
import { headingOf } from "../game.js";
import type { MazeAction, MazeObservation } from "../maze.js";
import { fold, NO_WRAP, narrowed, type Position } from "./wrap.js";

export const contradiction = (): RangeError => impossible("it contradicts what the same cell has shown before");

/**
 * Dead reckoning, with loop closure at bookmarks: meeting one at another position than it was left at proves a wrap.
 */
export class Odometry implements Position {
  row = 0;
  col = 0;
  /** The wrap as far as bookmarks prove it. It is a new object whenever it changes. */
  wrap = NO_WRAP;
  /** Where each bookmark was left, in the order of their numbers. */
  readonly bookmarks: Position[] = [];
  /** The number of the latest bookmark on each cell that has one. */
  private readonly latest = new Map<string, number>();

  /** Follows an action. Returns its heading, if it was a move. */
  update({ wall, bookmark }: MazeObservation, action?: MazeAction): Heading | undefined {
    if (action === undefined || action === "B") {
      if (wall || bookmark) throw impossible("only a move can meet a wall or a bookmark");
      if (action === "B") this.latest.set(this.keyOf(this), this.bookmarks.push({ row: this.row, col: this.col }));
      return undefined;
    }
    const heading = headingOf(action);
    if (wall && bookmark) throw impossible("a move that hits a wall enters no bookmark");
    if (wall) return heading;
    this.row += ROW_STEP[heading];
    this.col += COL_STEP[heading];
    if (bookmark) this.closeLoop(bookmark);
    return heading;
  }

  private closeLoop(bookmark: number): void {
    const leftAt = this.bookmarks[bookmark - 1];
    if (leftAt === undefined) throw impossible(`bookmark ${bookmark} has not been placed`);
    const wrap = narrowed(this.wrap, this, leftAt);
    if (wrap !== this.wrap) {
      this.wrap = wrap;
      this.latest.clear();
      for (const [index, position] of this.bookmarks.entries()) this.latest.set(this.keyOf(position), index + 1);
    }
    const latest = this.latest.get(this.keyOf(this));
    if (latest !== bookmark) throw impossible(`bookmark ${latest} has replaced bookmark ${bookmark}`);
  }

  private keyOf({ row, col }: Position): string {
    return `${fold(row, this.wrap.rows)},${fold(col, this.wrap.cols)}`;
  }
}
