// Tells maps and results from the files of an agent, among which they may lie.
import { existsSync, lstatSync, opendirSync, type Stats } from "node:fs";
import { basename, extname, join } from "node:path";
import { looksLikeReplay } from "../../core/contract/replay.js";
import type { World } from "../../core/contract/world.js";
import { MAX_AGENT_FILES } from "../../core/limits.js";
import { compareNames } from "../../core/results/match.js";
import { decodeText } from "../../core/text/text.js";
import { readPieces, stampOf, unlessUnreadable } from "../agents/fingerprint.js";
import { isMatchFolder } from "./folder.js";

const CODE = /\.(py|[cm]?[jt]s|java|class|jar|c|cc|cpp|h|hpp|so|sh|rb|pl|lua|jl|r|go|rs|kts?|exe|dll|wasm)$/i;
/** How much of a file is read to see what it is. */
const START_BYTES = 2 ** 20;

export const isExecutable = ({ mode }: Stats): boolean => (mode & 0o100) !== 0;

/** An agent may write a file beside itself, but hardly one of these. */
export const isCode = (path: string, stats: Stats): boolean =>
  CODE.test(path) || (isExecutable(stats) && extname(path) === "");

export const isToolFolder = (path: string): boolean =>
  /^(\..*|__pycache__|node_modules)$/.test(basename(path)) ||
  ["pyvenv.cfg", "conda-meta"].some((sign) => existsSync(join(path, sign)));

/** A map, a replay or a page. An agent's settings may have a map's keys, so without its extension a map must be whole. */
export function isFogwalkFile(path: string, stats: Stats, worlds: readonly World[]): boolean {
  if (isCode(path, stats)) return false;
  const extensions = [".html", ...worlds.map(({ formats }) => Object.values(formats)[0])];
  if (extensions.includes(extname(path).toLowerCase())) return true;
  const start = startOf(path, stats);
  return looksLikeReplay(start) || worlds.some((world) => world.recognises(start) && world.parse(start).ok);
}

/** A worker looks before every game, and reads only what has changed. */
const verdicts = new Map<string, { readonly stamp: string; readonly isFogwalks: boolean }>();

/** The maps, replays, pages and match folders under a folder. A folder that holds nothing else stands for them. */
export function fogwalkFilesUnder(root: string, worlds: readonly World[]): string[] {
  let left = MAX_AGENT_FILES;
  function under(folder: string): string[] {
    const paths = entriesOf(folder, left).map((name) => join(folder, name));
    left -= paths.length;
    const found = paths.flatMap(at);
    const isAll =
      found.length > 0 && found.length === paths.length && found.every((path, index) => path === paths[index]);
    return isAll && folder !== root ? [folder] : found;
  }
  function at(path: string): string[] {
    const stats = unlessUnreadable(() => lstatSync(path));
    if (stats?.isDirectory()) return isMatchFolder(path) ? [path] : isToolFolder(path) ? [] : under(path);
    if (!stats?.isFile()) return [];
    const stamp = `${stampOf(stats)} ${worlds.map(({ name }) => name)}`;
    if (verdicts.get(path)?.stamp !== stamp)
      verdicts.set(path, { stamp, isFogwalks: isFogwalkFile(path, stats, worlds) });
    return verdicts.get(path)?.isFogwalks ? [path] : [];
  }
  return under(root);
}

export function startOf(path: string, { size }: Stats): string {
  let start = "";
  readPieces(path, Math.min(size, START_BYTES), (piece) => {
    start += decodeText(piece);
  });
  return start;
}

/** In order of name. `readdirSync` would read all of a folder of millions. */
export function entriesOf(folder: string, most: number): string[] {
  const names: string[] = [];
  const entries = unlessUnreadable(() => opendirSync(folder));
  try {
    for (let entry = entries?.readSync(); entry && names.length < most; entry = entries?.readSync())
      names.push(entry.name);
  } finally {
    entries?.closeSync();
  }
  return names.sort(compareNames);
}
