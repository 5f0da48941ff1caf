import { availableParallelism } from "node:os";
import { isDeepStrictEqual } from "node:util";
import pMap from "p-map";
import { join as shellLine } from "shlex";
import { decodeText, visible } from "../core/text/text.js";
import { attempt, UserError } from "../system/user-error.js";
import { CommandTemplate } from "./command.js";
import type { Case, Execution, Verdict } from "./course.js";
import { type ExecutionLimits, withExecution } from "./execution.js";
import type { PlannedCase } from "./plan.js";
import type { CaseResult, Grade } from "./result.js";
import { excerpt, listing } from "./show.js";
import type { Suite } from "./suite.js";
import { apportion, totalled } from "./totals.js";

export interface GradeOptions extends ExecutionLimits {
  /** The folder that the command's paths start from. By default the working folder. */
  readonly folder?: string;
  /** Share each case's points among its parts. */
  readonly partial?: boolean;
  /** Run the program under bubblewrap, where it sees `folder` read-only, but none of staff's maps. */
  readonly sandbox?: boolean;
  /** Further files and folders that the sandbox must hide, even inside `folder`. */
  readonly conceal?: readonly string[];
  /** For a tournament's suite: the program's own plug-ins, as `.so` files or folders of them. */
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

/** Runs a program on every case. Whatever the program does is in the result: what is thrown is an error of the run. */
export async function gradeProgram(suite: Suite, words: readonly string[], options: GradeOptions): Promise<Grade> {
  const { course, cases } = suite;
  const { seconds, memory, jobs = availableParallelism(), folder = process.cwd(), partial = false } = options;
  const limits = { seconds, memory };
  const command = attempt("read the working folder", () => new CommandTemplate(words, course.required, folder));
  const [control, controlPassed] = await withExecution(command, course.control, limits, (execution) => {
    return [execution, judge(course.control, execution, execution).faults.length === 0] as const;
  });
  const cannotStart = control.started ? undefined : control.abnormalEnd;
  const answerOf = ({ stdout, created }: Execution): string[] => [stdout, ...created.values()];

  const judged = new Map<PlannedCase, Judged>();
  const run = (planned: PlannedCase): Promise<void> =>
    withExecution(command, planned.test, limits, (execution) => {
      const verdict = judge(planned.test, execution, control);
      const constant = !controlPassed && isDeepStrictEqual(answerOf(execution), answerOf(control));
      const faults = verdict.faults.length === 0 && constant ? [CONSTANT] : verdict.faults;
      const evidence = faults.length === 0 ? [] : evidenceOf(planned.test, execution, options.repeat?.(planned));
      judged.set(planned, { faults, score: verdict.score, evidence });
      options.onGraded?.();
    });
  // Hidden cases wait for the others, so that no run whose output is shown can look into their folders.
  for (const hidden of cannotStart ? [] : [false, true]) {
    await pMap(
      cases.filter((planned) => planned.hidden === hidden),
      run,
      { concurrency: jobs },
    );
  }
  const verdicts = cases.map((planned) => judged.get(planned) ?? { faults: [cannotStart ?? ""], evidence: [] });
  const points = apportion(
    cases.map((planned, index) => ({ ...planned, fraction: Number(verdicts[index].faults.length === 0) })),
  );
  // The champion plays last, since it would hold up the clocks of programs still running.
  const results = cases.map(({ id, group, hidden, secret, test }, index): CaseResult => {
    const { faults, evidence, score }: Judged = verdicts[index];
    const passed = faults.length === 0;
    const shown = { id: visible(id), group: visible(group), ...points[index], hidden, passed };
    if (secret) return { ...shown, about: "A hidden case.", parts: {}, faults: [], evidence: [], size: 0 };
    return {
      ...shown,
      about: test.about,
      parts: { case: 100 },
      faults: passed ? [] : [{ cause: id, title: test.about, parts: ["case"], details: faults }],
      evidence,
      size: Object.values(test.files).reduce((total, { length }) => total + length, 0),
      quality: test.measured ? suite.quality(test.measured, passed ? score : undefined) : undefined,
    };
  });
  return totalled({ world: suite.world.name, partial, measure: course.measure, cannotStart }, results);
}

const CONSTANT = "It gives this same answer for a different input, where it is wrong, so it earns nothing here.";
const RIGHT_UNTIL_THEN = "Its output was right until then, but only a program that ends by itself earns points.";

function judge(test: Case, execution: Execution, control: Execution): Verdict {
  const verdict = judgeOutput(test, execution, control);
  if (!execution.abnormalEnd) return verdict;
  return { faults: [execution.abnormalEnd, ...(verdict.faults.length > 0 ? verdict.faults : [RIGHT_UNTIL_THEN])] };
}

function judgeOutput(test: Case, execution: Execution, control: Execution): Verdict {
  try {
    return test.judge(execution, control);
  } catch (error) {
    if (error instanceof UserError) return { faults: [visible(error.message)] };
    throw error;
  }
}

function evidenceOf({ files, input }: Case, execution: Execution, repeat?: readonly string[]): string[] {
  const content = files[input ?? ""];
  return [
    ...(input === undefined || content === undefined ? [] : listing(input, decodeText(Buffer.from(content)))),
    `It ran as: ${visible(shellLine([...execution.words]))}`,
    ...(execution.status ? [`Its exit status, which is not judged, was ${execution.status}.`] : []),
    ...excerpt("It printed", execution.stdout),
    ...excerpt("On standard error", execution.stderr),
    ...(repeat ? [`To repeat: ${visible(shellLine([...repeat]))}`] : []),
  ];
}
