import type { Fault } from "../core/contract/fuzzing.js";

/** A fault that a case shows, with what it costs. Its kind is the same for every case and every program that has it. */
export interface CaseFault extends Fault {
  /** Its kind in a sentence, which holds nothing of the case or the program. */
  readonly title: string;
  /** The parts of the case that it costs, or `all`. */
  readonly parts: readonly string[];
  /** Rules, as `key=value`, under any one of which it would be no fault. */
  readonly explainedBy?: readonly string[];
  /** The fault itself is not to be seen in this case, so it is a poor example. */
  readonly indirect?: boolean;
}

/** A case's parts, each with its share in percent. */
export type Parts = Readonly<Record<string, number>>;

/** What a judge makes of one run. */
export interface Verdict {
  readonly parts: Parts;
  /** With none, the case is passed. */
  readonly faults: readonly CaseFault[];
  /** What the program answered, less any noise around it. It tells a program that always answers the same. */
  readonly answer: string;
  /** The score of the game that it played. */
  readonly score?: number;
  /** Its output tells of a game on a valid map. */
  readonly played?: boolean;
  /** It won or cleaned nothing, though it could have. That is a fault only where luck cannot explain it. */
  readonly fruitless?: CaseFault;
}

/** As a fault's `parts`: it leaves nothing to earn, since a part such as a tidy folder is no merit by itself. */
export const WHOLE_CASE: readonly string[] = ["all"];

/** Every case has this part, which a crash or a time-out costs. */
export const ENDING = { ending: 10 } as const;

export const costs = ({ parts }: CaseFault, part: string): boolean =>
  parts.includes(part) || parts.includes(WHOLE_CASE[0]);

/** Whether a fault leaves the game and its figures true. */
export const isOfForm = ({ parts }: CaseFault): boolean =>
  parts.every((part) => ["layout", "printing", "files"].includes(part));

/** The fraction of a case that no fault costs. */
export function fractionEarned({ parts, faults }: Pick<Verdict, "parts" | "faults">): number {
  const kept = Object.entries(parts).filter(([part]) => !faults.some((fault) => costs(fault, part)));
  return kept.reduce((sum, [, share]) => sum + share, 0) / 100;
}

/** Makes the faults of one kind, each from the lines of its message. */
export const faultOf =
  (kind: string, parts: readonly string[], title: string) =>
  (...lines: readonly string[]): CaseFault => ({ kind, title, parts, message: lines.join("\n") });

/** One fault in place of all of a verdict's, which follow from it. It costs what they cost too. */
export function explaining(root: CaseFault, { faults }: Verdict): CaseFault {
  const all = [root, ...faults];
  return {
    ...root,
    parts: [...new Set(all.flatMap(({ parts }) => parts))],
    // A paragraph that several of them share, such as a map, is shown once.
    message: [...new Set(all.flatMap(({ message }) => message.split("\n\n")))].join("\n"),
  };
}
