import type { Spectator } from "../../core/contract/game.js";
import type { DungeonAction, DungeonObservation } from "./dungeon.js";
import type { DungeonGame } from "./game.js";
import { describeEffect, describePlace, signsIn } from "./narration.js";

/** Tells of a game that an agent plays. */
export class Narrator implements Spectator<DungeonAction> {
  private before: DungeonObservation;

  constructor(
    private readonly game: DungeonGame,
    private readonly say: (line: string) => void,
  ) {
    this.before = game.observation;
    say([describePlace(this.before), ...signsIn(this.before)].join("\n"));
  }

  follow(action: DungeonAction): void {
    const { game, before } = this;
    const now = game.observation;
    const arrived = game.outcome === undefined && (now.event === "moved" || now.event === "escaped");
    const lines = [describeEffect(action, before, game), ...(arrived ? signsIn(now) : [])];
    this.say(`  ${action.padEnd(7)}${lines.join("\n".padEnd(10))}`);
    this.before = now;
  }
}
