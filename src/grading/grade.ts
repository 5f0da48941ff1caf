import { isDeepStrictEqual } from "node:util";
import pMap from "p-map";
import { join as shellLine } from "shlex";
import { strongestAgent } from "../core/contract/lookup.js";
import { play } from "../core/play/referee.js";
import { decodeText, visible } from "../core/text/text.js";
import { UserError } from "../system/user-error.js";
import type { CommandTemplate } from "./command.js";
import type { Case, Course, Trial, Verdict } from "./course.js";
import type { Entry } from "./plan.js";
import { excerpt, listing } from "./show.js";
import { type TrialLimits, withTrial } from "./trial.js";

export interface GradeOptions extends TrialLimits {
  readonly jobs: number;
  /** The words of a command that grades this one case again. */
  repeat(entry: Entry): readonly string[];
  onGraded(): void;
}

/** A program's score on one map beside the champion's. A failed case scores as an agent that failed. */
export interface Quality {
  readonly score: number;
  readonly champion: number;
}

/** One case's result. That of a secret case holds nothing of its input or of what the program did with it. */
export interface Mark extends Pick<Entry, "id" | "group" | "worth" | "hidden"> {
  readonly passed: boolean;
  /** The rule that was tested. */
  readonly about: string;
  /** What was wrong and how to see it again. */
  readonly details: readonly string[];
  readonly quality?: Quality;
}

export interface Grade {
  readonly marks: readonly Mark[];
  /** Why the program could not be started, so that every case is failed without a run. */
  readonly obstacle?: string;
}

interface Judged extends Verdict {
  readonly details: readonly string[];
}

export async function grade(
  course: Course,
  entries: readonly Entry[],
  command: CommandTemplate,
  options: GradeOptions,
): Promise<Grade> {
  const { seconds, memory, jobs } = options;
  const limits = { seconds, memory };
  const [control, controlPassed] = await withTrial(command, course.control, limits, (trial) => {
    return [trial, judge(course.control, trial, trial).faults.length === 0] as const;
  });
  if (!control.started) {
    const faults = [control.death ?? ""];
    return {
      marks: entries.map((entry) => markOf(course, entry, { faults, details: faults })),
      obstacle: control.death,
    };
  }
  const answerOf = ({ stdout, created }: Trial): string[] => [stdout, ...created.values()];

  const judged = new Map<Entry, Judged>();
  const run = (entry: Entry): Promise<void> =>
    withTrial(command, entry.test, limits, (trial) => {
      const verdict = judge(entry.test, trial, control);
      const constant = !controlPassed && isDeepStrictEqual(answerOf(trial), answerOf(control));
      const faults = verdict.faults.length === 0 && constant ? [CONSTANT] : verdict.faults;
      const details = faults.length === 0 ? [] : [...faults, ...evidence(entry.test, trial, options.repeat(entry))];
      judged.set(entry, { faults, score: verdict.score, details });
      options.onGraded();
    });
  // Hidden cases wait for the others, so that no run whose output is shown can look into their folders.
  for (const hidden of [false, true]) {
    await pMap(
      entries.filter((entry) => entry.hidden === hidden),
      run,
      { concurrency: jobs },
    );
  }
  // The champion plays last, since it would hold up the clocks of programs still running.
  return { marks: entries.map((entry) => markOf(course, entry, judged.get(entry) as Judged)) };
}

const CONSTANT = "It gives this same answer for a different input, where it is wrong, so it earns nothing here.";
const RIGHT_UNTIL_THEN = "Its output was right until then, but only a program that ends by itself earns points.";

/** A run that died is still looked into, since how far it got is the best clue to the cause. */
function judge(test: Case, trial: Trial, control: Trial): Verdict {
  const verdict = judgeOutput(test, trial, control);
  if (!trial.death) return verdict;
  return { faults: [trial.death, ...(verdict.faults.length > 0 ? verdict.faults : [RIGHT_UNTIL_THEN])] };
}

function judgeOutput(test: Case, trial: Trial, control: Trial): Verdict {
  try {
    return test.judge(trial, control);
  } catch (error) {
    // Such as an output file past the limit, which is this case's fault and no reason to stop grading.
    if (error instanceof UserError) return { faults: [visible(error.message)] };
    throw error;
  }
}

function evidence({ files, input }: Case, trial: Trial, repeat: readonly string[]): string[] {
  const content = files[input ?? ""];
  return [
    ...(input === undefined || content === undefined ? [] : listing(input, decodeText(Buffer.from(content)))),
    `It ran as: ${visible(shellLine([...trial.words]))}`,
    ...(trial.status ? [`Its exit status, which is not judged, was ${trial.status}.`] : []),
    ...excerpt("It printed", trial.stdout),
    ...excerpt("On standard error", trial.stderr),
    `To repeat: ${visible(shellLine([...repeat]))}`,
  ];
}

function markOf(course: Course, { id, group, worth, hidden, secret, test }: Entry, judged: Judged): Mark {
  const passed = judged.faults.length === 0;
  const mark = { id: visible(id), group: visible(group), worth, hidden, passed };
  if (secret) return { ...mark, about: "A hidden case.", details: [] };
  const quality = test.measured ? qualityOn(course, test.measured, passed ? judged.score : undefined) : undefined;
  return { ...mark, about: test.about, details: judged.details, quality };
}

function qualityOn({ world, rules }: Course, map: unknown, score: number | undefined): Quality {
  const forfeit = world.start(map, undefined, rules);
  forfeit.fail({ kind: "failed-case", message: "The case was failed." });
  return {
    score: score ?? forfeit.score,
    champion: play(world, map, world.agents[strongestAgent(world)], { rules }).score,
  };
}
