/** What can become of a submission, and what that means to staff. Where several apply, the first is its status. */
export const STATUSES = {
  unreadable: "Its archive is damaged, or of a kind that cannot be opened.",
  "too-large": "It unpacks past the limit.",
  unsafe: "A path in it leads outside its folder.",
  "no-build": "It has no CMakeLists.txt and no makefile.",
  ambiguous: "Its build made several programs, and nothing says which is meant.",
  "build-timeout": "Its build did not end in time.",
  "build-failed": "Its build failed, and made no program.",
  "no-program": "Its build ended well, but made no program.",
  "cannot-start": "Its program cannot be started, or has no plug-in to play.",
  guessed: "It was graded, after a choice that may be wrong.",
  "partly-built": "Its build failed, but made a program, which was graded.",
  "link-removed": "It was graded without a link that leads outside its folder.",
  graded: "It was built and graded.",
} as const;

export type Status = keyof typeof STATUSES;

/** These earn 0. The other submissions that are not graded get no mark, since their code was never tried. */
export const FAILED: readonly Status[] = ["build-timeout", "build-failed", "no-program", "cannot-start"];

/** Something that both the student and staff are told. With the status `graded`, it needs no look by hand. */
export interface SubmissionProblem {
  readonly status: Status;
  readonly text: string;
}

export const statusOf = (notes: readonly SubmissionProblem[]): Status =>
  (Object.keys(STATUSES) as Status[]).find((status) => notes.some((note) => note.status === status)) ?? "graded";

/** Ends the grading of one submission, and of no other. */
export class Rejection extends Error {
  constructor(
    readonly status: Status,
    reason: string,
  ) {
    super(reason);
  }
}
