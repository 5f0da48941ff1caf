// Which files make up an agent. Nothing can tell what a program will load, so all in its folders count.
import { existsSync, fstatSync, opendirSync, realpathSync, type Stats } from "node:fs";
import { basename, dirname, extname, join, parse, resolve, sep } from "node:path";
import { looksLikeReplay } from "../../core/contract/replay.js";
import type { World } from "../../core/contract/world.js";
import { MAX_AGENT_BYTES, MAX_AGENT_FILES } from "../../core/limits.js";
import { compareNames } from "../../core/results/match.js";
import { decodeText } from "../../core/text/text.js";
import { readPieces, unlessUnreadable } from "../agents/fingerprint.js";
import { statOf } from "../agents/sources.js";
import { isMatchFolder } from "./folder.js";

const SKIPPED_FOLDER = /^(\..*|__pycache__|node_modules|logs?)$/;
/** Logs, pages, and what editors, file managers and fogwalk leave behind. */
const SKIPPED_FILE = /\.(log|html|sw[a-p])$|~$|^#.*#$|^(\.DS_Store|Thumbs\.db|nohup\.out)$|^\.(_|#|fogwalk-)/i;
const CODE = /\.(py|[cm]?[jt]s|java|class|jar|c|cc|cpp|h|hpp|so|sh|rb|pl|lua|jl|r|go|rs|kts?|exe|dll|wasm)$/i;
/** How much of a file is read to see what it is. */
const START_BYTES = 2 ** 20;

export const isExecutable = ({ mode }: Stats): boolean => (mode & 0o100) !== 0;

/** An agent may write a file beside itself, but hardly one of these. */
export const isCode = (path: string, stats: Stats): boolean =>
  CODE.test(path) || (isExecutable(stats) && extname(path) === "");

/**
 * The files that count, in and under these paths, by their names from `base` with `/` between the parts.
 * Undefined where there are more than can be checked on every run.
 */
export function listAgentFiles(base: string, roots: readonly string[], worlds: readonly World[]): string[] | undefined {
  const pending = [...roots];
  const visited = new Set<string>();
  const files = new Map<string, string>();
  let bytes = 0;
  // The loop also visits what it adds.
  for (const [index, name] of pending.entries()) {
    const path = resolve(base, name);
    const stats = statOf(path);
    const isRoot = index < roots.length;
    if (stats?.isDirectory()) {
      const real = realpathSync(path);
      if (visited.has(real) || (!isRoot && isSkippedFolder(path))) continue;
      visited.add(real);
      for (const entry of entriesOf(path, MAX_AGENT_FILES + 1)) pending.push(join(name, entry));
    } else if (stats?.isFile() && !files.has(path)) {
      if (!isRoot && (SKIPPED_FILE.test(basename(path)) || isOurOutput(stats))) continue;
      const start = startOf(path, stats);
      if (isCode(path, stats)) pending.push(...namedAbove(base, name, start));
      else if (looksLikeReplay(start) || isMap(path, start, worlds)) continue;
      files.set(path, name.replaceAll(sep, "/"));
      bytes += stats.size;
    }
    if (pending.length > MAX_AGENT_FILES || bytes > MAX_AGENT_BYTES) return undefined;
  }
  return [...files.values()].sort(compareNames);
}

function startOf(path: string, { size }: Stats): string {
  let start = "";
  readPieces(path, Math.min(size, START_BYTES), (piece) => {
    start += decodeText(piece);
  });
  return start;
}

const isSkippedFolder = (path: string): boolean =>
  SKIPPED_FOLDER.test(basename(path)) || existsSync(join(path, "pyvenv.cfg")) || isMatchFolder(path);

/** As in `fogwalk match ... > standings.txt`. */
const isOurOutput = ({ dev, ino }: Stats): boolean =>
  [1, 2].map((descriptor) => fstatSync(descriptor)).some((own) => own.isFile() && own.dev === dev && own.ino === ino);

/** An agent's own settings may have a map's keys, so without a map's extension a file must be a whole map. */
const isMap = (path: string, start: string, worlds: readonly World[]): boolean =>
  worlds.some((world) => hasExtensionOf(world, path) || (world.recognises(start) && world.parse(start).ok));

const hasExtensionOf = ({ formats }: World, path: string): boolean =>
  extname(path).toLowerCase() === Object.values(formats)[0];

/** What code names outside its folder, as in "../common/chart.h" or "../util". */
function namedAbove(base: string, file: string, code: string): string[] {
  const names = new Set(code.match(/(?<=["'`])(\.\.\/)+[^./"'`\n][^/"'`\n]*/g));
  return [...names].flatMap((name) => {
    const path = join(dirname(file), name);
    // An import may leave out the extension, or give that of the compiled file.
    const siblings = entriesOf(resolve(base, dirname(path)), MAX_AGENT_FILES);
    return siblings
      .filter((entry) => parse(entry).name === parse(path).name)
      .map((entry) => join(dirname(path), entry));
  });
}

/** In order of name. `readdirSync` would read all of a folder of millions. */
function entriesOf(folder: string, most: number): string[] {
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
