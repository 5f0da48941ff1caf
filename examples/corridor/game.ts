import { Game, notAnAction } from "../../src/core/contract/game.js";
import type { Rule } from "../../src/core/contract/rules.js";

/** A row of cells. Its file is one line, such as "..@...D". */
export interface Corridor {
  readonly length: number;
  readonly start: number;
  readonly door: number;
}

export const ACTIONS = ["left", "right"] as const;
export type CorridorAction = (typeof ACTIONS)[number];

export interface CorridorBriefing {
  /** The rule, where it is not standard. */
  readonly budget?: number;
}

export interface CorridorObservation {
  readonly atEnd: boolean;
}

export const BUDGET: Rule<number> = {
  about: "the steps allowed for each cell of the corridor, from 1 to 9",
  standard: 3,
  parse: (text) => (/^[1-9]$/.test(text) ? Number(text) : undefined),
};

export class CorridorGame extends Game<CorridorObservation, CorridorAction, "out" | "lost"> {
  cell: number;

  constructor(
    readonly map: Corridor,
    private readonly budget = BUDGET.standard,
  ) {
    super("lost", true);
    this.cell = map.start;
  }

  get won(): boolean {
    return this.outcome === "out";
  }

  clone(): CorridorGame {
    return this.copyWith({});
  }

  protected observe(): CorridorObservation {
    return { atEnd: this.cell === 0 || this.cell === this.map.length - 1 };
  }

  protected computeScore(): number {
    return this.outcome === undefined || this.won ? this.steps : 10 * this.map.length;
  }

  protected apply(action: CorridorAction): void {
    if (!ACTIONS.includes(action)) throw notAnAction(action);
    this.cell = Math.max(0, Math.min(this.map.length - 1, this.cell + (action === "left" ? -1 : 1)));
    this.steps++;
    if (this.cell === this.map.door) this.outcome = "out";
    else if (this.steps === this.budget * this.map.length) this.outcome = "lost";
  }
}
