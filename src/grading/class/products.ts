import { lstatSync, readFileSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { listed, quoted } from "../../core/text/text.js";
import { unlessUnreadable } from "../../system/files.js";
import { hashOfFile } from "../../system/hash.js";
import { linksTo } from "../plugins/files.js";
import { HANDED_IN, isCompiled, magicOf } from "./build-files.js";
import { Rejection, type SubmissionProblem } from "./status.js";
import { filesUnder } from "./tree.js";
import { MAX_SUBMISSION_BYTES } from "./unpack.js";

/** What courses call the program. */
const USUAL_NAMES = ["myrobot", "match", "ex1", "ex2", "ex3", "maze", "vacuum"];
/** CMake's trials of the compiler, and the libraries that it fetches. */
const NOT_THE_STUDENTS = /(^|[/\\])(CMakeFiles|_deps)[/\\]/;
const MOST_NAMED = 5;

/** What a build made, as paths from the submission's top, the shallowest first. */
export interface Products {
  readonly programs: readonly string[];
  readonly libraries: readonly string[];
}

/** An archive made on Windows marks every file as one that may be run, and copies keep the mark. */
const isProgram = (magic: string): boolean => magic.startsWith("#!") || isCompiled(magic);

export function productsIn(root: string): Products {
  const programs: string[] = [];
  const libraries: string[] = [];
  let libraryBytes = 0;
  for (const file of filesUnder(root).filter((path) => !NOT_THE_STUDENTS.test(path))) {
    const stats = unlessUnreadable(() => lstatSync(join(root, file)));
    if (!stats || stats.mtimeMs <= HANDED_IN * 1000) continue;
    const magic = magicOf(join(root, file));
    if (magic === "") continue;
    if (/\.so(\.\d+)*$/.test(file)) {
      libraries.push(file);
      libraryBytes += stats.size;
    } else if (stats.mode & 0o100 && isProgram(magic)) programs.push(file);
  }
  // They are copied for each case, and kept for the match.
  if (libraryBytes > MAX_SUBMISSION_BYTES) {
    throw new Rejection("too-large", `The build made more than ${MAX_SUBMISSION_BYTES / 2 ** 20} MiB of libraries.`);
  }
  return { programs, libraries };
}

/** The folders of the build's libraries that these files need. Their own paths to them may hold only where they were built. */
export function libraryPathOf(files: readonly string[], root: string, { libraries }: Products): string[] {
  if (libraries.length === 0) return [];
  const needed = files.flatMap((file) => {
    const bytes = unlessUnreadable(() => readFileSync(file, "latin1")) ?? "";
    return libraries.filter((library) => join(root, library) !== file && linksTo(bytes, library));
  });
  return [...new Set(needed.map((library) => join(root, dirname(library))))];
}

export const isUsualName = (path: string): boolean => USUAL_NAMES.includes(basename(path));

/** Whether a path is, or ends in, this name or these folders and name. */
export const endsIn = (path: string, end: string): boolean => (sep + path).endsWith(join(sep, end));

/** The program to grade, if there is any. Throws a `Rejection` where nothing tells several apart. */
export function chooseProgram(
  root: string,
  { programs }: Products,
  name?: string,
): { program?: string; notes: SubmissionProblem[] } {
  const named = programs.filter((path) => name === undefined || endsIn(path, name));
  // Builds often copy the program to the top.
  const digests = named.map((path) => (named.length > 1 ? hashOfFile(join(root, path)) : ""));
  const distinct = named.filter((_, index) => digests.indexOf(digests[index]) === index);
  if (distinct.length <= 1) return { program: distinct[0], notes: [] };
  const made = `The build made ${describePrograms(distinct)}.`;
  const usual = distinct.filter(isUsualName);
  if (usual.length !== 1) throw new Rejection("ambiguous", `${made} Nothing says which is to be graded.`);
  return {
    program: usual[0],
    notes: [{ status: "guessed", text: `${made} ${quoted(usual[0])} was graded, for its name.` }],
  };
}

export function describePrograms(programs: readonly string[]): string {
  const more = programs.length - MOST_NAMED;
  return listed([...programs.slice(0, MOST_NAMED).map((path) => quoted(path)), ...(more > 0 ? [`${more} more`] : [])]);
}
