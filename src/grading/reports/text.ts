import { counted, grouped } from "../../core/text/text.js";
import { table } from "../../system/table.js";
import type { CaseResult, Cause, Grade, Points } from "../result.js";
import { byGroup } from "../result.js";
import { indented } from "../show.js";
import { type CaseFault, isOfForm } from "../verdict.js";

/** Examples of wrong form are shown in full as far as the report stays within this. */
const MOST_LINES = 120;
const MOST_SCORES = 8;
const MOST_NAMED_CASES = 4;
const LEGEND = "In inputs and diffs, · is a space, \\t a tab, \\r a carriage return and ¶ the end of a line.";

function describePoints({ points, outOf }: Points): string {
  const [earned, most] = [points, outOf].map((value) => Number(value.toFixed(2)));
  // Rounding must not make a loss look like full marks.
  return earned === most && points < outOf ? `${points} of ${outOf}` : `${earned} of ${most}`;
}

const tableLines = (head: string[], rows: string[][]): string[] =>
  table(head, ["left", "right", "right"], rows).split("\n");

const detailsOf = ({ faults, evidence }: CaseResult): string[] => [
  // Two faults in one text share its diff, which is shown once.
  ...[...new Set(faults.map(({ message }) => message))].flatMap((text) => text.split("\n")),
  ...evidence,
];

/** What a case tested, and what was wrong. */
export const describeCase = (result: CaseResult): string => [result.about, ...detailsOf(result)].join("\n");

const failure = ({ id, about }: CaseResult, details: readonly string[]): string[] => [
  `FAILED ${id}: ${about}`,
  ...indented(details),
];

/** The points by group, then quality, then the total. */
function summary(grade: Grade, verbose: boolean): string[][] {
  const { groups, cases, measure } = grade;
  const rows = groups.map((group) => [group.name, `${group.passed} of ${group.cases}`, describePoints(group)]);
  const scores = cases.flatMap(({ id, quality }) =>
    quality?.champion !== undefined
      ? [[id, quality.forfeit ? "failed" : grouped(quality.score), grouped(quality.champion)]]
      : [],
  );
  const shown = verbose ? scores : scores.slice(0, MOST_SCORES);
  const quality = [
    `Quality earns no points. ${measure}; lower is better.`,
    ...tableLines(["Case", "Program", "Champion"], shown),
    ...(shown.length < scores.length ? [`--verbose gives ${grouped(scores.length - shown.length)} more.`] : []),
  ];
  const passed = cases.filter((one) => one.passed).length;
  return [
    tableLines(["Group", "Passed", "Points"], rows),
    ...(scores.length > 0 ? [quality] : []),
    [`Cases passed: ${passed} of ${cases.length}. Points: ${describePoints(grade)}.`],
  ];
}

/** A line for each group that a cause touches. */
function casesExplained({ cases: ids }: Cause, { cases }: Grade): string[] {
  const explained = new Set(ids);
  return byGroup(cases).flatMap(([group, all]) => {
    const names = all.filter(({ id }) => explained.has(id)).map(({ id }) => id.slice(group.length + 1));
    if (names.length === 0) return [];
    if (names.length === all.length && all.length > 1) return [`${group}: all ${all.length}`];
    const more = names.length - MOST_NAMED_CASES;
    return [`${group}: ${names.slice(0, MOST_NAMED_CASES).join(", ")}${more > 0 ? ` and ${more} more` : ""}`];
  });
}

/** A cause with its smallest example: in full, and cut to the example's first line. */
function describeCause(
  cause: Cause,
  number: number,
  grade: Grade,
): { full: string[]; brief: string[]; ofForm: boolean } {
  const heading = [
    `Cause ${number} of ${grade.causes.length}: ${cause.title}`,
    `  It costs ${Number(cause.cost.toFixed(2))} of the points, in ${counted(cause.cases.length, "case")}.`,
    ...indented(casesExplained(cause, grade), "    "),
    ...(cause.explainedBy ? [`  Under --rule ${cause.explainedBy} none of them would have this fault.`] : []),
  ];
  const example = grade.cases.find(({ id }) => id === cause.example) as CaseResult;
  const fault = example.faults.find(({ kind }) => kind === cause.id) as CaseFault;
  const details = fault.message.split("\n");
  const repeat = example.evidence.filter((line) => line.startsWith("To repeat"));
  return {
    full: [...heading, ...failure(example, [...details, ...example.evidence])],
    // A first line that ends in a colon only announces the others.
    brief: [...heading, ...failure(example, [...details.slice(0, 1).filter((line) => !line.endsWith(":")), ...repeat])],
    ofForm: isOfForm(fault),
  };
}

/**
 * The causes, then with `verbose` every failed case, and last the summary, where a terminal leaves it in sight.
 * It holds nothing of a hidden case but its points, unless staff chose to reveal them.
 */
export function textReport(grade: Grade, verbose = false): string {
  const causes = grade.causes.map((cause, index) => describeCause(cause, index + 1, grade));
  const failures = grade.cases.filter(({ passed }) => !passed).map((one) => failure(one, detailsOf(one)));
  const passes = grade.cases.flatMap(({ id, passed, evidence }) =>
    passed && evidence.length > 0 ? [[`PASSED ${id}`, ...indented(evidence)]] : [],
  );
  const hasDiffs = failures.some((lines) => lines.some((line) => line.endsWith("¶")));
  const notes = hasDiffs ? [[LEGEND, ...(verbose ? [] : ["--verbose shows every failed case."])]] : [];
  const end = [...(verbose ? failures : []), ...passes, ...notes, ...summary(grade, verbose)];
  let room =
    MOST_LINES - [...causes.map(({ brief }) => brief), ...end].reduce((sum, { length }) => sum + length + 1, 0);
  // A wrong game is always shown in full, and so is the costliest cause. Wrong form gets the room that is left.
  const needed = causes.filter(({ ofForm }, index) => !ofForm || index === 0);
  const extra = ({ full, brief }: (typeof causes)[number]): number => full.length - brief.length;
  room -= needed.reduce((sum, cause) => sum + extra(cause), 0);
  const start = causes.map((cause) => {
    if (verbose) return cause.brief;
    if (needed.includes(cause)) return cause.full;
    room -= extra(cause);
    return room >= 0 ? cause.full : cause.brief;
  });
  return [...start, ...end].map((lines) => lines.join("\n")).join("\n\n");
}

/** A fault's kind is spelt `cause` here, and its message is the lines `details`. */
export function jsonReport(grade: Grade): string {
  const cases = grade.cases.map((result) => ({
    ...result,
    faults: result.faults.map(({ kind, message, ...rest }) => ({ cause: kind, ...rest, details: message.split("\n") })),
  }));
  return JSON.stringify({ ...grade, cases }, undefined, 2);
}
