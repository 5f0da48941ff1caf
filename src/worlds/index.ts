import type { EquippedWorld } from "../core/contract/equipped.js";
import { dungeon } from "./dungeon/index.js";
import { maze } from "./maze/index.js";
import { vacuum } from "./vacuum/index.js";

/** Every world. Code that takes this list knows a world only through its contract. */
export const WORLDS: readonly EquippedWorld[] = [maze, vacuum, dungeon];
