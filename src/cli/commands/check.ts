import type { Command } from "commander";
import { WORLDS } from "../../worlds/index.js";
import { examples } from "../arguments.js";
import type { CheckOptions } from "../check-file.js";
import { checkFile } from "../check-file.js";
import { addRuleOptions } from "../rule-options.js";
import { worldNamed } from "../world-argument.js";

export function addCheck(program: Command): void {
  const command = program
    .command("check")
    .summary("say whether a program's output file is true")
    .description(
      "Replay a maze output or a vacuum report under the real rules. The exit status is 0 where the file is true. " +
        "Otherwise it is 1, and the first false step or figure is shown.",
    )
    .argument("<map>", "the maze or house that the program was given")
    .argument("<output-file>", "what it wrote")
    .option("--world <world>", "the map's world (default: by its extension, or else its keys)", (name) =>
      worldNamed(name),
    )
    .option("--json", "print the verdict as JSON")
    .option("--replay <file>", "save the game as far as it is true, for `fogwalk view`");
  addRuleOptions(
    command,
    WORLDS.filter(({ audit }) => audit),
  )
    .addHelpText(
      "after",
      examples(
        "fogwalk check garden.maze moves.txt",
        "fogwalk check flat.house output_flat.house --replay game.json",
        "fogwalk check flat.txt report.txt --rule charge=1 --json",
      ),
    )
    .action((mapPath: string, outputPath: string, options: CheckOptions) =>
      checkFile(WORLDS, mapPath, outputPath, options),
    );
}
