import type { DungeonAgent } from "../../dungeon.js";
import { Adviser } from "../adviser.js";
import { overrulable } from "../overrulable.js";

/** Does whatever the adviser says. docs/dungeon-champion.md explains the method. */
export const champion: DungeonAgent = (briefing, seed) => overrulable(new Adviser(briefing, seed));
