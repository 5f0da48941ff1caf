// Which files make up an agent. Nothing can tell what a program will load, so all in its folders count.
import { fstatSync, realpathSync, type Stats } from "node:fs";
import { basename, dirname, join, parse, resolve, sep } from "node:path";
import type { World } from "../../core/contract/world.js";
import { MAX_AGENT_BYTES, MAX_AGENT_FILES } from "../../core/limits.js";
import { compareNames } from "../../core/results/match.js";
import { statOf } from "../agents/sources.js";
import { entriesOf, isCode, isFogwalkFile, isToolFolder, startOf } from "./fogwalk-files.js";
import { isMatchFolder } from "./folder.js";

/** Logs, and what editors, file managers and fogwalk leave behind. */
const SKIPPED_FILE = /\.(log|sw[a-p])$|~$|^#.*#$|^(\.DS_Store|Thumbs\.db|nohup\.out)$|^\.(_|#|fogwalk-)/i;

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
      if (isFogwalkFile(path, stats, worlds)) continue;
      if (isCode(path, stats)) pending.push(...namedAbove(base, name, startOf(path, stats)));
      files.set(path, name.replaceAll(sep, "/"));
      bytes += stats.size;
    }
    if (pending.length > MAX_AGENT_FILES || bytes > MAX_AGENT_BYTES) return undefined;
  }
  return [...files.values()].sort(compareNames);
}

const isSkippedFolder = (path: string): boolean =>
  /^logs?$/.test(basename(path)) || isToolFolder(path) || isMatchFolder(path);

/** As in `fogwalk match ... > standings.txt`. */
const isOurOutput = ({ dev, ino }: Stats): boolean =>
  [1, 2].map((descriptor) => fstatSync(descriptor)).some((own) => own.isFile() && own.dev === dev && own.ino === ino);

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
