import type { Mark } from "../grade.js";
import { describeMark, earnedBy, rounded, summary } from "./text.js";

export const looksLikeResults = (start: string): boolean => /^\s*\{\s*"(score|output|tests)"/.test(start);

/** Gradescope's `results.json`. Students see its `output` and its leaderboard, so hidden cases have no part in those. */
export function gradescopeReport(marks: readonly Mark[], measure: string): string {
  const shown = marks.filter(({ hidden }) => !hidden);
  const scores = shown.flatMap(({ quality }) => (quality ? [quality.score] : []));
  const total = scores.reduce((sum, score) => sum + score, 0);
  const results = {
    score: earnedBy(marks),
    output: shown.length > 0 ? summary(shown, measure) : "Every case is hidden.",
    // The default format would render a program's output as HTML.
    output_format: "text",
    tests: marks.map((mark) => ({
      name: mark.id,
      score: mark.passed ? rounded(mark.worth) : 0,
      max_score: rounded(mark.worth),
      status: mark.passed ? "passed" : "failed",
      output: describeMark(mark),
      output_format: "text",
      visibility: mark.hidden ? "hidden" : "visible",
    })),
    leaderboard: scores.length > 0 ? [{ name: "Score", value: total, order: "asc" }] : [],
  };
  return `${JSON.stringify(results, undefined, 2)}\n`;
}
