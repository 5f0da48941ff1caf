import { overrulable } from "../../../../core/contract/agent.js";
import type { DungeonAgent } from "../../dungeon.js";
import { SPACES } from "../../spaces.js";
import { Adviser } from "../adviser.js";

/** Does whatever the adviser says. docs/dungeon-champion.md explains the method. */
export const champion: DungeonAgent = (briefing) => overrulable(new Adviser(briefing), SPACES.actions);
