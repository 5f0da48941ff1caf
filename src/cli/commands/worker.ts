import type { Command } from "commander";
import { resolveEntrants } from "../../arena/agents/entrant.js";
import { AgentVersion } from "../../arena/agents/version.js";
import { visible } from "../../core/text/text.js";
import { WORLDS } from "../../worlds/index.js";
import { type ArenaOptions, addArenaOptions, jobsFrom } from "../arena-options.js";
import { examples } from "../arguments.js";
import { warn } from "../terminal.js";

export function addWorker(program: Command): void {
  const command = program
    .command("worker")
    .summary("play the games of a match on another machine")
    .description("Play the games that `fogwalk match --queue` sends, until stopped. Only the agents named here run.")
    .requiredOption("--queue <address>", "the match's Redis, as redis://host:port");
  addArenaOptions(command)
    .addHelpText(
      "after",
      examples('fogwalk worker --queue redis://lab-1:6379 --agent champion --agent "mine=python3 bot.py"'),
    )
    .action(run);
}

async function run(options: ArenaOptions & { readonly queue: string }): Promise<void> {
  // The queue's packages are slow to load, and `fogwalk --help` loads this file.
  const { connect } = await import("../../arena/queue/connection.js");
  const { work } = await import("../../arena/queue/worker.js");
  const tell = (message: string): void => warn(visible(message));
  const connection = await connect(options.queue, tell);
  try {
    const entrants = await resolveEntrants(options.agent, WORLDS, { sandbox: options.sandbox });
    const versions = entrants.map((entrant) => new AgentVersion(entrant));
    await work(connection, versions, WORLDS, jobsFrom(options), tell);
  } finally {
    connection.redis.disconnect();
  }
}
