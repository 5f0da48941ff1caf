// An agent's folder: what the sandbox shows it, and what a worker must have a copy of.
import { existsSync, lstatSync, readFileSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, delimiter, dirname, extname, join, resolve } from "node:path";
import which from "which";
import { looksLikeReplay } from "../../core/contract/replay.js";
import type { World } from "../../core/contract/world.js";
import { MAX_AGENT_FILES } from "../../core/limits.js";
import { MATCH_FORMAT } from "../../core/results/match.js";
import { decodeText, quoted } from "../../core/text/text.js";
import {
  type Entry,
  isFile,
  isFolder,
  isWithin,
  readPieces,
  realPathOf,
  stampOf,
  statOf,
  unlessUnreadable,
  walk,
} from "../../system/files.js";
import { type Sandbox, systemPaths } from "../../system/sandbox/mounts.js";
import { UserError } from "../../system/user-error.js";
import { cacheFolder } from "./cache.js";
import type { AgentSpec } from "./spec.js";

/** The files that `--agent` names. A plug-in names the libraries beside it that it is linked to. */
export function namedFiles(spec: AgentSpec): string[] {
  if (spec.kind === "built-in") return [];
  if (spec.kind === "command") return [...namedPaths(spec.words).filter(isFile), ...modulesHere(spec.words)];
  return spec.kind === "plug-in" ? withLinkedLibraries(spec.path) : [spec.path];
}

/** The folders that it names, and those of the files that it names. A plug-in's folder may hold a whole class's. */
function foldersOf(spec: AgentSpec): string[] {
  if (spec.kind === "built-in" || spec.kind === "plug-in") return [];
  if (spec.kind !== "command") return [dirname(spec.path)];
  const folders = namedPaths(spec.words).flatMap((path) => {
    if (isFolder(path)) return path;
    // Python and Node look for a script's modules where its link leads.
    return [dirname(path), ...(lstatSync(path).isSymbolicLink() ? [dirname(realpathSync(path))] : [])];
  });
  return folders.length === 0 || modulesHere(spec.words).length > 0 ? [...folders, "."] : folders;
}

/** A word may hold several paths, as in `build:lib/*`, `--table=weights.bin` and a shell's `python3 bot.py`. */
function namedPaths([program, ...args]: readonly string[]): string[] {
  const paths = args
    .flatMap((word) => (statOf(word) ? word : word.split(delimiter).flatMap((part) => part.split(/[=,;&\s"']/))))
    .map((part) => part.replace(/(?<=[/\\])\*$/, ""))
    .filter((part) => isFile(part) || isFolder(part));
  // An interpreter lies among other programs, which are no part of the agent.
  const home = resolve(dirname(program));
  const isInterpreter =
    (process.env.PATH ?? "").split(delimiter).includes(home) ||
    (paths.length > 0 && /^(bin|Scripts)$/.test(basename(home)));
  return basename(program) !== program && isFile(program) && !isInterpreter ? [program, ...paths] : paths;
}

/** As in `java Agent` and `python3 -m team.agent`. */
const modulesHere = (words: readonly string[]): string[] =>
  words
    .slice(1)
    .filter((word) => /^[\p{L}_]/u.test(word))
    .flatMap((word) => [".class", ".py", "/__main__.py"].map((ending) => word.replaceAll(".", "/") + ending))
    .filter(isFile);

/** A library holds the names of those that it is linked to. */
function withLinkedLibraries(plugin: string): string[] {
  const beside = [...walk(dirname(plugin), ({ kind, name }) => kind === "file" && /^lib.*\.so(\.\d+)*$/.test(name))];
  const found = new Set([join(plugin)]);
  for (const path of beside.length > 0 ? found : []) {
    const bytes = unlessUnreadable(() => readFileSync(path));
    for (const library of beside) if (bytes?.includes(`\0${library.name}\0`)) found.add(join(library.path));
  }
  return [...found];
}

const isSystems = (path: string): boolean => systemPaths().some((folder) => isWithin(path, folder));
const absolute = (paths: readonly string[]): string[] => [...new Set(paths.map((path) => resolve(path)))];

/** One agent's folder, whatever else is in the match. */
export const folderOf = (spec: AgentSpec, worlds: readonly World[]): Sandbox =>
  withoutFogwalkFiles({ read: absolute([...foldersOf(spec), ...namedFiles(spec)]), hide: [cacheFolder()] }, worlds);

/**
 * For each agent, a sandbox that shows its folder, less the other agents and these paths.
 * @param hide Files and folders, such as the maps and the results.
 */
export function sandboxesFor(
  specs: readonly AgentSpec[],
  worlds: readonly World[],
  hide: readonly string[],
): Sandbox[] {
  const paths = specs.map((spec) =>
    absolute(spec.kind === "plug-in" ? [spec.path] : [...foldersOf(spec), ...namedFiles(spec)]),
  );
  // A library of the system's that one agent names is still everyone's.
  const agents = paths.flatMap((own) => own.map(realPathOf)).filter((path) => !isSystems(path));
  const unwanted = [...new Set([...[...hide, cacheFolder()].map(realPathOf), ...agents])];
  const folders = new Set(unwanted.filter((path) => !isFile(path)));

  return specs.map((spec, index) => {
    const linked = spec.kind === "plug-in" ? absolute(namedFiles(spec)).slice(1) : [];
    const read = [...paths[index], ...linked.filter((path) => !agents.includes(realPathOf(path)))];
    const own = read.map(realPathOf);
    const tooWide = own.find((path) => [homedir(), tmpdir()].some((shared) => isWithin(realPathOf(shared), path)));
    if (tooWide) {
      throw new UserError(
        `The folder of the agent ${quoted(spec.label)} is ${tooWide}, and the sandbox would show it all of that. ` +
          "Give the agent a folder of its own.",
      );
    }
    const program = spec.kind === "command" ? spec.words[0] : process.execPath;
    const needed = [...own, realPathOf(dirname(which.sync(program, { nothrow: true }) ?? program))];
    const hidden = new Set(unwanted.filter((path) => !needed.some((inner) => isWithin(inner, path))));
    // There may be many thousands of maps, so a file is listed only where it would otherwise be seen.
    const isSeen = (file: string): boolean =>
      !hidden.has(dirname(file)) && (isSystems(file) || own.some((folder) => isWithin(file, folder)));
    return withoutFogwalkFiles({ read, hide: [...hidden].filter((path) => folders.has(path) || isSeen(path)) }, worlds);
  });
}

/** The same, less the maps and results that now lie in the agent's folders, though no command names them. */
export function withoutFogwalkFiles({ read = [], hide = [], ...rest }: Sandbox, worlds: readonly World[]): Sandbox {
  const hidden = new Set(hide);
  let left = MAX_AGENT_FILES;
  const isSearched = (entry: Entry): boolean => {
    if (hidden.has(entry.path) || left-- < 0) return false;
    if (isPrivate(entry, worlds)) hidden.add(entry.path);
    return entry.kind === "folder" && !hidden.has(entry.path) && !holdsPackages(entry.path);
  };
  for (const root of read.map(realPathOf)) Array.from(walk(root, isSearched));
  return { ...rest, read, hide: [...hidden] };
}

const holdsPackages = (folder: string): boolean =>
  basename(folder) === "node_modules" || ["pyvenv.cfg", "conda-meta"].some((sign) => existsSync(join(folder, sign)));

/** A worker looks before every game, and reads only what has changed. */
const verdicts = new Map<string, boolean>();

/** Git's folder may hold a copy of any map, and Python's differs from one machine to the next. */
function isPrivate({ path, kind }: Entry, worlds: readonly World[]): boolean {
  if (kind === "folder") {
    const manifest = join(path, "match.json");
    const isMatch = isFile(manifest) && startOf(manifest, 200).includes(MATCH_FORMAT);
    // A match that is just starting has its lock, and nothing else yet.
    const isLocked = !walk(path, ({ name }) => name.startsWith(".fogwalk-lock-"), 1).next().done;
    return isMatch || isLocked || [".git", "__pycache__"].includes(basename(path));
  }
  if (kind !== "file") return false;
  const key = `${stampOf(path)} ${worlds.length} ${path}`;
  if (!verdicts.has(key)) verdicts.set(key, isFogwalkFile(path, worlds));
  return verdicts.get(key) === true;
}

/** A map, a replay or a page. An agent's settings may have a map's keys, so without its extension a map must be whole. */
function isFogwalkFile(path: string, worlds: readonly World[]): boolean {
  const extensions = [".html", ...worlds.map(({ formats }) => Object.values(formats)[0])];
  if (extensions.includes(extname(path).toLowerCase())) return true;
  const start = startOf(path, 4096);
  return looksLikeReplay(start) || worlds.some((world) => world.recognises(start) && world.parse(startOf(path)).ok);
}

function startOf(path: string, bytes = 2 ** 20): string {
  let start = "";
  readPieces(path, bytes, (piece) => {
    start += decodeText(piece);
  });
  return start;
}
