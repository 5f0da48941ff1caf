import type { Rule } from "../../core/contract/rules.js";
import { NOWHERE } from "../../core/grid/grid.js";
import { MazeGame } from "./game.js";
import { distancesFromStart, type Maze } from "./maze.js";

export const EVERY_TREASURE = { treasure: "anywhere" } as const;

export const TREASURE_RULE: Rule<string> = {
  about: 'where the treasure lies: "drawn", or "anywhere" to score the mean over every cell that can be reached',
  standard: "drawn",
  parse: (text) => (text === "drawn" || text === EVERY_TREASURE.treasure ? text : undefined),
};

/**
 * A maze with the treasure taken out, which is solved once every cell in reach has been entered. An agent cannot sense
 * the treasure, so this one game gives its exact score for every place where the treasure could lie. The score is
 * their mean.
 */
export class EveryTreasureGame extends MazeGame {
  override readonly treasure = NOWHERE;
  /** How many places the treasure could have. */
  readonly places: number;
  found = 0;
  private readonly unvisited: Uint8Array;
  /** Over the places found, the sum of the steps that it took to find each. */
  private stepsToFound = 0;

  constructor(map: Maze) {
    super(map);
    this.unvisited = Uint8Array.from(distancesFromStart(map), (moves) => Number(moves > 0));
    this.places = this.unvisited.reduce((count, place) => count + place, 0);
  }

  /** @internal */
  override get stepsScored(): number {
    return this.meanWith(this.steps);
  }

  override clone(): EveryTreasureGame {
    return Object.assign(super.clone() as EveryTreasureGame, { unvisited: this.unvisited.slice() });
  }

  protected override computeScore(): number {
    return this.meanWith(super.computeScore());
  }

  protected override search(): boolean {
    if (!this.unvisited[this.cell]) return false;
    this.unvisited[this.cell] = 0;
    this.stepsToFound += this.steps;
    return ++this.found === this.places;
  }

  /** The mean over all places, where each that was not found costs this much. */
  private meanWith(cost: number): number {
    return this.places === 0 ? cost : (this.stepsToFound + cost * (this.places - this.found)) / this.places;
  }
}
