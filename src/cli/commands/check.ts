import { basename } from "node:path";
import type { Command } from "commander";
import type { World } from "../../core/contract/world.js";
import { checkFile } from "../../grading/check.js";
import { WORLDS } from "../../worlds/index.js";
import { examples } from "../arguments.js";
import { addRuleOptions, type RuleOptions, rulesGiven } from "../rule-options.js";
import { openReplayFile, saveReplay } from "../single-game.js";
import { say, warn } from "../terminal.js";
import { worldNamed } from "../world-argument.js";

interface Flags extends RuleOptions {
  readonly world?: World;
  readonly json?: boolean;
  readonly replay?: string;
}

export function addCheck(program: Command): void {
  const command = program
    .command("check")
    .summary("say whether a program's output file is true")
    .description(
      "Replay a maze output or a vacuum report under the real rules. The exit status is 0 where the file is true. " +
        "Otherwise it is 1, and each false figure, each kind of wrong layout and the first false step are shown.",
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
    .action(run);
}

function run(mapPath: string, outputPath: string, flags: Flags): void {
  const replayFile = openReplayFile(flags.replay, outputPath);
  const { world, warnings, faults, end, ending, replay, text } = checkFile(WORLDS, mapPath, outputPath, {
    world: flags.world,
    rules: rulesGiven(flags),
    record: replayFile && basename(outputPath),
  });
  for (const warning of warnings) warn(warning);
  if (replayFile && replay) saveReplay(replayFile, replay);
  const ok = faults.length === 0;
  process.exitCode = ok ? 0 : 1;
  const findings = faults.map((fault) => ({ ...fault, ...end }));
  say(
    flags.json ? JSON.stringify({ ok, world: world.name, ending, finding: findings[0], findings }, undefined, 2) : text,
  );
}
