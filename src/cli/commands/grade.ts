import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { resolveEntrants } from "../../arena/agents/entrant.js";
import type { World } from "../../core/contract/world.js";
import { MAX_JOBS } from "../../core/limits.js";
import { gamesIn, gradeAgent } from "../../grading/agents/grade.js";
import { AgentSuite } from "../../grading/agents/suite.js";
import { gradeProgram } from "../../grading/grade.js";
import { describePlan } from "../../grading/plan.js";
import { VISIBILITIES, type Visibility, writeResults } from "../../grading/reports/gradescope.js";
import { junitReport, openJunitFile } from "../../grading/reports/junit.js";
import { jsonReport, textReport } from "../../grading/reports/text.js";
import type { Grade } from "../../grading/result.js";
import type { Suite } from "../../grading/suite.js";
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
  flagsToRepeat,
  type GradeFlags,
  suiteFrom,
} from "../grade-options.js";
import { ResultsGuard } from "../gradescope-option.js";
import { addSandboxOption } from "../limit-options.js";
import { Progress } from "../progress.js";
import { say } from "../terminal.js";
import { worldArgument } from "../world-argument.js";

interface Flags extends GradeFlags, AgentFlags {
  readonly agent?: string;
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
    .summary("mark an agent, or a whole maze or vacuum program")
    .description(
      "With --agent, mark an agent's soundness and play out of 100. Otherwise run a program on a suite of cases, each in " +
        "a fresh folder. {input} and {output} in its command stand for its files; without them, the arguments that the " +
        "rules require are appended. The exit status is 0 only with full marks. The options that name a group or a " +
        "folder of maps may be repeated.",
    )
    .usage("<world> [options] (--agent <agent> | -- <command>...)")
    .addArgument(worldArgument("<world>"))
    .argument("[command...]", "the program, with any arguments of its own");
  const guard = new ResultsGuard(program, command);
  command.option("--agent <agent>", "a built-in name, a command, a module, a .cpp file or a plug-in");
  addSandboxOption(addAgentOptions(addGradeOptions(command)))
    .option("--partial", "share the points of a program's case among its parts")
    .option("--plugins <folder>", "grade a myrobot or match program, which is to play the plug-ins in this folder")
    .option(
      "--jobs <number>",
      "how many cases or games run at once (default: one for each core)",
      wholeNumber(1, MAX_JOBS),
    )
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
        'fogwalk grade dungeon --agent "python3 agent.py"',
        "fogwalk grade maze -- ./maze",
        "fogwalk grade vacuum --partial --plugins lib -- ./myrobot",
        "fogwalk grade vacuum --format plain -- python3 main.py {input} {output}",
        "fogwalk grade maze --maps ../exam --points exam=40 --hide exam -- java -cp out Main",
      ),
    )
    .action((world: World, words: string[], flags: Flags) => guard.during(() => run(world, words, flags, guard)));
}

async function run(world: World, words: string[], flags: Flags, guard: ResultsGuard): Promise<void> {
  const {
    agent,
    junit,
    gradescope,
    plugins,
    sandbox = flags.hide || flags.seed !== undefined ? true : undefined,
  } = flags;
  const suite = agent === undefined ? suiteFrom(world, flags, plugins !== undefined) : agentSuiteFrom(world, flags);
  if (flags.list) return say(describePlan(suite.cases));
  if (agent !== undefined && words.length > 0) throw new UserError("Give --agent or a command, but not both.");
  if (agent === undefined && !words[0])
    throw new UserError(`Give the program to grade, as in: fogwalk grade ${world.name} -- ./program. Or give --agent.`);
  if (junit && gradescope && resolve(junit) === resolve(gradescope)) {
    throw new UserError(`The two reports cannot both be ${junit}.`);
  }
  const junitFile = junit === undefined ? undefined : openJunitFile(junit);

  const progress = new Progress();
  const grading: Grading = {
    flags: { ...flags, sandbox },
    reports: [junit, gradescope].filter((path) => path !== undefined),
    progress,
    keep: (soFar) => guard.keep(soFar, flags.visibility),
  };
  const grade = await (suite instanceof AgentSuite
    ? ofAgent(suite, agent ?? "", grading)
    : ofProgram(suite, words, grading)
  ).finally(() => progress.stop());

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

interface Grading {
  readonly flags: Flags;
  /** The files that this command writes, which may tell of hidden cases. */
  readonly reports: readonly string[];
  readonly progress: Progress;
  keep(soFar: () => Grade): void;
}

function ofProgram(suite: Suite, words: string[], { flags, reports, progress, keep }: Grading): Promise<Grade> {
  const { partial, sandbox, plugins } = flags;
  const own = [partial && "--partial", sandbox && "--sandbox", plugins && "--plugins", plugins].flatMap(
    (word) => word || [],
  );
  progress.start(0, suite.cases.length, "cases");
  return gradeProgram(suite, words, {
    ...caseLimitsFrom(flags),
    partial,
    sandbox,
    conceal: reports,
    plugins: plugins === undefined ? [] : [plugins],
    jobs: jobsFrom(flags),
    repeat: (planned) => [
      "fogwalk",
      "grade",
      suite.world.name,
      ...own,
      ...flagsToRepeat(flags, planned),
      "--",
      ...words,
    ],
    onGraded(soFar) {
      progress.advance();
      keep(soFar);
    },
  });
}

async function ofAgent(suite: AgentSuite, agent: string, { flags, reports, progress, keep }: Grading): Promise<Grade> {
  const { world } = suite;
  const [entrant, ...others] = await resolveEntrants([agent], [world], { sandbox: flags.sandbox, hide: reports });
  if (others.length > 0) throw new UserError(`${agent} holds ${others.length + 1} plug-ins. Name one.`);
  progress.start(0, gamesIn(suite));
  return gradeAgent(suite, entrant, {
    limits: agentLimitsFrom(flags),
    jobs: jobsFrom(flags),
    repeat: ["fogwalk", "hunt", world.name, "--agent", agent, ...flagsToRepeat(flags)],
    onGame: progress.advance,
    onGraded: keep,
  });
}
