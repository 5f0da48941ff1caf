import { type Command, InvalidArgumentError } from "commander";
import { DEFAULT_LIMITS } from "../../arena/agents/limits.js";
import type { World } from "../../core/contract/world.js";
import { WORLDS } from "../../worlds/index.js";
import { examples, wholeNumber } from "../arguments.js";
import type { GradeFlags } from "../grade-program.js";
import { gradeProgram } from "../grade-program.js";
import { seconds } from "../limit-options.js";
import { addRuleOptions } from "../rule-options.js";
import { worldArgument } from "../world-argument.js";

const DEFAULT_SECONDS = 10;

const added = (value: string, before: readonly string[] = []): string[] => [...before, value];

function addedPoints(text: string, before: GradeFlags["points"] = []): GradeFlags["points"] {
  const [, group, points] = text.match(/^(.+)=(\d{1,9}(?:\.\d+)?)$/) ?? [];
  if (!group) throw new InvalidArgumentError("Give a group and its points, such as header=10.");
  return [...before, [group, Number(points)]];
}

export function addGrade(program: Command): void {
  const gradable = WORLDS.filter(({ audit }) => audit);
  const command = program
    .command("grade")
    .summary("test someone's whole maze or vacuum program")
    .description(
      "Run a program on a suite of cases, each in a fresh folder. {input} and {output} in the command stand for its " +
        "files; without them, the arguments that the rules require are appended. The exit status is 0 only when " +
        "every case passes. The options that name a group or a folder may be repeated.",
    )
    .usage("<world> [options] -- <command>...")
    .addArgument(worldArgument("<world>", gradable))
    .argument("[command...]", "the program, with any arguments of its own")
    .option("--format <format>", "the vacuum's file format: house or plain (default: house)");
  addRuleOptions(command, gradable)
    .option("--list", "list the cases, and run none")
    .option("--only <group[/case]>", "run only this group or case", added)
    .option("--maps <folder>", "add a group of your own maps, named after the folder", added)
    .option("--points <group=points>", "what a group is worth (default: 1 for each case)", addedPoints)
    .option("--skip <group>", "switch a group off", added)
    .option("--hide <group>", "show nothing of a group's cases but whether they pass", added)
    .option("--reveal", "for staff: put hidden cases' details in the reports after all")
    .option("--junit <file>", "also write JUnit XML")
    .option("--gradescope <file>", "also write Gradescope's results.json")
    .option("--jobs <number>", "how many cases run at once (default: one for each core)", wholeNumber(1))
    .option("--game-timeout <seconds>", "the program's time for one case", seconds, DEFAULT_SECONDS)
    .option("--memory-limit <MiB>", "its memory, with all that it starts", wholeNumber(1), DEFAULT_LIMITS.memory)
    .addHelpText(
      "after",
      examples(
        "fogwalk grade maze -- ./maze",
        "fogwalk grade vacuum --format plain -- python3 main.py {input} {output}",
        "fogwalk grade maze --maps exam --points exam=40 --hide exam --gradescope results.json -- java -cp build Main",
      ),
    )
    .action((world: World, words: string[], flags: GradeFlags) =>
      gradeProgram(world, words, flags, (name) => command.getOptionValueSource(name) === "cli"),
    );
}
