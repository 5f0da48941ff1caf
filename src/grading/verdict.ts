import type { Fault } from "./result.js";

/** A case's parts, each with its share in percent. */
export type Parts = Readonly<Record<string, number>>;

/** What a judge makes of one run. */
export interface Verdict {
  readonly parts: Parts;
  /** With none, the case is passed. */
  readonly faults: readonly Fault[];
  /** What the program answered, less any noise around it. It tells a program that always answers the same. */
  readonly answer: string;
  /** The score of the game that it played. */
  readonly score?: number;
}

/** As a fault's `parts`: it leaves nothing to earn, since a part such as a tidy folder is no merit by itself. */
export const WHOLE_CASE: readonly string[] = ["all"];

/** Every case has this part, which a crash or a time-out costs. */
export const ENDING = { ending: 10 } as const;

export const costs = ({ parts }: Fault, part: string): boolean => parts.includes(part) || parts.includes(WHOLE_CASE[0]);

/** Whether a fault leaves the game and its figures true. */
export const isOfForm = ({ parts }: Fault): boolean =>
  parts.every((part) => ["layout", "printing", "files"].includes(part));

/** The fraction of a case that no fault costs. */
export function fractionEarned({ parts, faults }: Pick<Verdict, "parts" | "faults">): number {
  const kept = Object.entries(parts).filter(([part]) => !faults.some((fault) => costs(fault, part)));
  return kept.reduce((sum, [, share]) => sum + share, 0) / 100;
}

/** Makes the faults of one cause. */
export const faultOf =
  (cause: string, parts: readonly string[], title: string) =>
  (...details: readonly string[]): Fault => ({ cause, title, parts, details });

/** One fault in place of all of a verdict's, which follow from it. It costs what they cost too. */
export function explaining(root: Fault, { faults }: Verdict): Fault {
  const all = [root, ...faults];
  return {
    ...root,
    parts: [...new Set(all.flatMap(({ parts }) => parts))],
    details: all.flatMap(({ details }) => details),
  };
}
