// Each student's mark, and the files that hold the marks.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { visible } from "../../core/text/text.js";
import { asText, csvLine } from "../../system/csv.js";
import { attempt } from "../../system/user-error.js";
import { excerpt } from "../show.js";
import type { ClassFolder } from "./class-folder.js";
import type { ClassMatch } from "./match.js";
import { type Outcome, STATUSES, type Status, type Stored } from "./outcome.js";
import { OVERRIDE_COLUMNS, type Override, overridden } from "./overrides.js";
import { nameAndId, type Student } from "./owners.js";

/** Without it, Excel reads UTF-8 as the machine's own code page. */
const BYTE_ORDER_MARK = "\uFEFF";

/** An outcome after staff's decisions, so `points` is the mark. */
export interface Row extends Outcome {
  readonly student: Student;
  /** What the cases gave. */
  readonly earned?: number;
  readonly override?: Override;
}

export function rowOf({ student, outcome }: Stored, override?: Override): Row {
  return {
    ...outcome,
    student,
    override,
    earned: outcome.points,
    points: overridden(outcome.points, outcome.outOf, override),
  };
}

const SOUND: readonly Status[] = ["graded", "lenient"];

/** A program that runs and earns nothing may have been run in the wrong way. */
export const needsChecking = ({ status, earned, override }: Row): boolean =>
  !override?.mark && (!SOUND.includes(status) || earned === 0);

export const whyToCheck = ({ reason, status, causes }: Row): string =>
  [reason, SOUND.includes(status) ? causes.find((cause) => cause !== STATUSES[status]) : ""].join(" ").trim();

/** With the students that each explains, the commonest first. Those that leave students without a mark come before all. */
export function commonestCauses(rows: readonly Row[]): [cause: string, rows: Row[]][] {
  const causes = new Map<string, Row[]>();
  for (const row of rows)
    for (const cause of new Set(row.causes)) causes.set(cause, [...(causes.get(cause) ?? []), row]);
  const unmarked = (some: Row[]): number => some.filter(({ earned }) => earned === undefined).length;
  return [...causes].sort(([, a], [, b]) => unmarked(b) - unmarked(a) || b.length - a.length);
}

/** A student's standing is that of their best entry. */
export function gradesCsv(rows: readonly Row[], groups: readonly string[], match?: ClassMatch): string {
  const names = [...new Set([...groups, ...rows.flatMap((row) => Object.keys(row.groups))])];
  const head = [
    "student",
    "id",
    "status",
    "points",
    "out_of",
    ...names.map(asText),
    "plugin_rank",
    "plugin_ratio",
    "late",
    "reason",
  ];
  const lines = rows.map((row) => {
    const { student, status, points = "", outOf, reason } = row;
    const [best] = match?.standings.get(student.key) ?? [];
    return [
      asText(student.name),
      // A plain number stays one, so that a look-up finds it in the gradebook.
      /^[1-9]\d{0,10}$/.test(student.id) ? student.id : asText(student.id),
      status,
      points,
      outOf,
      ...names.map((name) => row.groups[name] ?? ""),
      ...(best ? [best.rank, Number(best.ratio.toFixed(3))] : ["", ""]),
      student.late ? "late" : "",
      [staffsChange(row), reason].join(" ").trim(),
    ];
  });
  return BYTE_ORDER_MARK + [head, ...lines].map(csvLine).join("");
}

/** Rows for overrides.csv that give 0 to each who has no mark. */
export function zerosCsv(rows: readonly Row[]): string {
  const zeros = rows
    .filter(({ points }) => points === undefined)
    .map(({ student }) => [asText(nameAndId(student)), 0, "", "", "", ""]);
  return BYTE_ORDER_MARK + [OVERRIDE_COLUMNS, ...zeros].map(csvLine).join("");
}

export const rounded = (points: number): number => Number(points.toFixed(2));

function staffsChange({ points, earned }: Row): string {
  if (points === earned) return "";
  return earned === undefined ? "Staff gave this mark." : `Staff changed the mark from ${rounded(earned)}.`;
}

/** From the results' folder. */
export const feedbackPath = ({ key }: Student): string => `feedback/${key}.txt`;

/** Made of one student's outcome alone, but for the number of entrants in the match. */
export function feedbackText(row: Row, report: string, match?: ClassMatch): string {
  const { student, status, points, outOf, override } = row;
  const mark = points === undefined ? "No mark yet: staff will look at it." : `Points: ${rounded(points)} of ${outOf}.`;
  const ranks = (match?.standings.get(student.key) ?? []).flatMap(({ name, rank, failure = "" }) => [
    `Your ${visible(name)} has rank ${rank} of ${match?.entrants} in the class's match, which includes fogwalk's champion.`,
    "The match has games of its own, and earns no points.",
    ...excerpt("It failed a game", failure.replace(/(.{100,}?) /g, "$1\n")),
  ]);
  const sections = [
    [`Feedback for ${visible(student.name)}`, `Status: ${status}. ${mark} ${staffsChange(row)}`.trim()],
    override?.comments.map((comment) => `From staff: ${comment}`) ?? [],
    report && points !== row.earned ? ["The automatic marking, before staff's change:", report] : [report],
    ranks,
  ];
  return `${sections
    .map((lines) => lines.join("\n"))
    .filter(Boolean)
    .join("\n\n")}\n`;
}

/** The zip that Moodle takes, with a folder for each student under the download's name for it. Staff's edits go too. */
export function feedbackZip(folder: ClassFolder, rows: readonly Row[]): Promise<Buffer> {
  const zip = new ZipFile();
  for (const { student } of rows) {
    if (student.moodleFolder === undefined) continue;
    // yazl takes a name such as "A: B" for a path on a drive, and a backslash for a slash. Moodle goes by the id.
    const name = student.moodleFolder.replace(/(?<=^[a-z]):|\\/gi, "_");
    const path = join(folder.path, feedbackPath(student));
    // With one time for all, the same feedback makes the same zip. Uncompressed, it needs no deflater for each student.
    zip.addBuffer(
      attempt(`read ${path}`, () => readFileSync(path)),
      `${name}/feedback.txt`,
      { mtime: new Date(2000, 0), compress: false },
    );
  }
  zip.end();
  return buffer(zip.outputStream);
}
