import { diffArrays } from "diff";
import type { Audit, OutputFault } from "../core/contract/audit.js";
import { describeProblem } from "../core/text/problem.js";
import { counted, visible } from "../core/text/text.js";

// What a program printed or was given is shown only through here, so it is short and holds no control character.

const MOST_LINES = 16;
const MOST_COLUMNS = 160;

export const indented = (lines: readonly string[], by = "  "): string[] => lines.map((line) => line && by + line);

/** A text's lines, with the carriage returns that they may end in. */
export const rawLines = (text: string): string[] => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));

const clipped = (line: string): string =>
  visible(line.slice(0, MOST_COLUMNS)) + (line.length > MOST_COLUMNS ? "…" : "");
const spelt = (line: string): string => `${clipped(line).replaceAll(" ", "·")}¶`;

function firstOf(lines: readonly string[], show: (line: string) => string, most = MOST_LINES): string[] {
  const more = lines.length - most;
  return [...lines.slice(0, most).map(show), ...(more > 0 ? [`(and ${counted(more, "more line")})`] : [])];
}

/** The start of a text, under a heading. */
export function excerpt(heading: string, text: string, mostLines?: number): string[] {
  return text === "" ? [] : [`${heading}:`, ...indented(firstOf(rawLines(text), clipped, mostLines))];
}

/** The start of an input file, with its white space visible. */
export function listing(name: string, text: string): string[] {
  return text === "" ? [`${name} is empty.`] : [`${name}:`, ...indented(firstOf(rawLines(text), spelt))];
}

/** How some lines differ from what they should be, or nothing where they do not. */
export function difference(what: string, expected: readonly string[], found: readonly string[]): string[] {
  const first = expected.findIndex((line, index) => line !== found[index]);
  if (first < 0 && expected.length === found.length) return [];
  // Only the lines near the first difference are compared, since a diff's time grows with the square of its size.
  const from = Math.max(0, (first < 0 ? expected.length : first) - MOST_LINES / 4);
  const near = (lines: readonly string[]): string[] => lines.slice(from, from + MOST_LINES);
  const rows = diffArrays(near(expected), near(found)).flatMap(({ added, removed, value }) =>
    value.map((line) => `${removed ? "-" : added ? "+" : " "} ${spelt(line)}`),
  );
  const more = Math.max(expected.length, found.length) > from + MOST_LINES ? ["  …"] : [];
  const heading = `${what} differs${from ? `, from line ${from + 1}` : ""} (- expected, + found):`;
  return [heading, ...indented([...rows, ...more])];
}

/** A fault of an output file, and unless it is one of layout, the place that the steps had led to. */
export function describeFault(file: string, { message, line, part }: OutputFault, { end }: Audit): string[] {
  const told = describeProblem(visible(file), { message, line });
  if (part === "layout" || !end) return [told];
  const { place, drawing } = end;
  return [
    told,
    `At that point @ is in row ${place.row - 1}, col ${place.col - 1}, counted from 0:`,
    ...indented(drawing),
  ];
}

/** A fault's line beside the true one. Where no one line is right, the false one stands alone. */
export function falseLine({ line, step, claimed, truth }: OutputFault): string[] {
  // A step that cannot be taken is no fault of its spelling.
  if (step !== undefined && truth === undefined) return [];
  if (claimed === undefined) return difference(`Line ${line}`, [truth ?? "<more>"], []);
  return difference(`Line ${line}`, truth === undefined ? [] : [truth], [claimed]);
}

/** The files that a run should have made, beside those that it did. */
export const fileDifference = (expected: readonly string[], found: Iterable<string>): string[] =>
  difference("The list of new files", expected, [...found]);
