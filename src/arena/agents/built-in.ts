import { setImmediate } from "node:timers/promises";
import type { AgentFactoryOf, WorldTypes } from "../../core/contract/world.js";
import type { Referee } from "../../core/play/referee.js";

/** Plays one of our own agents, in this process and under no limits. */
export async function playBuiltIn<T extends WorldTypes>(
  makeAgent: AgentFactoryOf<T>,
  referee: Referee<T>,
): Promise<void> {
  const turn = referee.attach(makeAgent);
  for (let turns = 1; !referee.over; turns++) {
    turn();
    // Ctrl-C is heard only between ticks.
    if (turns % 1024 === 0) await setImmediate();
  }
}
