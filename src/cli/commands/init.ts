import { Argument, type Command } from "commander";
import { LANGUAGES, type Language, nextSteps, writeStarter } from "../../arena/starter.js";
import type { World } from "../../core/contract/world.js";
import { examples } from "../arguments.js";
import { say } from "../terminal.js";
import { worldArgument } from "../world-argument.js";

export function addInit(program: Command): void {
  program
    .command("init")
    .summary("write a working agent to start from")
    .description("Write a short, working agent, and print the commands that run it and rank it.")
    .addArgument(worldArgument())
    .addArgument(new Argument("<language>", "what to write it in").choices(LANGUAGES))
    .argument("[folder]", "where it goes; no file is overwritten (default: <world>-agent)")
    .addHelpText("after", examples("fogwalk init maze python", "fogwalk init vacuum cpp my-robot"))
    .action(run);
}

function run(world: World, language: Language, folder = `${world.name}-agent`): void {
  const path = writeStarter(world, language, folder);
  say(`Wrote ${path}\n\n${nextSteps(world, language, path)}`);
}
