import { difference, rawLines } from "../show.js";
import type { CaseFault } from "../verdict.js";
import { faultOf } from "../verdict.js";

/** The kinds of message, by the words that they open with. */
const KINDS = [
  [
    "maze-argument",
    / (missing maze file argument|command line argument for maze) /,
    "The error about the maze's argument",
  ],
  [
    "output-argument",
    / (missing output file argument|command line argument for output) /,
    "The error about the output's argument",
  ],
  ["header", / (bad maze file header|expected in line \d) |^ got /, "An error about the maze's header"],
  ["maze-heading", / bad maze in maze file /, "The heading of the maze's errors"],
  ["start-or-treasure", / (missing|more than one) [@$] /, "An error about @ or $"],
  ["wrong-character", / wrong character /, "An error about a wrong character"],
  ["result", / (succeeded in|failed to solve) /, "The line with the game's result"],
] as const;

/** More lines than a case's messages. Of a longer output, only the start and the end are read. */
const MOST_LINES = 2000;

const onStandardError = faultOf("standard-error", ["printing"], "Messages go to standard error, not standard output.");
const extraLine = faultOf("extra-printed-line", ["printing"], "A line is printed that the rules do not ask for.");
const misspelt = faultOf(
  "message-spelling",
  ["printing"],
  "A message differs in its spaces, letter case or punctuation, or shares its line.",
);
const outOfOrder = faultOf("message-order", ["messages"], "The right messages are printed in the wrong order.");

/** Line ends are the platform's, and a `got:` may keep its line's carriage return. */
export function printedLines(text: string): string[] {
  const lines = rawLines(text);
  lines.splice(MOST_LINES / 2, lines.length - MOST_LINES);
  return lines.map((line) => line.replace(/\r\r?$/, ""));
}

/** A line's words, numbers and signs, each between spaces, without its letter case and punctuation. */
const wordsOf = (line: string): string => ` ${(line.toLowerCase().match(/[a-z]+|\d+|[^\s:.,'"!-]/g) ?? []).join(" ")} `;

const kindOf = (line: string): (typeof KINDS)[number] | undefined => {
  const words = wordsOf(line);
  return KINDS.find(([, pattern]) => pattern.test(words));
};

/** The lines that read as one of the rules' messages. */
export const messagesIn = (lines: readonly string[]): string[] => lines.filter(kindOf);
export const isResult = (line: string): boolean => kindOf(line)?.[0] === "result";

/** For each expected line, the index of the line that holds its words, or -1. */
function align(expected: readonly string[], found: readonly string[]): number[] {
  const unused = found.map(wordsOf);
  return expected.map(wordsOf).map((words) => {
    const index = unused.includes(words) ? unused.indexOf(words) : unused.findIndex((line) => line.includes(words));
    if (index >= 0) unused[index] = unused[index].replace(words, "  ");
    return index;
  });
}

/** Judges what a program printed: the `messages` themselves, and apart from them their `printing`. */
export function judgePrinted(
  expected: readonly string[],
  stdout: readonly string[],
  stderr: readonly string[],
): CaseFault[] {
  const diff = difference("Standard output", expected, stdout);
  if (diff.length === 0) return [];
  const [out, err] = [align(expected, stdout), align(expected, stderr)];
  const strayed = expected.some((_, index) => out[index] < 0 && err[index] >= 0);
  const missing = expected.filter((_, index) => out[index] < 0 && err[index] < 0);
  const surplus = stdout.filter((_, index) => !out.includes(index));
  const faults = strayed ? [onStandardError(...diff)] : [];

  const wrong = missing.at(0) ?? messagesIn(surplus).at(0);
  if (wrong !== undefined) {
    const [kind, , subject] = kindOf(wrong) ?? KINDS[2];
    faults.push(
      faultOf(`false-${kind}-message`, ["messages"], `${subject} is wrong, missing or uncalled for.`)(...diff),
    );
  } else if (out.filter((at) => at >= 0).some((at, index, all) => at < all[index - 1]))
    faults.push(outOfOrder(...diff));
  // A message that is too wrong to be recognised is not an extra line as well.
  const unrecognised = Math.max(0, missing.length - messagesIn(surplus).length);
  if (surplus.length - messagesIn(surplus).length > unrecognised) faults.push(extraLine(...diff));
  if (expected.some((line, index) => out[index] >= 0 && stdout[out[index]] !== line)) faults.push(misspelt(...diff));
  return faults;
}
