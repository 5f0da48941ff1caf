import type { World } from "../core/contract/world.js";
import { dungeon } from "./dungeon/index.js";
import { maze } from "./maze/index.js";
import { vacuum } from "./vacuum/index.js";

/** Every world. Code that takes this list knows a world only through its contract. */
export const WORLDS: readonly World[] = [maze, vacuum, dungeon];
