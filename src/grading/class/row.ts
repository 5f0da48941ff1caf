import type { Cause } from "../result.js";
import type { Outcome } from "./grade-submission.js";
import type { Student } from "./owners.js";
import { FAILED, type Status, statusOf } from "./status.js";

/** What is held in memory of each student. The whole outcome stays on the disk. */
export interface Row {
  readonly student: Student;
  readonly fingerprint: string;
  readonly status: Status;
  readonly reason: string;
  /** Absent where staff must give the mark. */
  readonly points?: number;
  /** In the order of the suite's groups. Empty without a mark. */
  readonly groups: readonly number[];
  readonly causes: readonly Pick<Cause, "id" | "title">[];
  readonly plugins: readonly string[];
}

export function rowOf(
  student: Student,
  fingerprint: string,
  { notes, grade, plugins }: Outcome,
  groups: readonly string[],
): Row {
  const status = statusOf(notes);
  const points = grade?.points ?? (FAILED.includes(status) ? 0 : undefined);
  const pointsIn = (name: string): number => grade?.groups.find((group) => group.name === name)?.points ?? 0;
  const ordered = [...notes].sort((a, b) => Number(b.status === status) - Number(a.status === status));
  return {
    student,
    fingerprint,
    status,
    reason: ordered.map(({ text }) => text).join(" "),
    points,
    groups: points === undefined ? [] : groups.map(pointsIn),
    causes: grade?.causes.map(({ id, title }) => ({ id, title })) ?? [],
    plugins,
  };
}

export const whyALook = ({ status, reason, points, causes }: Row): string =>
  [reason, points === 0 && !FAILED.includes(status) ? causes[0]?.title : ""].join(" ").trim();

/** A program that runs and earns nothing may have been run in the wrong way. */
export const needsALook = ({ status, points }: Row): boolean => status !== "graded" || points === 0;
