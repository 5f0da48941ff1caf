import { asText, csvLine } from "../../system/csv.js";
import type { PluginMatch } from "./plugin-match.js";
import type { Row } from "./row.js";

/** Without it, Excel reads UTF-8 as the machine's own code page. */
const BYTE_ORDER_MARK = "\uFEFF";

/** grades.csv. A student's standing is that of their best plug-in. */
export function gradesCsv(rows: readonly Row[], groups: readonly string[], outOf: number, match?: PluginMatch): string {
  const head = ["student", "id", "status", "points", "out_of", ...groups.map(asText)];
  const lines = rows.map(({ student, status, points = "", groups: earned, reason }) => {
    const [best] = match?.standings.get(student.key) ?? [];
    return [
      asText(student.name),
      // A plain number stays one, so that a look-up finds it in the gradebook.
      /^[1-9]\d{0,10}$/.test(student.id) ? student.id : asText(student.id),
      status,
      points,
      outOf,
      ...groups.map((_, index) => earned[index] ?? ""),
      ...(best ? [best.rank, Number(best.ratio.toFixed(3))] : ["", ""]),
      student.late ? "late" : "",
      reason,
    ];
  });
  return BYTE_ORDER_MARK + [[...head, "plugin_rank", "plugin_ratio", "late", "reason"], ...lines].map(csvLine).join("");
}
