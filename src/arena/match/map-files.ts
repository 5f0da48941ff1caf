import { readdirSync, statSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import type { ComparableWorld } from "../../core/contract/analysis.js";
import { worldOfFile } from "../../core/contract/world.js";
import type { Orientation } from "../../core/grid/orientation.js";
import { compareNames, type MatchMap } from "../../core/results/match.js";
import { describeProblem, type Problem } from "../../core/text/problem.js";
import { counted } from "../../core/text/text.js";
import { collectGarbageIfLarge } from "../../system/garbage.js";
import { Hash } from "../../system/hash.js";
import { readText } from "../../system/read.js";
import { attempt, UserError } from "../../system/user-error.js";
import { changedDuringMatch } from "./format.js";

/** A valid map. Its text stays on disk until its games are due. */
export interface MapFile extends MatchMap {
  readonly path: string;
}

export interface MapSearch {
  readonly worlds: readonly ComparableWorld[];
  /** The world of every file. By default each file says. */
  readonly world?: ComparableWorld;
  /** Is told of each file that is skipped, and of warnings. */
  tell(message: string): void;
}

/** The valid maps among these files, and directly in these folders, in order of name. */
export function findMaps(paths: readonly string[], search: MapSearch): MapFile[] {
  const orSkip = <Item>(action: () => Item[]): Item[] => {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      search.tell(`Skipped: ${error.message}`);
      return [];
    }
  };
  const files = new Map(paths.flatMap((path) => orSkip(() => filesAt(path))).map((path) => [resolve(path), path]));
  const namesakes = new Map<string, MapFile[]>();
  for (const [, path] of [...files].sort(([a], [b]) => compareNames(a, b))) {
    const others = namesakes.get(basename(path)) ?? [];
    namesakes.set(basename(path), others);
    others.push(...orSkip(() => [examine(path, others, search)]));
  }
  return [...namesakes.values()].flatMap(nameApart).sort((a, b) => compareNames(a.name, b.name));
}

/** Reads maps as their games fall due, and keeps the last. */
export class MapTexts {
  private last:
    | { readonly file: MapFile; readonly world: ComparableWorld; readonly map: unknown; readonly text: string }
    | undefined;

  constructor(private readonly worlds: readonly ComparableWorld[]) {}

  /** The map as its world prints it. Throws a `UserError` if the file has changed since it was found. */
  of(file: MapFile, orientation: Orientation): string {
    if (this.last?.file !== file) this.last = { file, ...this.read(file) };
    const { world, map, text } = this.last;
    collectGarbageIfLarge(text);
    if (orientation === 0) return text;
    if (!world.orient) throw new UserError(`The maps of ${world.name} cannot be turned. Leave out --orientations.`);
    return world.print(world.orient(map, orientation));
  }

  private read({ path, world: name, fingerprint }: MapFile): { world: ComparableWorld; map: unknown; text: string } {
    const world = this.worlds.find((each) => each.name === name);
    const parsed = world?.parse(readText(path));
    if (world && parsed?.ok) {
      const text = world.print(parsed.map);
      if (fingerprintOf(name, text) === fingerprint) return { world, map: parsed.map, text };
    }
    throw changedDuringMatch(path);
  }
}

const fingerprintOf = (world: string, text: string): string => new Hash().add(`${world}\n`).add(text).digest();

function filesAt(path: string): string[] {
  return attempt(`read ${path}`, () => {
    if (!statSync(path).isDirectory()) return [path];
    return readdirSync(path).flatMap((name) => (name.startsWith(".") ? [] : join(path, name)));
  });
}

function examine(path: string, namesakes: readonly MapFile[], { worlds, tell, ...search }: MapSearch): MapFile {
  const stats = attempt(`read ${path}`, () => statSync(path));
  if (stats.isDirectory()) throw new UserError(`${path} is a folder within a folder. Name it, to play its maps.`);
  if (!stats.isFile()) throw new UserError(`${path} is not an ordinary file.`);
  const text = readText(path);
  collectGarbageIfLarge(text);
  const world = search.world ?? worldOfFile(worlds, path, text);
  if (!world) throw new UserError(`${path} is not a map of any world.`);
  const parsed = world.parse(text);
  if (!parsed.ok) throw new UserError(firstOf(path, parsed.problems));

  const fingerprint = fingerprintOf(world.name, world.print(parsed.map));
  const twin = namesakes.find((other) => other.fingerprint === fingerprint);
  if (twin) throw new UserError(`${path} is a copy of ${twin.path}.`);
  if (parsed.warnings.length > 0) tell(firstOf(path, parsed.warnings));
  return { name: basename(path), world: world.name, ranksByWins: world.ranksByWins, fingerprint, path };
}

function firstOf(path: string, [first, ...rest]: readonly Problem[]): string {
  return (
    describeProblem(path, first).replaceAll("\n", "; ") +
    (rest.length > 0 ? ` (${counted(rest.length, "more problem")})` : "")
  );
}

/** Puts before the name that these files share as many of their folders as tell them apart. */
function nameApart(files: readonly MapFile[]): MapFile[] {
  for (let depth = 1; ; depth++) {
    const named = files.map((file) => ({ ...file, name: resolve(file.path).split(sep).slice(-depth).join("/") }));
    if (new Set(named.map(({ name }) => name)).size === files.length) return named;
  }
}
