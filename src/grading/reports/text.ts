import Table from "cli-table3";
import { grouped } from "../../core/text/text.js";
import type { Mark } from "../grade.js";
import { indented } from "../show.js";

/** Points are shared out among cases, so sums such as thirds need rounding to come out whole. */
export const rounded = (points: number): number => Number(points.toFixed(4));

const worthOf = (marks: readonly Mark[]): number => rounded(marks.reduce((sum, { worth }) => sum + worth, 0));
export const earnedBy = (marks: readonly Mark[]): number => worthOf(marks.filter(({ passed }) => passed));

export function byGroup(marks: readonly Mark[]): [string, Mark[]][] {
  const names = new Set(marks.map(({ group }) => group));
  return [...names].map((name) => [name, marks.filter(({ group }) => group === name)]);
}

const passedOf = (marks: readonly Mark[]): string =>
  `${marks.filter(({ passed }) => passed).length} of ${marks.length}`;
const pointsOf = (marks: readonly Mark[]): string =>
  `${Number(earnedBy(marks).toFixed(2))} of ${Number(worthOf(marks).toFixed(2))}`;

function table(head: string[], rows: string[][]): string {
  const drawn = new Table({
    head,
    colAligns: ["left", "right", "right"],
    style: { head: [], border: [], compact: true },
  });
  drawn.push(...rows);
  return drawn.toString();
}

/** What a case tested, and what was wrong. */
export const describeMark = ({ about, details }: Mark): string => [about, ...details].join("\n");

/** The points by group, then quality, then the total. */
export function summary(marks: readonly Mark[], measure: string): string {
  const groups = byGroup(marks).map(([name, own]) => [name, passedOf(own), pointsOf(own)]);
  const scores = marks.flatMap(({ id, passed, quality }) =>
    quality ? [[id, passed ? grouped(quality.score) : "failed", grouped(quality.champion)]] : [],
  );
  const quality = `Quality earns no points. ${measure}; lower is better.\n${table(["Case", "Program", "Champion"], scores)}`;
  return [
    table(["Group", "Passed", "Points"], groups),
    ...(scores.length > 0 ? [quality] : []),
    `Cases passed: ${passedOf(marks)}. Points: ${pointsOf(marks)}.`,
  ].join("\n\n");
}

const LEGEND = "In inputs and diffs, · is a space, \\t a tab, \\r a carriage return and ¶ the end of a line.";

/** Every failure in full, with the summary last, where a terminal leaves it in sight. */
export function textReport(marks: readonly Mark[], measure: string): string {
  const failed = marks.filter(({ passed }) => !passed);
  const failures = failed.map(({ id, about, details }) => [`FAILED ${id}: ${about}`, ...indented(details)].join("\n"));
  const legend = failed.some(({ details }) => details.length > 0) ? [LEGEND] : [];
  return [...failures, ...legend, summary(marks, measure)].join("\n\n");
}
