import type { Command } from "commander";
import { playBuiltIn } from "../arena/agents/built-in.js";
import { builtInAgent, strongestAgent } from "../core/contract/lookup.js";
import type { World, WorldTypes } from "../core/contract/world.js";
import type { Referee } from "../core/play/referee.js";
import { UserError } from "../system/user-error.js";
import { addLimitOptions, type LimitOptions, limitsFrom } from "./limit-options.js";

/** Whoever plays the one game of `maze`, `vacuum` or `dungeon`. */
export interface AgentRunner<T extends WorldTypes> {
  readonly label: string;
  play(referee: Referee<T>): Promise<void>;
}

export interface AgentOptions extends LimitOptions {
  readonly agent?: string;
}

export function addAgentOptions(command: Command): void {
  command.option(
    "--agent <[label=]agent>",
    'who plays: champion, baseline, random, a command such as "python3 bot.py", a .ts, .js or .cpp file, or a .so plug-in',
  );
  addLimitOptions(command);
}

export async function runnerFor<T extends WorldTypes>(world: World<T>, options: AgentOptions): Promise<AgentRunner<T>> {
  const spec = options.agent ?? strongestAgent(world);
  const makeAgent = builtInAgent(world, spec);
  if (makeAgent) return { label: spec, play: (referee) => playBuiltIn(makeAgent, referee) };

  const { resolveEntrants } = await import("../arena/agents/entrant.js");
  const { playEntrant } = await import("../arena/agents/play.js");
  const entrants = await resolveEntrants([spec], [world]);
  if (entrants.length > 1) {
    throw new UserError(`${spec} holds ${entrants.length} plug-ins. Name one, or enter them all in \`fogwalk match\`.`);
  }
  const [entrant] = entrants;
  return { label: entrant.label, play: (referee) => playEntrant(entrant, referee, limitsFrom(options)) };
}
