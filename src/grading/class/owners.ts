// Whose each file in a download is.
import { hashOf } from "../../system/hash.js";
import { ARCHIVE_EXTENSION } from "./archive.js";

export type Origin = "moodle" | "canvas" | "folder";

/** Or a team. */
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

export interface Owned {
  readonly student: Student;
  /** Its path within the submission. Empty for a folder that is the submission. */
  readonly path: string;
  /** Canvas's number for the file, which grows with time. */
  readonly upload?: number;
}

/** The same in every download, though a student be renamed or an archive unpacked. */
export const identityOf = ({ id, name }: Student): string => (id ? `id ${id}` : `name ${name}`);

export const nameAndId = ({ name, id }: Pick<Student, "name" | "id">): string => (id ? `${name} (${id})` : name);

/** In lower case, without accents. */
export const wordsOf = (name: string): string[] =>
  name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Whatever their order and punctuation, as in "Last, First" and Canvas's "lastfirst". */
export function isSameName(one: string, other: string): boolean {
  const [a, b] = [wordsOf(one), wordsOf(other)];
  return a.length > 0 && (a.join("") === b.join("") || a.sort().join(" ") === b.sort().join(" "));
}

/** False only where a download's name and a gradebook's have nothing in common. Some sites drop accented letters. */
export function mayBeSameName(downloaded: string, listed: string): boolean {
  const own = wordsOf(downloaded);
  const whole = own.join("");
  const words = [...wordsOf(listed), ...wordsOf(listed.normalize().replace(/[^ -~]/g, ""))];
  const fits = (word: string): boolean =>
    own.includes(word) || whole.startsWith(word) || whole.endsWith(word) || (word.length > 3 && whole.includes(word));
  return !whole || words.length === 0 || isSameName(downloaded, listed) || words.some((word) => word[1] && fits(word));
}

/** The default team has no number. */
const MOODLE = /^(?<name>.*?)(?:_(?<id>\d+))?_assignsubmission_(?<kind>[a-z]+)(?:_(?<file>.*))?$/s;
const ANONYMOUS = /^(?:LATE_)?anon_(?:LATE_)?(?<id>[a-zA-Z\d]+)_/;
const CANVAS_FILE = /^(?:(?<upload>\d+)_(?<file>.+)|(?:text|link)\.html)$/s;

export function originOf(items: readonly Item[]): Origin {
  if (items.some(({ name }) => MOODLE.test(name))) return "moodle";
  // One student's `ex1_123_456_final.zip` does not make a folder Canvas's.
  const isCanvas = (item: Item): boolean => ownersInCanvas(item).length > 0;
  const others = items.filter((item) => !isCanvas(item) && ownerByHand(item));
  return items.filter(isCanvas).length > others.length ? "canvas" : "folder";
}

/** Whose an item may be. One that staff have added to a download is taken as named by hand. */
export function ownersOf(item: Item, origin: Origin): Owned[] {
  const owners = origin === "moodle" ? ownersInMoodle(item) : origin === "canvas" ? ownersInCanvas(item) : [];
  return owners.length > 0 ? owners : [ownerByHand(item) ?? []].flat();
}

function studentOf(name: string, id = ""): Student {
  const letters = name.normalize("NFKD").replace(/\p{M}/gu, "").match(/\w+/g) ?? ["student"];
  // A Mac's disk stores an accent apart from its letter.
  const mark = id || hashOf(name.normalize()).slice(0, 8);
  return { key: `${letters.join("-").slice(0, 40)}-${mark}`, name: name.normalize(), id };
}

function ownersInMoodle({ name: whole, isFolder }: Item): Owned[] {
  const { name, id, kind, file = "" } = MOODLE.exec(whole)?.groups ?? {};
  if (kind === undefined) return [];
  const made = `${name}${id ? `_${id}` : ""}_assignsubmission_file_`;
  const moodleFolder = isFolder && kind === "file" && !file ? whole : made;
  return [{ student: { ...studentOf(name, id), moodleFolder }, path: isFolder ? file : file || kind }];
}

/** A group's name and a file's may both hold numbers, so `lab_5_33_71_ex1.zip` can be read in two ways. */
function ownersInCanvas({ name: whole, isFolder }: Item): Owned[] {
  function reading(name: string, id: string, start: number): Owned[] {
    const rest = whole.slice(start);
    const found = isFolder ? undefined : CANVAS_FILE.exec(rest);
    if (!found) return [];
    const { upload = 0, file = rest } = found.groups ?? {};
    const late = /(^|_)late_/i.test(whole.slice(0, start).replace(name, ""));
    return [{ student: { ...studentOf(name, id), late }, path: file, upload: Number(upload) }];
  }
  const anonymous = ANONYMOUS.exec(whole);
  if (anonymous) return reading(`anon_${anonymous[1]}`, anonymous[1], anonymous[0].length);
  return [...whole.matchAll(/_(\d+)(?=_)/g)].flatMap(({ 0: text, 1: id, index }) => {
    const name = whole.slice(0, index).replace(/_late$/i, "");
    return /[\sA-Z]/.test(name) ? [] : reading(name, id, index + text.length + 1);
  });
}

function ownerByHand({ name: whole, isFolder }: Item): Owned | undefined {
  if (!isFolder && !ARCHIVE_EXTENSION.test(whole)) return undefined;
  return { student: studentOf(isFolder ? whole : whole.replace(ARCHIVE_EXTENSION, "")), path: isFolder ? "" : whole };
}
