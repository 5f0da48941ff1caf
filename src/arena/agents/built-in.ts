import { setImmediate } from "node:timers/promises";
import type { AgentFactoryOf, WorldTypes } from "../../core/contract/world.js";
import type { Referee } from "../../core/play/referee.js";

const TICK_MS = 50;

/** Plays one of our own agents, in this process and under no limits. */
export async function playBuiltIn<T extends WorldTypes>(
  makeAgent: AgentFactoryOf<T>,
  referee: Referee<T>,
): Promise<void> {
  const turn = referee.attach(makeAgent);
  // Ctrl-C is heard only between ticks, and a turn takes anything from nanoseconds to a tenth of a second.
  for (let turns = 1, ticked = Date.now(); !referee.over; turns++) {
    turn();
    if (turns % 8 > 0 || Date.now() - ticked < TICK_MS) continue;
    await setImmediate();
    ticked = Date.now();
  }
}
