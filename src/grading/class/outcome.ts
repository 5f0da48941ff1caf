// What becomes of one submission.
import type { Problem } from "../../core/text/problem.js";
import type { Student } from "./owners.js";

/** With one of these a submission never played a valid map. That may be the machine's doing, so it gets no mark. */
const UNMARKED = {
  unreadable: "The archive is damaged, or of a kind that cannot be opened.",
  "too-large": "The submission takes too much room.",
  unsafe: "A path leads outside the submission.",
  "no-build": "There is nothing to build or run.",
  "build-timeout": "The build does not end in time.",
  "build-failed": "The build fails.",
  ambiguous: "There are several programs, and nothing says which is meant.",
  "no-program": "The build makes no program, or no plug-in.",
  "cannot-start": "The program cannot be started.",
  "never-played": "The program runs, but plays no valid map.",
} as const;

/** Where several apply to a submission, the first is its status. */
export const STATUSES = {
  ...UNMARKED,
  guessed: "It was graded after a choice that may be wrong.",
  "partly-built": "The build fails, but makes a program.",
  lenient: "It builds only leniently.",
  "link-removed": "A link leads outside the submission.",
  "file-removed": "A file cannot be unpacked under its name.",
  graded: "It was built and graded.",
} as const;

export type Status = keyof typeof STATUSES;

/** Both the student and staff are told of it. With the status `graded`, it is harmless. */
export interface SubmissionProblem extends Problem {
  readonly status: Status;
  /** What staff count it under, where that says more than its status. */
  readonly cause?: string;
}

export const isFatal = ({ status }: Pick<SubmissionProblem, "status">): boolean => status in UNMARKED;

/** Class folders store it, so a change needs a migration. */
export interface Outcome {
  readonly status: Status;
  /** Its problems, the gravest first. */
  readonly reason: string;
  /** Absent where there is no mark. */
  readonly points?: number;
  readonly outOf: number;
  readonly groups: Readonly<Record<string, number>>;
  /** What went wrong, in sentences that are the same for every student with that trouble. */
  readonly causes: readonly string[];
  /** What it enters in the class's match. */
  readonly entries: readonly MatchEntry[];
}

export interface MatchEntry {
  readonly name: string;
  /** As `--agent` takes them, with `KEPT` for the folder in which the student's files are kept. */
  readonly words: readonly string[];
}

export const KEPT = "{kept}";

/** The body of a student's feedback, without and with `--verbose`. */
export interface Report {
  readonly brief: string;
  readonly verbose: string;
}

/** One student's last result. */
export interface Stored {
  readonly student: Student;
  /** As `Submission.items`. */
  readonly items: readonly string[];
  /** Hashes of what the outcome depends on: the student's files, staff's options, and what the machine has installed. */
  readonly inputs: { readonly files?: string; readonly options?: string; readonly machine?: string };
  readonly outcome: Outcome;
}

export function summarise(problems: readonly SubmissionProblem[]): Pick<Outcome, "status" | "reason" | "causes"> {
  const order = Object.keys(STATUSES);
  const sorted = problems.toSorted((a, b) => order.indexOf(a.status) - order.indexOf(b.status));
  const status = sorted.at(0)?.status ?? "graded";
  const cause = sorted.at(0)?.cause ?? STATUSES[status];
  return { status, reason: sorted.map(({ message }) => message).join(" "), causes: status === "graded" ? [] : [cause] };
}
