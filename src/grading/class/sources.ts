// The files of an unpacked submission. Paths are from its top.
import { existsSync, lstatSync, renameSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { readPieces, unlessUnreadable, walk } from "../../system/files.js";

const CMAKE_LISTS = "CMakeLists.txt";
/** The time that all handed-in files are given, in seconds. Whatever is newer was made by the build. */
export const HANDED_IN = Date.UTC(2000, 0) / 1000;
/** Other people's code, and what tools write. */
export const NOT_THE_STUDENTS = /(^|\/)(node_modules|site-packages|_deps|\.[^/]+|venv|javadoc|apidocs)\//;
const TEST_PATH = /(^|\/)(src\/(?!main\/)\w*test\w*|(unit_?|google)?tests?)\/|(^|\/)(test_[^/]*|[^/]*[._]test\.\w+)$/i;
const LONGEST_SOURCE = 2 ** 20;

/** The plain files, the shallowest first. No link is followed: a student's could lead to a hidden map. */
export const filesUnder = (root: string): string[] =>
  [...walk(root)].flatMap(({ kind, name }) => (kind === "file" ? name : []));

/** Those that pass the test, if any do. */
export const narrowed = <Item>(all: readonly Item[], test: (item: Item) => boolean): readonly Item[] =>
  all.some(test) ? all.filter(test) : all;

export const withoutTests = (files: readonly string[]): readonly string[] =>
  narrowed(files, (file) => !TEST_PATH.test(file));

/** A file's start, with a character for each byte. */
export function sourceText(root: string, file: string, length = LONGEST_SOURCE): string {
  let text = "";
  readPieces(join(root, file), length, (piece) => {
    text += piece.toString("latin1");
  });
  return text;
}

/** Whether a path is, or ends in, this name or these folders and name. */
export const endsIn = (path: string, end: string): boolean => `/${path}`.endsWith(join("/", end));

/** `make` alone finds only three of these spellings, but a Mac's disk gives it the others too. */
export const isMakefile = (path: string): boolean => /^(gnu)?makefile$/i.test(basename(path));
const isCMakeLists = (path: string): boolean => /^cmakelists\.txt$/i.test(basename(path));
export const isBuildFile = (path: string): boolean => isCMakeLists(path) || isMakefile(path);

/** ELF, static libraries, precompiled headers, Windows programs, Mach-O, and Java's classes. */
const COMPILED = [
  "\x7fELF",
  "!<arch>\n",
  "gpch",
  "CPCH",
  "MZ\x90",
  "\xcf\xfa\xed\xfe",
  "\xce\xfa\xed\xfe",
  "\xca\xfe\xba\xbe",
];
/** What builds write, by name: objects, libraries, lists of another machine's headers, and CMake's own files. */
const GENERATED = /\.(o|so|dylib|exe|d|pyc)$|(^|\/)(CMakeCache\.txt$|CMakeFiles\/|_deps\/[^/]*-(sub)?build\/)/;

export const isCompiled = (start: string): boolean => COMPILED.some((magic) => start.startsWith(magic));

/** On a Mac's or Windows's disk, CMake finds its file in any letter case. */
function withCMakesSpelling(root: string, file: string): string {
  const spelt = join(dirname(file), CMAKE_LISTS);
  if (!isCMakeLists(file) || existsSync(join(root, spelt))) return file;
  renameSync(join(root, file), join(root, spelt));
  return spelt;
}

/** Removes what earlier builds left in a submission. Returns the files that stay. */
export function clean(root: string): string[] {
  return filesUnder(root)
    .map((file) => withCMakesSpelling(root, file))
    .filter((file) => {
      const start = sourceText(root, file, 20);
      const isStale = GENERATED.test(file) || isCompiled(start) || start.startsWith("# CMAKE generated");
      // A file with no extension may be an old program of a kind not known here, so make must find it out of date.
      const time = extname(file) === "" && !isMakefile(file) ? HANDED_IN - 60 : HANDED_IN;
      if (isStale) rmSync(join(root, file));
      else utimesSync(join(root, file), time, time);
      return !isStale;
    });
}

const INCLUDED = /#\s*include\s*(["<])([^">\n]+)/g;
/** A folder of headers or of a subproject, or else a source. */
const BUILT_FROM = /()((?<=-I ?|director(?:y|ies)\()[\w./-]*\w|\b[\w./-]+\.[ch]\w*)/g;

/**
 * Makes this disk forgive letter case as a Mac's does: where an include or a build file spells a path otherwise than the
 * disk, each such file or folder gets a link beside it in that spelling. Returns the standard headers spelt so, as `<Vector>`.
 */
export function linkOtherSpellings(root: string, files: readonly string[]): string[] {
  const spelt = new Set<string>();
  const standard = new Set<string>();
  for (const file of files.filter((path) => isBuildFile(path) || /\.([ch](c|h|pp|xx)?|[it]pp|inl)$/i.test(path))) {
    for (const [, mark, path] of sourceText(root, file).matchAll(isBuildFile(file) ? BUILT_FROM : INCLUDED)) {
      // `<string.h>` must not find a student's `String.h`.
      if (mark === "<" && path === path.toLowerCase()) continue;
      if (mark === "<" && /^\w{1,60}(\.h)?$/.test(path)) standard.add(path);
      spelt.add(path.replace(/^[./]*\//, ""));
    }
  }
  const byName = new Map<string, string[]>();
  for (const file of new Set([...files, ...files.map(dirname)])) {
    const name = basename(file).toLowerCase();
    byName.set(name, [...(byName.get(name) ?? []), file]);
  }
  for (const path of spelt) {
    const namesakes = byName.get(basename(path).toLowerCase()) ?? [];
    if (namesakes.some((file) => endsIn(file, path))) continue;
    for (let file of namesakes.filter((one) => endsIn(one.toLowerCase(), path.toLowerCase()))) {
      for (const part of join(path).split("/").reverse()) {
        const link = join(root, dirname(file), part);
        if (!unlessUnreadable(() => lstatSync(link))) unlessUnreadable(() => symlinkSync(basename(file), link));
        file = dirname(file);
      }
    }
  }
  return [...standard];
}
