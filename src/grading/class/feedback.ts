import { createWriteStream, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { ZipFile } from "yazl";
import { visible } from "../../core/text/text.js";
import { makeFolder } from "../../system/make-folder.js";
import { attempt } from "../../system/user-error.js";
import { textReport } from "../reports/text.js";
import { excerpt } from "../show.js";
import type { ClassFolder } from "./class-folder.js";
import type { Outcome } from "./grade-submission.js";
import type { Student } from "./owners.js";
import type { PluginMatch } from "./plugin-match.js";
import type { Row } from "./row.js";

const FEEDBACK_FOLDER = "feedback";

/** From the results' folder. */
export const feedbackPath = ({ key }: Student): string => `${FEEDBACK_FOLDER}/${key}.txt`;

export interface FeedbackOptions {
  readonly outOf: number;
  readonly match?: PluginMatch;
  /** Show every failed case. */
  readonly verbose?: boolean;
}

/** Made of one student's outcome alone, but for the number of entrants in the match. */
function feedbackText({ student, status, points }: Row, outcome: Outcome, options: FeedbackOptions): string {
  const { outOf, match, verbose } = options;
  const mark = points === undefined ? "No mark yet: staff will look at it." : `Points: ${points} of ${outOf}.`;
  const plugins = (match?.standings.get(student.key) ?? []).flatMap(({ plugin, rank, failure = "" }) => [
    `The plug-in ${visible(plugin)} has rank ${rank} of ${match?.entrants} in the class's match. That earns no points.`,
    ...excerpt("It failed a game", failure.replace(/(.{100,}?) /g, "$1\n")),
  ]);
  const sections = [
    [`Feedback for ${visible(student.name)}`, `Status: ${status}. ${mark}`],
    outcome.notes.map(({ text }) => text),
    excerpt("The build's first errors", outcome.buildLog ?? ""),
    outcome.grade && !outcome.grade.cannotStart ? [textReport(outcome.grade, verbose)] : [],
    plugins,
  ];
  return `${sections.flatMap((lines) => (lines.length > 0 ? [lines.join("\n")] : [])).join("\n\n")}\n`;
}

/** Writes a file for each student, and removes those of students who are not in this download. */
export function writeFeedback(folder: ClassFolder, rows: readonly Row[], options: FeedbackOptions): void {
  const place = join(folder.path, FEEDBACK_FOLDER);
  makeFolder(place);
  attempt(`write in ${place}`, () => {
    const current = new Set(rows.map(({ student }) => join(folder.path, feedbackPath(student))));
    for (const path of readdirSync(place).map((name) => join(place, name))) {
      if (/-[\da-z]+\.txt$/i.test(path) && !current.has(path)) rmSync(path);
    }
    for (const row of rows) {
      const outcome = folder.read(row.student, row.fingerprint);
      if (!outcome) throw new Error("a stored result has gone. Run again");
      writeFileSync(join(folder.path, feedbackPath(row.student)), feedbackText(row, outcome, options));
    }
  });
}

/** The zip that Moodle takes, with a folder for each student under the name that the download gave it. */
export function writeFeedbackZip(folder: ClassFolder, rows: readonly Row[]): Promise<string> {
  return folder.publish("feedback.zip", (temporary) => {
    const zip = new ZipFile();
    const failed = new Promise((_, reject) => zip.on("error", reject));
    for (const { student } of rows) {
      if (student.moodleFolder === undefined) continue;
      // yazl takes a name such as "A: B" for a path on a drive, and a backslash for a slash. Moodle goes by the id.
      const name = student.moodleFolder.replace(/(?<=^[a-z]):|\\/gi, "_");
      zip.addFile(join(folder.path, feedbackPath(student)), `${name}/feedback.txt`);
    }
    zip.end();
    return Promise.race([pipeline(zip.outputStream, createWriteStream(temporary)), failed]);
  });
}
