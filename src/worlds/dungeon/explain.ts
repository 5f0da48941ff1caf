import { counted, grouped } from "../../core/text/text.js";
import type { DungeonGame } from "./game.js";

export function explainAdventure({ outcome, steps, gems, gemsInAll }: DungeonGame): string {
  const after = `after ${counted(steps, "action")}`;
  switch (outcome) {
    case "won":
      return `The player reached the end cave ${after}, with ${grouped(gems)} of ${counted(gemsInAll, "gem")}.`;
    case "eaten":
      return `The player was eaten by an Otyugh ${after}.`;
    case "quit":
      return `The player gave up ${after}.`;
    case "exhausted":
      return `The limit of ${counted(steps, "action")} came before the end cave was found.`;
    default:
      return `The agent failed ${after}.`;
  }
}
