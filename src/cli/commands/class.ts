import { join } from "node:path";
import type { Command } from "commander";
import type { EquippedWorld } from "../../core/contract/equipped.js";
import { MAX_JOBS } from "../../core/limits.js";
import { counted, listed, visible } from "../../core/text/text.js";
import { agentAssignment } from "../../grading/class/agent-assignment.js";
import { programAssignment } from "../../grading/class/assignment.js";
import { type ClassRequest, type ClassResult, gradeClass } from "../../grading/class/grade-class.js";
import { OVERRIDES } from "../../grading/class/overrides.js";
import { nameAndId } from "../../grading/class/owners.js";
import { commonestCauses, needsChecking, type Row, whyToCheck } from "../../grading/class/results.js";
import { classPage } from "../../pages/class.js";
import { writeReport } from "../../pages/report.js";
import { UserError } from "../../system/user-error.js";
import { jobsFrom } from "../arena-options.js";
import { examples, wholeNumber } from "../arguments.js";
import {
  type AgentFlags,
  addAgentOptions,
  addGradeOptions,
  agentLimitsFrom,
  agentSuiteFrom,
  caseLimitsFrom,
  GRADABLE_WORLDS,
  type GradeFlags,
  suiteFrom,
} from "../grade-options.js";
import { seconds } from "../limit-options.js";
import { Progress } from "../progress.js";
import { say } from "../terminal.js";
import { worldArgument } from "../world-argument.js";

type Flags = GradeFlags &
  AgentFlags &
  Omit<ClassRequest, "download" | "command" | "assignment" | "jobs" | "page"> & {
    readonly agents?: boolean;
    readonly plugins?: string | true;
    readonly jobs?: number;
  };

const DEFAULT_BUILD_SECONDS = 300;
const MOST_CAUSES = 5;
const MOODLES_BOX =
  'When you upload the marks to Moodle, tick "Allow updating records that have been modified more recently in Moodle ' +
  'than in the spreadsheet". Without it, Moodle silently skips each student who has had a mark or feedback since you downloaded the worksheet.';

export function addClass(program: Command): void {
  const command = program
    .command("class")
    .summary("build and grade every submission in a download")
    .description(
      "Unpack, build and grade each student's submission in the sandbox, with partial credit, and write the marks, " +
        "each student's feedback and a page for staff. Run again, it grades only what has changed. Your own marks, comments and builds for single students go in overrides.csv in that folder.",
    )
    .usage("<world> <download> --out <folder> [options] [-- <command>...]")
    .addArgument(worldArgument("<world>"))
    .argument("<download>", "Moodle's or Canvas's zip, or a folder with a folder or an archive for each student")
    .argument("[command...]", "what to run in each submission (default: the program that is found in it)")
    .requiredOption("--out <folder>", "where the results go: a new folder, or an earlier run's")
    .option("--gradebook <file>", "write a filled copy of Moodle's grading worksheet or Canvas's export")
    .option("--column <name>", "the gradebook's column to fill, where it has several assignments")
    .option("--ignore-names", "fill each id's row whatever its name, as Canvas's group work needs")
    .option("--build <command>", "a line for a shell that builds a submission (default: by its files)")
    .option("--build-timeout <seconds>", "the time for one build", seconds, DEFAULT_BUILD_SECONDS)
    .option("--program <name>", "the program, main file or main class to grade, where there are several")
    .option("--agents", "grade agents, such as those that grow from fogwalk init's starters, and rank them in a match")
    .option(
      "--plugins [folder]",
      "grade programs that play a folder of C++ plug-ins; name the folder if a build makes several",
    );
  addAgentOptions(addGradeOptions(command))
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
        "fogwalk class dungeon submissions.zip --agents --out marks --gradebook worksheet.csv",
        "fogwalk class maze submissions.zip --out marks --gradebook worksheet.csv",
        "fogwalk class vacuum submissions.zip --out marks --plugins --maps exam --hide exam",
      ),
    )
    .action(run);
}

async function run(world: EquippedWorld, download: string, words: string[], flags: Flags): Promise<void> {
  if (process.platform === "win32")
    throw new UserError(
      "Marking a class needs Linux, to build and run the submissions. On Windows, run fogwalk in WSL 2.",
    );
  const { plugins, out } = flags;
  if (flags.program !== undefined && words.length > 0)
    throw new UserError("Give --program or a command, but not both.");
  if (flags.column !== undefined && flags.gradebook === undefined) throw new UserError("--column needs --gradebook.");
  if (!flags.agents && !GRADABLE_WORLDS.includes(world))
    throw new UserError(`Only agents can be graded in the ${world.name}. Add --agents.`);
  const assignment = flags.agents
    ? agentAssignment(agentSuiteFrom(world, flags), agentLimitsFrom(flags))
    : programAssignment(
        suiteFrom(world, flags, plugins !== undefined),
        caseLimitsFrom(flags),
        plugins === true ? undefined : plugins,
      );
  const command = words.length > 0 ? words : undefined;
  const progress = new Progress();
  const graded = (row: Row, done: number, total: number): void => progress.tell(`${done}/${total} ${describe(row)}`);
  const result = await gradeClass(
    { ...flags, download, command, assignment, jobs: jobsFrom(flags), page: classPage },
    Object.assign(progress, { graded }),
  );
  if (result.match) await writeReport(result.match.folder);
  if (result.match && assignment.kind === "programs")
    progress.tell("The builds made plug-ins. If the programs are to play folders of them, add --plugins.");
  say(summaryLines(result, out).map(visible).join("\n"));
}

function describe({ student, status, points }: Row): string {
  return `${nameAndId(student)}: ${status}, ${points === undefined ? "no mark" : counted(points, "point")}`;
}

function summaryLines({ rows, outOf, notices, written, passedOver, gradebook }: ClassResult, out: string): string[] {
  const marked = rows.filter(({ points }) => points !== undefined).length;
  const shared = commonestCauses(rows).filter(([, some]) => some.length > 1);
  const overrides = join(out, OVERRIDES);
  const sections = {
    "The commonest causes of lost points": shared
      .slice(0, MOST_CAUSES)
      .map(([cause, some]) => `${some.length} students: ${cause}`),
    "To check by hand": rows.filter(needsChecking).map((row) => `${describe(row)}. ${whyToCheck(row)}`.trim()),
    ...notices,
    [`Left as you changed them, and now out of date. Marks and comments belong in ${overrides}`]: [...passedOver].map(
      ([path, fresh]) => `${path}: the new version is ${fresh}`,
    ),
  };
  const toZero = `To give 0 to those without a mark, once you have checked their work, copy their rows from ${join(out, "zeros.csv")} to ${overrides} and run again.`;
  return [
    `${marked} of ${counted(rows.length, "submission")} marked, out of ${outOf}.`,
    ...Object.entries(sections).flatMap(([heading, lines]) =>
      lines.length > 0 ? [`${heading}:`, ...lines.map((line) => `  ${line}`)] : [],
    ),
    ...(marked < rows.length ? [toZero] : []),
    `Wrote ${listed(written)}.`,
    ...(gradebook ? [`The gradebook's marks are in "${gradebook.heading}", out of ${gradebook.maximum}.`] : []),
    ...(gradebook?.system === "moodle" ? [MOODLES_BOX] : []),
  ];
}
