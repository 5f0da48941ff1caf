import { quoted } from "../../core/text/text.js";
import { hashOf } from "../../system/hash.js";
import { ARCHIVE_EXTENSION } from "./archive.js";
import { isBuildFile } from "./build-files.js";
import type { SubmissionProblem } from "./status.js";

export type Origin = "moodle" | "canvas" | "folder";

export interface Student {
  /** Tells apart students of one name. It is safe as a file's name, and as an agent's label. */
  readonly key: string;
  readonly name: string;
  /** The learning system's. Empty for an entry that was named by hand. */
  readonly id: string;
  readonly late?: boolean;
  /** The folder that Moodle takes feedback in. */
  readonly moodleFolder?: string;
}

/** A file or folder at the top of a download. */
export interface Item {
  readonly name: string;
  readonly isFolder: boolean;
}

interface Owned {
  readonly student: Student;
  /** Its path within the submission. Empty for a folder that is the submission. */
  readonly path: string;
  /** Canvas's number for the file, which grows with time. */
  readonly upload?: number;
}

const MOODLE = /^(?<name>.*?)_(?<id>\d+)_assignsubmission_(?<kind>[a-z]+)(?:_(?<file>.*))?$/s;
const CANVAS =
  /^(?:(?:LATE_)?anon_(?:LATE_)?(?<anonymous>[a-zA-Z\d]+)|(?<name>[^\sA-Z]*?)_(?:LATE_|late_)?(?<id>\d+))_(?:(?<upload>\d+)_(?<file>.+)|(?<page>text|link)\.html)$/s;

export function originOf(items: readonly Item[]): Origin {
  if (items.some(({ name }) => MOODLE.test(name))) return "moodle";
  // One student's `ex1_123_456_final.zip` does not make a folder Canvas's.
  const isCanvas = ({ name, isFolder }: Item): boolean => !isFolder && CANVAS.test(name);
  const others = items.filter((item) => !isCanvas(item) && ownerByHand(item));
  return items.filter(isCanvas).length > others.length ? "canvas" : "folder";
}

/** Whose an item is. One that staff have added to a download is taken as named by hand. */
export function ownerOf(item: Item, origin: Origin): Owned | undefined {
  const owner = origin === "moodle" ? ownerInMoodle(item) : origin === "canvas" ? ownerInCanvas(item) : undefined;
  return owner ?? ownerByHand(item);
}

function studentOf(name: string, id: string, mark: string): Student {
  const letters = name.normalize("NFKD").replace(/\p{M}/gu, "").match(/\w+/g) ?? ["student"];
  // A Mac's disk stores an accent apart from its letter.
  return { key: `${letters.join("-").slice(0, 40)}-${mark}`, name: name.normalize(), id };
}

function ownerInMoodle({ name: whole, isFolder }: Item): Owned | undefined {
  const { name, id, kind, file = "" } = MOODLE.exec(whole)?.groups ?? {};
  if (id === undefined) return undefined;
  const moodleFolder = isFolder && kind === "file" && !file ? whole : `${name}_${id}_assignsubmission_file_`;
  return { student: { ...studentOf(name, id, id), moodleFolder }, path: isFolder ? file : file || kind };
}

function ownerInCanvas({ name: whole, isFolder }: Item): Owned | undefined {
  const found = CANVAS.exec(whole)?.groups;
  if (!found || isFolder) return undefined;
  const { anonymous, name = `anon_${anonymous}`, id = anonymous, upload = 0, page, file = `${page}.html` } = found;
  const late = /(^|_)late_/i.test(whole.slice(0, -file.length).replace(name, ""));
  return { student: { ...studentOf(name, id, id), late }, path: file, upload: Number(upload) };
}

function ownerByHand({ name: whole, isFolder }: Item): Owned | undefined {
  if (!isFolder && !ARCHIVE_EXTENSION.test(whole)) return undefined;
  const name = isFolder ? whole : whole.replace(ARCHIVE_EXTENSION, "");
  return { student: studentOf(name, "", hashOf([whole.normalize()]).slice(0, 8)), path: isFolder ? "" : whole };
}

/** What Canvas adds to a name that the student has uploaded before: `ex1-1.zip`, `Makefile-2`. */
const REPEAT_MARK = /-\d{1,2}(?=(\.\w+)?$)/;

/** Drops the files that a later upload replaces, and gives loose files the names that their build knows. */
export function latestOf<File extends Omit<Owned, "student">>(
  uploads: readonly File[],
): { latest: File[]; notes: SubmissionProblem[] } {
  const unmarked = (path: string): string => path.replace(REPEAT_MARK, "");
  const isRepeat = uploads.some(({ path, upload }) => upload && !isBuildFile(path) && isBuildFile(unmarked(path)));
  const files = isRepeat ? uploads.map((file) => ({ ...file, path: unmarked(file.path) })) : uploads;
  const originalName = ({ path }: File): string =>
    ARCHIVE_EXTENSION.test(path) ? unmarked(path.replace(ARCHIVE_EXTENSION, "")) : path;
  const notes: SubmissionProblem[] = [];
  const latest = files.filter((file) => {
    const isLater = (other: File): boolean =>
      (other.upload ?? 0) > (file.upload ?? 0) && originalName(other) === originalName(file);
    const later = files.find(isLater);
    if (later)
      notes.push({ status: "guessed", text: `${quoted(file.path)} is left out for the later ${quoted(later.path)}.` });
    return !later;
  });
  return { latest, notes };
}
