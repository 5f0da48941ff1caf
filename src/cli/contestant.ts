import { setImmediate } from "node:timers/promises";
import type { Command } from "commander";
import { builtInAgent, strongestAgent } from "../core/lookup.js";
import type { Referee } from "../core/referee.js";
import { listed, quoted } from "../core/text.js";
import type { Terms, World } from "../core/world.js";
import { UserError } from "../system/user-error.js";

/** Whoever plays the one game of `maze`, `vacuum` or `dungeon`. */
export interface Contestant<T extends Terms> {
  readonly label: string;
  play(referee: Referee<T>): Promise<void>;
}

export interface AgentOptions {
  readonly agent?: string;
}

export function addAgentOptions(command: Command): void {
  command.option("--agent <agent>", "who plays: champion, baseline or random");
}

export async function contestantFor<T extends Terms>(world: World<T>, options: AgentOptions): Promise<Contestant<T>> {
  const label = options.agent ?? strongestAgent(world);
  const makeAgent = builtInAgent(world, label);
  if (!makeAgent)
    throw new UserError(`There is no agent ${quoted(label)}. Choose ${listed(Object.keys(world.agents), "or")}.`);
  return {
    label,
    async play(referee) {
      const turn = referee.seat(makeAgent);
      for (let turns = 1; !referee.over; turns++) {
        turn();
        // Ctrl-C is heard only between ticks.
        if (turns % 1024 === 0) await setImmediate();
      }
    },
  };
}
