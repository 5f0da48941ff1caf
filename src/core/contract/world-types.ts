import type { Game } from "./game.js";

/** The types that one world deals in. An action is the very text that the protocol uses for it. */
export interface WorldTypes {
  map: unknown;
  briefing: unknown;
  observation: unknown;
  action: string;
  game: Game;
}
