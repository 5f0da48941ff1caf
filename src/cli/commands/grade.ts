import { resolve } from "node:path";
import { type Command, Option } from "commander";
import type { World } from "../../core/contract/world.js";
import { gradeProgram } from "../../grading/grade.js";
import { describePlan } from "../../grading/plan.js";
import { VISIBILITIES, type Visibility, writeResults } from "../../grading/reports/gradescope.js";
import { junitReport, openJunitFile } from "../../grading/reports/junit.js";
import { jsonReport, textReport } from "../../grading/reports/text.js";
import { UserError } from "../../system/user-error.js";
import { examples, wholeNumber } from "../arguments.js";
import {
  addGradeOptions,
  caseLimitsFrom,
  flagsToRepeat,
  GRADABLE_WORLDS,
  type GradeFlags,
  suiteFrom,
} from "../grade-options.js";
import { ResultsGuard } from "../gradescope-option.js";
import { Progress } from "../progress.js";
import { say } from "../terminal.js";
import { worldArgument } from "../world-argument.js";

interface Flags extends GradeFlags {
  readonly partial?: boolean;
  readonly sandbox?: boolean;
  readonly plugins?: string;
  readonly visibility?: Visibility;
  readonly list?: boolean;
  readonly verbose?: boolean;
  readonly json?: boolean;
  readonly junit?: string;
  readonly gradescope?: string;
  readonly jobs?: number;
}

export function addGrade(program: Command): void {
  const command = program
    .command("grade")
    .summary("test someone's whole maze or vacuum program")
    .description(
      "Run a program on a suite of cases, each in a fresh folder. {input} and {output} in the command stand for its " +
        "files; without them, the arguments that the rules require are appended. The exit status is 0 only when " +
        "every case passes. The options that name a group or a folder of maps may be repeated.",
    )
    .usage("<world> [options] -- <command>...")
    .addArgument(worldArgument("<world>", GRADABLE_WORLDS))
    .argument("[command...]", "the program, with any arguments of its own");
  const guard = new ResultsGuard(program, command);
  addGradeOptions(command)
    .option("--sandbox", "run it without your files or the network (Linux; the default with --hide)")
    .option("--no-sandbox", "run it with all your own rights, even with --hide")
    .option("--partial", "share each case's points among its parts")
    .option("--plugins <folder>", "grade a myrobot or match program, which is to play the plug-ins in this folder")
    .option("--jobs <number>", "how many cases run at once (default: one for each core)", wholeNumber(1))
    .option("--list", "list the cases, and run none")
    .option("--verbose", "show every failed case, and not one for each cause")
    .option("--json", "print the whole result as JSON")
    .option("--reveal", "for staff: put hidden cases' details in the reports after all")
    .option("--junit <file>", "also write JUnit XML")
    .option("--gradescope <file>", "also write Gradescope's results.json")
    .addOption(
      new Option(
        "--visibility <when>",
        "when Gradescope shows hidden groups' tests (default: hidden, which is never)",
      ).choices(VISIBILITIES),
    )
    .addHelpText(
      "after",
      examples(
        "fogwalk grade maze -- ./maze",
        "fogwalk grade vacuum --partial --plugins lib -- ./myrobot",
        "fogwalk grade vacuum --format plain -- python3 main.py {input} {output}",
        "fogwalk grade maze --maps ../exam --points exam=40 --hide exam -- java -cp out Main",
      ),
    )
    .action((world: World, words: string[], flags: Flags) => guard.during(() => run(world, words, flags, guard)));
}

async function run(world: World, words: string[], flags: Flags, guard: ResultsGuard): Promise<void> {
  const { junit, gradescope, partial, plugins, sandbox = flags.hide !== undefined } = flags;
  const suite = suiteFrom(world, flags, plugins !== undefined);
  if (flags.list) return say(describePlan(suite.cases));
  if (!words[0]) throw new UserError(`Give the program to grade, as in: fogwalk grade ${world.name} -- ./program`);
  if (junit && gradescope && resolve(junit) === resolve(gradescope)) {
    throw new UserError(`The two reports cannot both be ${junit}.`);
  }
  const junitFile = junit === undefined ? undefined : openJunitFile(junit);

  const own = [partial && "--partial", sandbox && "--sandbox", plugins && "--plugins", plugins].flatMap(
    (word) => word || [],
  );
  const progress = new Progress();
  progress.start(0, suite.cases.length, "cases");
  const grade = await gradeProgram(suite, words, {
    ...caseLimitsFrom(flags),
    partial,
    sandbox,
    conceal: [junit, gradescope].filter((path) => path !== undefined),
    plugins: plugins === undefined ? [] : [plugins],
    jobs: flags.jobs,
    repeat: (planned) => ["fogwalk", "grade", world.name, ...own, ...flagsToRepeat(flags, planned), "--", ...words],
    onGraded(soFar) {
      progress.advance();
      guard.keep(soFar, flags.visibility);
    },
  }).finally(() => progress.stop());

  process.exitCode = grade.cases.every(({ passed }) => passed) ? 0 : 1;
  // The files come first, since a reader of standard output that has gone ends the command.
  if (gradescope !== undefined) writeResults(gradescope, grade, flags.visibility);
  guard.release();
  junitFile?.write(junitReport(grade));
  junitFile?.commit();
  if (flags.json) say(jsonReport(grade));
  if (grade.cannotStart) throw new UserError(grade.cannotStart);
  if (!flags.json) say(textReport(grade, flags.verbose));
}
