// Brings a class folder of release 1.0.0 up to date.
import { cpSync, existsSync, readdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseJson } from "../../arena/match/format.js";
import { isFile, walk } from "../../system/files.js";
import { hashOfFile } from "../../system/hash.js";
import { readText } from "../../system/read.js";
import { KEPT, type Report, type Status, type Stored, summarise } from "./outcome.js";
import { readSheet } from "./sheet.js";

interface Version1 {
  readonly notes: readonly { readonly status: Status; readonly text: string }[];
  readonly plugins: readonly string[];
  readonly grade?: {
    readonly points: number;
    readonly outOf: number;
    readonly groups: readonly { readonly name: string; readonly points: number }[];
    readonly causes: readonly { readonly title: string }[];
  };
}

/** That release gave these a 0, which stands until the student is graded again. */
const ZERO: readonly Status[] = ["build-timeout", "build-failed", "no-program"];
const ITS_FILES = /^(index\.html|grades\.csv|gradebook\.csv|match\/summary\.csv|feedback\.zip|feedback\/[\w-]+\.txt)$/;

interface Folder {
  readonly path: string;
  claim(name: string, hash: string): void;
  save(stored: Stored, report: Report): void;
}

export function migrate(folder: Folder, store: string): void {
  const path = (name: string): string => join(folder.path, name);
  // It kept no list of what it wrote, but its last write was in the store. Times may mislead, so all is copied too.
  const lastWrite = statSync(store).mtimeMs;
  const files = [...walk(folder.path, undefined, 2)].filter(
    ({ name, kind }) => kind === "file" && ITS_FILES.test(name),
  );
  for (const { name } of files) cpSync(path(name), path(`release-1/${name}`), { force: false });
  for (const { name } of files)
    if (statSync(path(name)).mtimeMs <= lastWrite) folder.claim(name, hashOfFile(path(name)));
  if (existsSync(join(store, "plugins"))) renameSync(join(store, "plugins"), join(store, "kept"));

  const rows = isFile(path("grades.csv")) ? readSheet(path("grades.csv")).rows : [];
  for (const key of readdirSync(store).flatMap((name) => /^(.*)\.json$/.exec(name)?.[1] ?? [])) {
    const { outcome } = (parseJson(readText(join(store, `${key}.json`))) ?? {}) as { outcome?: Version1 };
    if (!outcome?.notes) continue;
    const { notes, plugins, grade } = outcome;
    const feedback = isFile(path(`feedback/${key}.txt`)) ? readText(path(`feedback/${key}.txt`)) : "";
    // The key ends in the id, or in a hash where the entry was named by hand.
    const [, letters, mark] = /^(.*)-(\w+)$/.exec(key) ?? [];
    const row = rows.find((cells) => cells[1]?.replace(/^'/, "") === mark);
    const id = row || !/^[\da-f]{8}$/.test(mark) ? mark : "";
    const name = /^Feedback for (.+)/.exec(feedback)?.[1] ?? row?.[0] ?? letters.replaceAll("-", " ");
    const moodleFolder = id && isFile(path("feedback.zip")) ? `${name}_${id}_assignsubmission_file_` : undefined;
    const student = { key, name, id, late: row?.[rows[0].indexOf("late")] === "late", moodleFolder };
    const { status, reason, causes } = summarise(notes.map(({ status, text }) => ({ status, message: text })));
    const body =
      feedback.replace(/^Feedback for .*\s+Status: .*|\nThe plug-in .* has rank [\s\S]*/g, "").trim() || reason;
    const migrated = {
      status,
      reason,
      points: grade?.points ?? (ZERO.includes(status) ? 0 : undefined),
      outOf: grade?.outOf ?? (Number(rows[1]?.[4]) || 0),
      groups: Object.fromEntries(grade?.groups.map(({ name, points }) => [name, points]) ?? []),
      causes: [...causes, ...(grade?.causes.map(({ title }) => title) ?? [])],
      entries: plugins.map((plugin) => ({ name: plugin, words: [`${KEPT}/${plugin}`] })),
    };
    folder.save({ student, items: [], inputs: {}, outcome: migrated }, { brief: body, verbose: body });
  }
}
