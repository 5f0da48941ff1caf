import { existsSync, renameSync, rmSync, utimesSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { readPieces } from "../../system/files.js";
import { depthOf, filesUnder } from "./tree.js";

export const CMAKE_LISTS = "CMakeLists.txt";
const CMAKE_CACHE = "CMakeCache.txt";

/** `make` alone finds only three of these spellings, but a Mac's disk gives it the others too. */
export const isMakefile = (path: string): boolean => /^(gnu)?makefile$/i.test(basename(path));
const isCMakeLists = (path: string): boolean => /^cmakelists\.txt$/i.test(basename(path));
export const isBuildFile = (path: string): boolean => isCMakeLists(path) || isMakefile(path);

/** The build files that lie nearest the top. Deeper ones are theirs to call. */
export function topBuildFiles(files: readonly string[]): string[] {
  const all = files.filter(isBuildFile);
  return all.filter((path) => depthOf(path) === depthOf(all[0]));
}

/** The build files with none in a folder above their own. */
export function outermostBuildFiles(files: readonly string[]): string[] {
  const all = files.filter(isBuildFile);
  const folders = new Set(all.map(dirname));
  const isCovered = (folder: string): boolean =>
    folder !== "." && (folders.has(dirname(folder)) || isCovered(dirname(folder)));
  return all.filter((path) => !isCovered(dirname(path)));
}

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
const GENERATED = /\.(o|so|dylib|exe|d|pyc)$|(^|[/\\])(CMakeCache\.txt$|CMakeFiles[/\\])/;

/** The time that all handed-in files are given, in seconds. Whatever is newer was made by the build. */
export const HANDED_IN = Date.UTC(2000, 0) / 1000;

export function magicOf(path: string): string {
  let magic = "";
  readPieces(path, 8, (piece) => {
    magic += piece.toString("latin1");
  });
  return magic;
}

export const isCompiled = (magic: string): boolean => COMPILED.some((start) => magic.startsWith(start));

/** On a Mac's or Windows's disk, CMake finds its file in any letter case. */
function withCMakesSpelling(root: string, file: string): string {
  const spelt = join(dirname(file), CMAKE_LISTS);
  if (!isCMakeLists(file) || existsSync(join(root, spelt))) return file;
  renameSync(join(root, file), join(root, spelt));
  return spelt;
}

/** Removes what earlier builds left in a submission. Returns the files that stay. */
export function clean(root: string): string[] {
  const files = filesUnder(root).map((file) => withCMakesSpelling(root, file));
  const configured = new Set(files.filter((path) => basename(path) === CMAKE_CACHE).map(dirname));
  return files.filter((file) => {
    const path = join(root, file);
    const magic = magicOf(path);
    const isStale =
      GENERATED.test(file) ||
      isCompiled(magic) ||
      (isMakefile(file) && configured.has(dirname(file)) && magic === "# CMAKE ");
    // A file with no extension may be an old program of a kind not known here, so make must find it out of date.
    const time = extname(file) === "" && !isMakefile(file) ? HANDED_IN - 60 : HANDED_IN;
    if (isStale) rmSync(path);
    else utimesSync(path, time, time);
    return !isStale;
  });
}
