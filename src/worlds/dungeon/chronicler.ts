import type { Spectator } from "../../core/world.js";
import type { DungeonAction, DungeonObservation } from "./dungeon.js";
import type { DungeonGame } from "./game.js";
import { describeEffect, describePlace, describeSigns } from "./narration.js";

/** Tells of a game that an agent plays, an action a line. */
export class Chronicler implements Spectator<DungeonAction> {
  private before: DungeonObservation;

  constructor(
    private readonly game: DungeonGame,
    private readonly say: (line: string) => void,
  ) {
    this.before = game.observation;
    say(`${describePlace(this.before)} ${describeSigns(this.before)}`.trimEnd());
  }

  follow(action: DungeonAction): void {
    const { game, before } = this;
    const now = game.observation;
    const arrived = game.outcome === undefined && (now.event === "moved" || now.event === "escaped");
    this.say(
      `  ${action.padEnd(6)} ${describeEffect(action, before, game)} ${arrived ? describeSigns(now) : ""}`.trimEnd(),
    );
    this.before = now;
  }
}
