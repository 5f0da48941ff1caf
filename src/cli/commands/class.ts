import type { Command } from "commander";
import type { World } from "../../core/contract/world.js";
import { MAX_JOBS } from "../../core/limits.js";
import { counted, listed, visible } from "../../core/text/text.js";
import { DISCREPANCIES, type Discrepancies, nameAndId } from "../../grading/class/fill-gradebook.js";
import { type ClassRequest, type ClassResult, gradeClass } from "../../grading/class/grade-class.js";
import type { Settings } from "../../grading/class/grade-submission.js";
import { needsALook, type Row, whyALook } from "../../grading/class/row.js";
import { classPage } from "../../pages/class.js";
import { writeReport } from "../../pages/report.js";
import { UserError } from "../../system/user-error.js";
import { jobsFrom } from "../arena-options.js";
import { examples, wholeNumber } from "../arguments.js";
import { addGradeOptions, caseLimitsFrom, GRADABLE_WORLDS, type GradeFlags, suiteFrom } from "../grade-options.js";
import { seconds } from "../limit-options.js";
import { Progress } from "../progress.js";
import { say } from "../terminal.js";
import { worldArgument } from "../world-argument.js";

type Flags = GradeFlags &
  Pick<Settings, "build" | "buildTimeout" | "program" | "sandbox"> &
  Pick<ClassRequest, "out" | "again" | "gradebook" | "column" | "verbose" | "resume"> & {
    readonly plugins?: string | true;
    readonly jobs?: number;
  };

const DEFAULT_BUILD_SECONDS = 300;

export function addClass(program: Command): void {
  const command = program
    .command("class")
    .summary("build and grade every submission in a download")
    .description(
      "Unpack, build and grade each student's submission in the sandbox, with partial credit, and write the marks, " +
        "each student's feedback and a page for staff. Run again, it grades only what has changed.",
    )
    .usage("<world> <download> --out <folder> [options] [-- <command>...]")
    .addArgument(worldArgument("<world>", GRADABLE_WORLDS))
    .argument("<download>", "Moodle's or Canvas's zip, or a folder with a folder or an archive for each student")
    .argument("[command...]", "what to run in each submission (default: the program that its build made)")
    .requiredOption("--out <folder>", "where the results go: a new folder, or an earlier run's")
    .option("--gradebook <file>", "write a filled copy of Moodle's grading worksheet or Canvas's export")
    .option("--column <name>", "the gradebook's column to fill, where it has several assignments")
    .option("--build <command>", "a line for a shell that builds a submission (default: CMake or make)")
    .option("--build-timeout <seconds>", "the time for one build", seconds, DEFAULT_BUILD_SECONDS)
    .option("--program <name>", "the program to grade, among those that a build makes")
    .option("--plugins [folder]", "grade myrobot or match programs, on the plug-ins that each build makes [there]");
  addGradeOptions(command)
    .option("--verbose", "show every failed case in the feedback, and not one for each cause")
    .option(
      "--again <student>",
      "grade this name or id again, though nothing has changed",
      (who: string, before: string[] = []) => [...before, who],
    )
    .option("--jobs <number>", "how many to grade at once (default: one for each core)", wholeNumber(1, MAX_JOBS))
    .option("--no-sandbox", "build and run the submissions with all your own rights")
    .option("--resume", "with --no-sandbox, keep the marks of those whose files have not changed")
    .addHelpText(
      "after",
      examples(
        "fogwalk class maze submissions.zip --out marks --gradebook worksheet.csv",
        "fogwalk class vacuum submissions.zip --out marks --plugins --maps exam --hide exam",
        "fogwalk class maze students --out marks -- python3 main.py",
      ),
    )
    .action(run);
}

async function run(world: World, download: string, command: string[], flags: Flags): Promise<void> {
  const { build, buildTimeout, program, sandbox, plugins } = flags;
  if (program !== undefined && command.length > 0) throw new UserError("Give --program or a command, but not both.");
  if (flags.column !== undefined && flags.gradebook === undefined) throw new UserError("--column needs --gradebook.");
  const pluginFolder = plugins === true ? undefined : plugins;
  const settings = { ...caseLimitsFrom(flags), build, buildTimeout, program, command, sandbox, pluginFolder };
  const suite = suiteFrom(world, flags, plugins !== undefined);
  const progress = new Progress();
  const graded = (row: Row, done: number, total: number): void => progress.tell(`${done}/${total} ${describe(row)}`);
  const result = await gradeClass(
    { ...flags, download, suite, settings, jobs: jobsFrom(flags), page: classPage },
    Object.assign(progress, { graded }),
  );
  if (result.match) await writeReport(result.match.folder);
  if (result.match && plugins === undefined) {
    progress.tell("The builds made plug-ins. If the programs are to play folders of them, add --plugins.");
  }
  say(summaryLines(result).map(visible).join("\n"));
}

function describe({ student, status, points }: Row): string {
  return `${nameAndId(student)}: ${status}, ${points === undefined ? "no mark" : counted(points, "point")}`;
}

function summaryLines({ rows, outOf, discrepancies, written }: ClassResult): string[] {
  const section = (heading: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [`${heading}:`, ...lines.map((line) => `  ${line}`)] : [];
  const marked = rows.filter(({ points }) => points !== undefined).length;
  const toLook = rows.filter(needsALook).map((row) => `${describe(row)}. ${whyALook(row)}`.trim());
  return [
    `${marked} of ${counted(rows.length, "submission")} marked, out of ${outOf}.`,
    ...section("To look at by hand", toLook),
    ...(Object.keys(DISCREPANCIES) as (keyof Discrepancies)[]).flatMap((kind) =>
      section(DISCREPANCIES[kind], discrepancies?.[kind] ?? []),
    ),
    `Wrote ${listed(written)}.`,
  ];
}
