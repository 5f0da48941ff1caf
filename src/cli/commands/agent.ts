import type { Command } from "commander";
import { oneOf } from "../../core/contract/generation.js";
import type { World } from "../../core/contract/world.js";
import { strongestAgent } from "../../core/contract/world.js";
import { AgentServer, blamingReferee } from "../../core/play/agent-server.js";
import { serve } from "../../system/serve.js";
import { withUserSettings } from "../../system/user-error.js";
import { examples } from "../arguments.js";
import { worldArgument } from "../world-argument.js";

export function addAgent(program: Command): void {
  program
    .command("agent")
    .summary("serve a built-in agent over the line protocol")
    .description("Play as a built-in agent for a referee on standard input and output, until the input ends.")
    .addArgument(worldArgument())
    .argument("[name]", "champion, baseline or random (default: the strongest)")
    .addHelpText(
      "after",
      examples("printf 'start world=maze protocol=1 seed=7\\nsee wall=0 bookmark=0\\n' | fogwalk agent maze"),
    )
    .action(run);
}

async function run(world: World, name: string | undefined): Promise<void> {
  const chosen = withUserSettings(() => oneOf("agent", name ?? strongestAgent(world), Object.keys(world.agents)));
  await serve(new AgentServer(world, blamingReferee(world.agents[chosen])), process.stdin, (text) =>
    process.stdout.write(text),
  );
}
