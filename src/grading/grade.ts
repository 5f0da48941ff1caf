import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import pMap from "p-map";
import { join as shellLine } from "shlex";
import { decodeText, listed, visible } from "../core/text/text.js";
import { checkSandbox } from "../system/sandbox/check.js";
import { Throttle } from "../system/throttle.js";
import { attempt } from "../system/user-error.js";
import { CommandTemplate, crlfScriptIn } from "./command.js";
import type { Case, Control, Execution } from "./course.js";
import { cannotStart, type ExecutionLimits, type Program, withExecution } from "./execution.js";
import { judge } from "./judge.js";
import { checkHidden, type PlannedCase } from "./plan.js";
import { findPlugins } from "./plugins/files.js";
import type { CaseResult, Grade } from "./result.js";
import { apportion, totalled } from "./result.js";
import { excerpt, listing } from "./show.js";
import type { Suite } from "./suite.js";
import { type CaseFault, explaining, faultOf, fractionEarned, isOfForm, type Verdict, WHOLE_CASE } from "./verdict.js";

export interface GradeOptions extends ExecutionLimits, Pick<Program, "libraryPath"> {
  /** The folder that the command's paths start from. By default the working folder. */
  readonly folder?: string;
  /** Share each case's points among its parts. */
  readonly partial?: boolean;
  /** Run the program under bubblewrap, where it sees `folder` read-only, but no hidden map. */
  readonly sandbox?: boolean;
  /** Files and folders that the sandbox must hide, even inside `folder`. */
  readonly conceal?: readonly string[];
  /** For a plug-in program's suite: the program's own plug-ins, as `.so` files or folders of them. */
  readonly plugins?: readonly string[];
  /** How many cases run at once. By default one for each core. */
  readonly jobs?: number;
  /** The words of a command that grades this one case again. */
  repeat?(planned: PlannedCase): readonly string[];
  onGraded?(): void;
}

interface Judged extends Verdict {
  readonly evidence: readonly string[];
}

const noPlugins = faultOf("no-plugins", WHOLE_CASE, "There is no plug-in for the program to play.");
const crlfScript = faultOf("crlf-script", [], "A script that starts the program has Windows line ends.");

/** Runs a program on every case. Whatever the program does is in the result: what is thrown is an error of the run. */
export async function gradeProgram(suite: Suite, words: readonly string[], options: GradeOptions): Promise<Grade> {
  const { course, cases } = suite;
  const { seconds, memory, jobs = availableParallelism(), folder = process.cwd(), plugins = [] } = options;
  if (options.sandbox) await checkSandbox();
  const command = attempt(
    "read the working folder",
    () => new CommandTemplate(words, course.arguments, resolve(folder)),
  );
  const sandbox = options.sandbox ? { read: command.readable, hide: options.conceal } : undefined;
  if (sandbox) checkHidden(suite, sandbox);
  const program: Program = {
    command,
    sandbox,
    plugins: findPlugins(plugins.map((place) => resolve(folder, place))),
    limits: { seconds, memory },
    libraryPath: options.libraryPath,
  };
  const unstarted = (fault: CaseFault): Promise<Grade> => {
    const judged = { parts: {}, faults: [fault], answer: "", evidence: [] };
    return gradeOf(
      suite,
      cases.map(() => judged),
      options,
      fault.message,
    );
  };
  if (suite.options.pluginProgram && program.plugins.paths.length === 0) {
    return unstarted(
      noPlugins(
        `There is no plug-in (.so) ${plugins.length > 0 ? `in ${visible(listed(plugins, "or"))}` : "to play"}.`,
      ),
    );
  }

  const throttle = new Throttle(jobs);
  const control: Control = await throttle.run(() =>
    withExecution(program, course.control, (execution) => ({ ...execution, ...judge(course.control, execution) })),
  );
  const crlf = control.faults.length > 0 ? crlfScriptIn(words, folder) : undefined;
  if (!control.started) return unstarted(crlf ? crlfScript(crlf) : (control.abnormalEnd ?? cannotStart()));

  const judged = new Map<PlannedCase, Judged>();
  const run = (planned: PlannedCase): Promise<Judged> =>
    withExecution(program, planned.test, (execution) => {
      const verdict = judge(planned.test, execution, control);
      const passed = verdict.faults.length === 0;
      const faults = crlf && !passed ? [explaining(crlfScript(crlf), verdict)] : verdict.faults;
      const evidence = passed ? [] : evidenceOf(planned.test, execution, options.repeat?.(planned));
      return { ...verdict, faults, evidence };
    });
  // Hidden cases wait for the others, so that no run whose output is shown can look into their folders.
  for (const hidden of [false, true]) {
    const batch = cases.filter((planned) => planned.hidden === hidden);
    await pMap(
      batch,
      async (planned) => {
        judged.set(planned, await throttle.run(() => run(planned)));
        options.onGraded?.();
      },
      { concurrency: jobs },
    );
  }
  // The champion plays last, since no program is watched while it does.
  return gradeOf(
    suite,
    cases.map((planned) => judged.get(planned) as Judged),
    options,
  );
}

function evidenceOf({ files, input }: Case, execution: Execution, repeat?: readonly string[]): string[] {
  const content = files[input ?? ""];
  const inFolder = Object.keys(files).filter((path) => path.startsWith(`${input}/`));
  return [
    ...(input === undefined || content === undefined ? [] : listing(input, decodeText(Buffer.from(content)))),
    // A plug-in program's maps are many, so only the last is shown, which is the one that its case is about.
    ...(inFolder.length > 0 ? [`It was given ${visible(listed(Object.keys(files)))}.`] : []),
    ...inFolder.slice(-1).flatMap((path) => listing(path, decodeText(Buffer.from(files[path])))),
    `It ran as: ${visible(shellLine([...execution.words]))}`,
    ...(execution.status ? [`Its exit status, which is not judged, was ${execution.status}.`] : []),
    ...excerpt("It printed", execution.stdout),
    ...excerpt("On standard error", execution.stderr),
    ...(repeat ? [`To repeat: ${visible(shellLine([...repeat]))}`] : []),
  ];
}

/** @param verdicts One for each of the suite's cases. */
async function gradeOf(
  suite: Suite,
  verdicts: readonly Judged[],
  { partial = false }: GradeOptions,
  cannotStart?: string,
): Promise<Grade> {
  const earned = (verdict: Verdict): number =>
    verdict.faults.length === 0 ? 1 : partial ? fractionEarned(verdict) : 0;
  const points = apportion(suite.cases.map((planned, index) => ({ ...planned, fraction: earned(verdicts[index]) })));
  const results = await pMap(
    suite.cases,
    async ({ id, group, hidden, secret, test }, index): Promise<CaseResult> => {
      const { parts, faults, evidence, score } = verdicts[index];
      const passed = faults.length === 0;
      const shown = { id: visible(id), group: visible(group), ...points[index], hidden, passed };
      if (secret) return { ...shown, about: "A hidden case.", parts: {}, faults: [], evidence: [], size: 0 };
      const size = Object.values(test.files).reduce((total, { length }) => total + length, 0);
      const quality = test.measured
        ? await suite.quality(test.measured, faults.every(isOfForm) ? score : undefined)
        : undefined;
      return { ...shown, about: test.about, parts, faults, evidence, size, quality };
    },
    { concurrency: 1 },
  );
  return totalled({ world: suite.world.name, partial, measure: suite.course.measure, cannotStart }, results);
}
