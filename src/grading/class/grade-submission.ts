import { rmSync } from "node:fs";
import { join } from "node:path";
import { withTemporaryFolder } from "../../system/leftovers.js";
import { makeFolder } from "../../system/make-folder.js";
import { attempt } from "../../system/user-error.js";
import { textReport } from "../reports/text.js";
import type { Grade } from "../result.js";
import { excerpt } from "../show.js";
import type { Assignment, Place } from "./assignment.js";
import { type BuildOptions, build } from "./build.js";
import type { Submission } from "./download.js";
import { isFatal, type MatchEntry, type Outcome, type Report, type SubmissionProblem, summarise } from "./outcome.js";
import { unpack } from "./unpack.js";

export interface Graded {
  readonly outcome: Outcome;
  readonly report: Report;
}

/** Unpacks, builds and grades. Whatever the submission does is in the result: what is thrown is an error of the run. */
export function gradeSubmission(
  submission: Submission,
  assignment: Assignment,
  options: BuildOptions & Omit<Place, "root">,
): Promise<Graded> {
  return withTemporaryFolder(async (workspace) => {
    const root = join(workspace, "submission");
    makeFolder(root);
    attempt(`remove ${options.kept}`, () => rmSync(options.kept, { recursive: true, force: true }));
    const problems = await unpack(submission, root, [options.build, ...(options.command ?? [])].join(" "));
    if (problems.some(isFatal)) return graded(assignment, problems);

    const built = await build(workspace, root, options);
    const { grade, problem, entries } = await assignment.grade(built, { ...options, root });
    problems.push(...built.problems);
    const { failure } = built;
    const whyUnplayed = grade?.neverPlayed;
    // What a failed build did make may be a mere tool or test, so the failure is then the reason.
    if (failure && grade && !whyUnplayed)
      problems.push({
        ...failure,
        status: "partly-built",
        message: `${failure.message} The program ran all the same.`,
      });
    else if (failure ?? problem) problems.push((failure ?? problem) as SubmissionProblem);
    else if (whyUnplayed)
      problems.push({ status: grade?.cannotStart ? "cannot-start" : "never-played", message: whyUnplayed });
    const result = graded(assignment, problems, whyUnplayed ? undefined : grade, entries, failure?.log);
    // These folders mean nothing to a student, and would make each run's feedback differ.
    const tidy = (text: string): string => text.replaceAll(root, ".").replaceAll(options.kept, ".");
    return JSON.parse(JSON.stringify(result), (_, value) => (typeof value === "string" ? tidy(value) : value));
  });
}

/** @param grade Absent where there is no mark. */
export function graded(
  { outOf }: Assignment,
  problems: readonly SubmissionProblem[],
  grade?: Grade,
  entries: readonly MatchEntry[] = [],
  buildLog = "",
): Graded {
  const { causes, ...summary } = summarise(problems);
  const groups = Object.fromEntries(grade?.groups.map(({ name, points }) => [name, points]) ?? []);
  const [brief, verbose] = [false, true].map((inFull) =>
    [
      problems.map(({ message }) => message),
      excerpt("The build's first errors", buildLog),
      grade ? [textReport(grade, inFull)] : [],
    ]
      .flatMap((lines) => (lines.length > 0 ? lines.join("\n") : []))
      .join("\n\n"),
  );
  const titles = grade?.causes.map(({ title }) => title) ?? [];
  return {
    outcome: { ...summary, points: grade?.points, outOf, groups, causes: [...causes, ...titles], entries },
    report: { brief, verbose },
  };
}
