import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import pMap from "p-map";
import { join as shellLine } from "shlex";
import { decodeText, listed, quoted, visible } from "../core/text/text.js";
import { checkSandbox } from "../system/run-to-end.js";
import { Throttle } from "../system/throttle.js";
import { attempt } from "../system/user-error.js";
import { CommandTemplate, checkTool, crlfScriptIn } from "./command.js";
import type { Case, Control, Execution } from "./course.js";
import { type ExecutionLimits, type Program, withExecution } from "./execution.js";
import { judge } from "./judge.js";
import { checkHidden, type PlannedCase } from "./plan.js";
import { findPlugins } from "./plugins/files.js";
import { PluginHost } from "./plugins/host.js";
import { type Grade, gradeOf, type Marked } from "./result.js";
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
  /** @param soFar Gives the grade that stands if grading is stopped now. */
  onGraded?(soFar: () => Grade): void;
}

const noPlugins = faultOf("no-plugins", WHOLE_CASE, "There is no plug-in for the program to play.");
const crlfScript = faultOf("crlf-script", [], "A script that starts the program has Windows line ends.");

/** Runs a program on every case. Whatever the program does is in the result: what is thrown is an error of the run. */
export async function gradeProgram(suite: Suite, words: readonly string[], options: GradeOptions): Promise<Grade> {
  const { course, cases } = suite;
  const { jobs = availableParallelism(), folder = process.cwd(), plugins = [], partial = false } = options;
  const program = await programOf(suite, words, resolve(folder), options);
  const heading = { world: suite.world.name, partial, measure: course.measure };
  const unstarted = (fault: CaseFault): Grade =>
    gradeOf(
      { ...heading, cannotStart: fault.message, neverPlayed: fault.message },
      cases,
      new Map(cases.map((planned) => [planned, { fraction: 0, faults: [fault] }])),
    );
  if (suite.options.pluginProgram && program.host.plugins.paths.length === 0) {
    const where = plugins.length > 0 ? `in ${visible(listed(plugins, "or"))}` : "to play";
    return unstarted(noPlugins(`There is no plug-in (.so) ${where}.`));
  }

  const throttle = new Throttle(jobs);
  const run = (test: Case, control?: Control): Promise<Execution & Verdict> =>
    throttle.run(() =>
      withExecution(program, test, async (execution) => ({ ...execution, ...(await judge(test, execution, control)) })),
    );
  const control = await run(course.control);
  const crlf = control.faults.length > 0 ? crlfScriptIn(words, folder) : undefined;
  if (control.abnormalEnd?.kind === "cannot-start") return unstarted(crlf ? crlfScript(crlf) : control.abnormalEnd);

  const marked = new Map<PlannedCase, Marked>();
  const scores = new Map<PlannedCase, number | undefined>();
  let { played } = control;
  async function mark(planned: PlannedCase): Promise<void> {
    const { test } = planned;
    const verdict = await run(test, control);
    const { parts, seconds } = verdict;
    const passed = verdict.faults.length === 0;
    played ||= verdict.played;
    scores.set(planned, verdict.faults.every(isOfForm) ? verdict.score : undefined);
    const faults = crlf && !passed ? [explaining(crlfScript(crlf), verdict)] : verdict.faults;
    // The folder's name is drawn by chance, and would make each run's feedback differ.
    const steady = (text: string): string => text.replaceAll(verdict.folder, "<folder>");
    marked.set(planned, {
      fraction: passed ? 1 : partial ? fractionEarned(verdict) : 0,
      parts,
      faults: faults.map((fault) => ({ ...fault, message: steady(fault.message) })),
      evidence: passed ? [] : evidenceOf(test, verdict, options.repeat?.(planned)).map(steady),
      size: Object.values(test.files).reduce((total, { length }) => total + length, 0),
      seconds,
    });
    options.onGraded?.(() => gradeOf(heading, cases, marked));
  }
  // Hidden cases wait for the others, so that no run whose output is shown can look into their folders.
  for (const hidden of [false, true]) {
    const batch = cases.filter((planned) => planned.hidden === hidden);
    await pMap(batch, mark, { concurrency: jobs });
  }
  // The champion plays last, since a program is watched less closely while it does.
  for (const [planned, result] of marked) {
    const { secret, test } = planned;
    if (test.measured && !secret)
      marked.set(planned, { ...result, quality: await suite.quality(test.measured, scores.get(planned)) });
  }
  return gradeOf({ ...heading, neverPlayed: played ? undefined : (crlf ?? whyUnplayed(control)) }, cases, marked);
}

async function programOf(
  suite: Suite,
  words: readonly string[],
  home: string,
  options: GradeOptions,
): Promise<Program> {
  const { seconds, memory, libraryPath, plugins = [] } = options;
  checkTool(words, home);
  const command = attempt("read the working folder", () => new CommandTemplate(words, suite.course.arguments, home));
  const sandbox = options.sandbox ? { read: command.readable, hide: options.conceal } : undefined;
  if (sandbox) {
    await checkSandbox();
    checkHidden(suite, sandbox);
  }
  const found = findPlugins(plugins.map((place) => resolve(home, place)));
  const host = new PluginHost(suite.world, found, { ...options, rules: suite.options.rules });
  return { command, sandbox, host, limits: { seconds, memory }, libraryPath };
}

function whyUnplayed({ faults, stdout, stderr }: Control): string {
  const fault = faults.find((one) => !isOfForm(one));
  const [told] = fault?.message.split("\n") ?? [];
  const [printed] = (stderr.trim() || stdout.trim()).split("\n", 1);
  const isTold = printed === "" || fault?.kind === "exception";
  return ["It played no valid map.", told ?? [], isTold ? [] : `It printed ${quoted(printed, 200)}.`].flat().join(" ");
}

function evidenceOf({ files, input = "", plugins }: Case, execution: Execution, repeat?: readonly string[]): string[] {
  return [
    ...(Object.hasOwn(files, input) ? listing(input, decodeText(Buffer.from(files[input]))) : []),
    // A plug-in program's maps are many, so each fault shows the one that it is about.
    ...(plugins === undefined ? [] : [`It was given ${visible(listed(Object.keys(files)))}.`]),
    `It ran as: ${visible(shellLine([...execution.words]))}`,
    ...(execution.status ? [`Its exit status, which is not judged, was ${execution.status}.`] : []),
    ...excerpt("It printed", execution.stdout),
    ...excerpt("On standard error", execution.stderr),
    ...(repeat ? [`To repeat: ${visible(shellLine([...repeat]))}`] : []),
  ];
}
