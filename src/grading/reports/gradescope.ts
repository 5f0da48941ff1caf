import { OutputFile } from "../../system/output-file.js";
import type { Grade } from "../result.js";
import { visiblePart } from "../result.js";
import { describeCase, textReport } from "./text.js";

/** When Gradescope shows a hidden case's test to its student. `hidden` means never. */
export const VISIBILITIES = ["hidden", "after_due_date", "after_published"] as const;
export type Visibility = (typeof VISIBILITIES)[number];

const RESULTS = {
  name: "an earlier report of this kind",
  recognises: (start: string): boolean => /^\s*\{\s*"(score|output|tests)"/.test(start),
};

function write(path: string, results: object): void {
  const file = new OutputFile(path, RESULTS);
  // The default format would render a program's output as HTML.
  file.write(`${JSON.stringify({ ...results, output_format: "text" }, undefined, 2)}\n`);
  file.commit();
}

/**
 * Writes `results.json`. Students see its `output` and its leaderboard, so hidden cases have no part in those.
 * @param note What stands above the report.
 */
export function writeResults(path: string, grade: Grade, visibility: Visibility = "hidden", note = ""): void {
  const shown = visiblePart(grade);
  const scores = shown.cases.flatMap(({ quality }) => (quality ? [quality.score] : []));
  const total = scores.reduce((sum, score) => sum + score, 0);
  write(path, {
    score: grade.points,
    output: note + (shown.cases.length > 0 ? textReport(shown) : "Every case is hidden."),
    tests: grade.cases.map((result) => ({
      name: result.id,
      score: result.points,
      max_score: result.outOf,
      status: result.passed ? "passed" : "failed",
      output: describeCase(result),
      output_format: "text",
      visibility: result.hidden ? visibility : "visible",
    })),
    leaderboard: scores.length > 0 ? [{ name: "Score", value: total, order: "asc" }] : [],
  });
}

/** Writes the `results.json` of a grading that has no result. Gradescope takes none without a score. */
export function writeUnfinished(path: string, why: string): void {
  const output = `Grading did not finish, so this 0 is not a mark. Submit again, or tell your course's staff.\n\n${why}`;
  write(path, { score: 0, output, tests: [] });
}
