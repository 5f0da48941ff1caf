// Where an agent's files are.
import { lstatSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, delimiter, dirname, join, normalize, resolve } from "node:path";
import { readText } from "../../system/read.js";

/** Any text may be tried as a path, even one that is too long to be a name. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

const isFile = (path: string): boolean => statOf(path)?.isFile() === true;
const isFolder = (path: string): boolean => statOf(path)?.isDirectory() === true;

/**
 * The folders of an agent that is entered as a command: each that its words name, and that of each file which they
 * name. The current folder is one where they name nothing, or a module or class that lies there.
 */
export function foldersOf([program, ...args]: readonly string[]): string[] {
  const named = args.flatMap(pathsIn);
  if (isPath(program) && !isInterpreter(program, named)) named.unshift(program);
  const folders = named.flatMap((path) => (isFolder(path) ? path : foldersOfFile(path)));
  if (folders.length === 0 || args.some(isModuleHere)) folders.push(".");
  return [...new Set(folders.map((folder) => join(folder, ".")))];
}

/** The program of a command, where it is given by its path and not found on the PATH. */
export const isPath = (program: string): boolean => basename(program) !== program && isFile(program);

/** An interpreter lies among other programs, which are no part of the agent. */
function isInterpreter(program: string, argumentPaths: readonly string[]): boolean {
  const folder = resolve(dirname(program));
  const onPath = (process.env.PATH ?? "").split(delimiter).includes(folder);
  return onPath || (argumentPaths.length > 0 && /^(bin|Scripts)$/.test(basename(folder)));
}

/** A word may hold several paths, as in `build:lib/*`, `--table=weights.bin` and a shell's `python3 bot.py`. */
function pathsIn(word: string): string[] {
  const parts = statOf(word) ? [word] : word.split(delimiter).flatMap((part) => part.split(/[=,;&\s"']/));
  return parts.map((part) => part.replace(/(?<=[/\\])\*$/, "")).filter((part) => isFile(part) || isFolder(part));
}

/** Python and Node look for a script's modules where its link leads. */
function foldersOfFile(path: string): string[] {
  return [dirname(path), ...(lstatSync(path).isSymbolicLink() ? [dirname(realpathSync(path))] : [])];
}

/** As in `java Agent` and `python3 -m team.agent`. */
function isModuleHere(word: string): boolean {
  const path = word.replaceAll(".", "/");
  return /^[\p{L}_]/u.test(word) && [".class", ".py", "/__main__.py"].some((ending) => isFile(path + ending));
}

/** These C++ files, and those that they include by a name in quotes. */
export function withIncludes(sources: readonly string[]): string[] {
  const found = new Set(sources.map((path) => normalize(path)));
  // The loop also visits what it adds.
  for (const file of found) {
    for (const [, name] of textOf(file).matchAll(/#\s*include\s*"([^"\n]*)/g)) {
      const path = resolve(dirname(file), name);
      if (isFile(path)) found.add(path);
    }
  }
  return [...found];
}

/** What cannot be read fails only the agent that needs it. */
function textOf(file: string): string {
  try {
    return readText(file);
  } catch {
    return "";
  }
}
