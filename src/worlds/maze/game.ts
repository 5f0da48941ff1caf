import { Game, notAnAction } from "../../core/contract/game.js";
import type { Cell, Heading } from "../../core/grid/grid.js";
import type { Maze, MazeAction, MazeObservation, MazeOutcome } from "./maze.js";

const NOTHING: MazeObservation = Object.freeze({ wall: false, bookmark: 0 });
const WALL: MazeObservation = Object.freeze({ wall: true, bookmark: 0 });

export class MazeGame extends Game<MazeObservation, MazeAction, MazeOutcome> {
  /** Where the player is. */
  cell: Cell;
  readonly treasure: Cell;
  private sensed = NOTHING;
  /** Each cell's bookmark, or 0. Made with the first bookmark, so that a clone before it costs nothing. */
  private bookmarks: Int32Array | undefined = undefined;
  private bookmarksPlaced = 0;

  constructor(readonly map: Maze) {
    super("unsolved", true);
    this.cell = map.start;
    this.treasure = map.treasure;
  }

  protected observe(): MazeObservation {
    return this.sensed;
  }

  protected computeScore(): number {
    const { outcome } = this;
    if (outcome === undefined || outcome === "solved") return this.steps;
    return (outcome === "unsolved" ? 2 : 3) * this.map.maxSteps;
  }

  get won(): boolean {
    return this.outcome === "solved";
  }

  /** @internal The part of the score that is steps taken. */
  get stepsScored(): number {
    return this.steps;
  }

  bookmarkAt(cell: Cell): number {
    return this.bookmarks === undefined ? 0 : this.bookmarks[cell];
  }

  clone(): MazeGame {
    return this.copyWith({ bookmarks: this.bookmarks?.slice() });
  }

  protected apply(action: MazeAction): void {
    if (action === "B") this.placeBookmark();
    else this.move(headingOf(action));
    this.steps++;
    if (this.search()) this.outcome = "solved";
    else if (this.steps === this.map.maxSteps) this.outcome = "unsolved";
  }

  /** Looks in the player's cell, after each step. True if that solves the maze. */
  protected search(): boolean {
    return this.cell === this.treasure;
  }

  private placeBookmark(): void {
    this.bookmarks ??= new Int32Array(this.map.grid.size);
    this.bookmarks[this.cell] = ++this.bookmarksPlaced;
    this.sensed = NOTHING;
  }

  private move(heading: Heading): void {
    const next = this.map.grid.neighbour(this.cell, heading);
    if (this.map.walls[next] === 1) {
      this.sensed = WALL;
      return;
    }
    this.cell = next;
    const bookmark = this.bookmarkAt(next);
    this.sensed = bookmark === 0 ? NOTHING : { wall: false, bookmark };
  }
}

export function headingOf(move: MazeAction): Heading {
  switch (move) {
    case "U":
      return 0;
    case "R":
      return 1;
    case "D":
      return 2;
    case "L":
      return 3;
    default:
      throw notAnAction(move);
  }
}
