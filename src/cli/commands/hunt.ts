import type { Command } from "commander";
import { DEFAULT_GAMES } from "../../arena/hunt/test-cases.js";
import type { World } from "../../core/contract/world.js";
import { MAX_JOBS, MAX_MATCH_GAMES } from "../../core/limits.js";
import { WORLDS } from "../../worlds/index.js";
import { examples, wholeNumber } from "../arguments.js";
import { type HuntFlags, runHunt } from "../hunt-report.js";
import { addLimitOptions, addSandboxOption } from "../limit-options.js";
import { addRuleOptions } from "../rule-options.js";
import { worldArgument } from "../world-argument.js";

export function addHunt(program: Command): void {
  const command = program
    .command("hunt")
    .summary("look for small maps on which an agent goes wrong")
    .description(
      "Try an agent on ordinary, hard and degenerate maps, and shrink each map that shows a fault to a smallest one. " +
        "The exit status is 1 if there was a fault.",
    )
    .addArgument(worldArgument())
    .requiredOption("--agent <[label=]agent>", "a built-in name, a command, a module, a .cpp file or a plug-in")
    .option("--out <folder>", "where each fault's map and replay go", "faults")
    .option("--games <number>", `how many maps to try (default: ${DEFAULT_GAMES})`, wholeNumber(1, MAX_MATCH_GAMES))
    .option("--seed <number>", "decides the maps", wholeNumber(), 1)
    .option("--jobs <number>", "how many games to play at once (default: one for each core)", wholeNumber(1, MAX_JOBS));
  addRuleOptions(command, WORLDS);
  addLimitOptions(addSandboxOption(command))
    .addHelpText(
      "after",
      examples(
        'fogwalk hunt vacuum --agent "python3 bot.py"',
        "fogwalk hunt maze --agent bot.ts --games 10000 --seed 2",
      ),
    )
    .action((world: World, flags: HuntFlags) => runHunt(world, flags));
}
