import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { quoted } from "../../core/text/text.js";
import { withTemporaryFolder } from "../../system/leftovers.js";
import { makeFolder } from "../../system/make-folder.js";
import { attempt } from "../../system/user-error.js";
import { textReport } from "../reports/text.js";
import type { Grade } from "../result.js";
import { excerpt } from "../show.js";
import type { Assignment, Place } from "./assignment.js";
import type { BuildOptions } from "./build.js";
import { type Candidate, candidatesIn, choose } from "./candidates.js";
import type { Submission } from "./download.js";
import {
  isFatal,
  type MatchEntry,
  type Outcome,
  type Report,
  type Status,
  type SubmissionProblem,
  summarise,
} from "./outcome.js";
import { unpack } from "./unpack.js";

export interface Graded {
  readonly outcome: Outcome;
  readonly report: Report;
}

/** Of one list of rivals. */
const MOST_TRIED = 4;
/** After one of these, nothing more of a submission is run. */
const FINAL: readonly Status[] = ["unsafe", "too-large", "build-timeout"];

type Options = BuildOptions & Omit<Place, "root">;

/** What came of one candidate. */
interface Attempt {
  readonly name: string;
  readonly kept: string;
  readonly problems: readonly SubmissionProblem[];
  /** Absent where it played no valid map. */
  readonly grade?: Grade;
  readonly entries: readonly MatchEntry[];
  readonly buildLog?: string;
}

/** Unpacks, builds and grades. Whatever the submission does is in the result: what is thrown is an error of the run. */
export function gradeSubmission(submission: Submission, assignment: Assignment, options: Options): Promise<Graded> {
  return withTemporaryFolder(async (workspace) => {
    const root = join(workspace, "submission");
    // Each candidate keeps its files apart, until it is known which one counts.
    const trials = `${options.kept}.trials`;
    const remove = (path: string): void =>
      attempt(`remove ${path}`, () => rmSync(path, { recursive: true, force: true }));
    makeFolder(root);
    for (const path of [options.kept, trials]) remove(path);
    const unpacking = await unpack(submission, root, [options.build, ...(options.command ?? [])].join(" "));
    if (unpacking.some(isFatal)) return graded(assignment, unpacking);

    let count = 0;
    const { kept, problems, grade, entries, buildLog } = await settle(
      candidatesIn(workspace, root, options),
      (candidate) => tryOut(candidate, assignment, { ...options, root, kept: join(trials, String(++count)) }),
    );
    if (existsSync(kept)) attempt(`write ${options.kept}`, () => renameSync(kept, options.kept));
    remove(trials);
    const result = graded(assignment, [...unpacking, ...problems], grade, entries, buildLog);
    // These folders mean nothing to a student, and would make each run's feedback differ.
    const tidy = (text: string): string => text.replaceAll(root, ".").replaceAll(kept, ".");
    return JSON.parse(JSON.stringify(result), (_, value) => (typeof value === "string" ? tidy(value) : value));
  });
}

/** The candidate that plays. Where none does, the likeliest gives the reason. */
async function settle(
  lists: AsyncIterable<Candidate[]>,
  tryOne: (candidate: Candidate) => Promise<Attempt>,
): Promise<Attempt> {
  const attempts: Attempt[] = [];
  for await (const rivals of lists) {
    const earlier = attempts.at(0)?.problems.filter(isFatal) ?? [];
    const players: Attempt[] = [];
    for (const [index, candidate] of rivals.slice(0, MOST_TRIED).entries()) {
      const tried = await tryOne(candidate);
      attempts.push(tried);
      if (tried.problems.some(({ status }) => FINAL.includes(status))) return attempts[0];
      // A copy, such as a debugging build, earns the same and leaves nothing to choose.
      if (tried.grade && !players.some(({ grade }) => grade?.points === tried.grade?.points)) players.push(tried);
      const { chosen, problems } = choose([...players, ...rivals.slice(index + 1)].map(({ name }) => name));
      const winner = players.find(({ name }) => name === chosen);
      if (!winner) continue;
      const detours = earlier.map((problem) => passedOver(problem, winner.name));
      return { ...winner, problems: [...detours, ...winner.problems, ...problems] };
    }
    const { problems } = choose([...players, ...rivals.slice(MOST_TRIED)].map(({ name }) => name));
    if (players.length > 0) return { ...players[0], grade: undefined, problems };
  }
  return attempts[0];
}

const passedOver = ({ status, message }: SubmissionProblem, name: string): SubmissionProblem => ({
  status: status === "build-failed" ? "lenient" : "guessed",
  message: `${message} ${quoted(name)} was tried next, and was graded.`,
});

async function tryOut(candidate: Candidate, assignment: Assignment, place: Place): Promise<Attempt> {
  const built = await candidate.build();
  const { grade, problem, entries } = await assignment.grade(built, place);
  const { failure } = built;
  const problems = [...built.problems];
  const whyUnplayed = grade?.neverPlayed;
  // What a failed build did make may be a mere tool or test, so the failure is then the reason.
  if (failure && grade && !whyUnplayed)
    problems.push({ ...failure, status: "partly-built", message: `${failure.message} The program ran all the same.` });
  else if (failure ?? problem) problems.push((failure ?? problem) as SubmissionProblem);
  else if (whyUnplayed)
    problems.push({ status: grade?.cannotStart ? "cannot-start" : "never-played", message: whyUnplayed });
  const { name } = candidate;
  return { name, kept: place.kept, problems, grade: whyUnplayed ? undefined : grade, entries, buildLog: failure?.log };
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
