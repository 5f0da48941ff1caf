import { setImmediate } from "node:timers/promises";
import type { Referee } from "../../core/referee.js";
import type { AgentFactoryOf, Terms } from "../../core/world.js";

/** Plays one of our own agents, in this process and under no limits. */
export async function playBuiltIn<T extends Terms>(makeAgent: AgentFactoryOf<T>, referee: Referee<T>): Promise<void> {
  const turn = referee.seat(makeAgent);
  for (let turns = 1; !referee.over; turns++) {
    turn();
    // Ctrl-C is heard only between ticks.
    if (turns % 1024 === 0) await setImmediate();
  }
}
