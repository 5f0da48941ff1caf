import type { Stats } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import type { World } from "../../core/contract/world.js";
import { packagePath } from "../../system/installation.js";
import type { Entrant } from "../agents/entrant.js";
import { fileDigest, fingerprintOf, stampOf } from "../agents/fingerprint.js";
import { foldersOf, isPath, statOf } from "../agents/sources.js";
import { listAgentFiles } from "./agent-files.js";
import { isCode, isExecutable } from "./fogwalk-files.js";

/** The digest of each of an agent's files, by name. */
export type FileDigests = Readonly<Record<string, string>>;

/** How a file has changed since its agent entered: it is code, or data that was added to, or other data. */
export type FileChange = "code" | "appended" | "rewritten";

/** Up to this many files are looked at after every game, and more only once a second. */
const MOST_CHECKED_ALWAYS = 200;

/** An agent's files as they were when it entered a match or a worker. */
export class AgentVersion {
  /** Changes when the agent or its files do, and not when they are copied to another machine. */
  readonly fingerprint: string;
  readonly files: FileDigests;
  /** False where its folders are too large to check, so that nothing shows whether it has changed. */
  readonly checked: boolean;
  /** What `check` has found, by file. */
  readonly changes = new Map<string, FileChange>();
  private readonly base: string;
  private readonly roots: readonly string[];
  private readonly entries: { readonly name: string; readonly stats: Stats; stamp: string }[];
  private lastCheck = 0;

  /** @param digests Shared by agents that enter together, so that a folder of several is read once. */
  constructor(
    readonly entrant: Entrant,
    readonly worlds: readonly World[],
    private readonly digests = new Map<string, string>(),
  ) {
    ({ base: this.base, roots: this.roots } = placeOf(entrant));
    const names = listAgentFiles(this.base, this.roots, worlds);
    this.checked = names !== undefined;
    this.entries = (names ?? namedFiles(entrant)).flatMap((name) => {
      const stats = statOf(resolve(this.base, name));
      return stats?.isFile() ? { name, stats, stamp: stampOf(stats) } : [];
    });
    this.files = Object.fromEntries(this.entries.map(({ name, stats }) => [name, this.digestOf(name, stats)]));
    // The library is the built-in agents, their weights and the worlds' rules, and nothing of the command line.
    const library = entrant.kind === "built-in" && fileDigest(packagePath("dist", "index.js"));
    this.fingerprint = fingerprintOf(entrant.fingerprint, this.files, library);
  }

  /** A file's path, as its user would write it. */
  pathOf(name: string): string {
    return isAbsolute(name) ? name : join(this.base, name);
  }

  /** The first file to have changed in this way. */
  changed(how: FileChange): string | undefined {
    const [name] = [...this.changes].find(([, change]) => change === how) ?? [];
    return name && this.pathOf(name);
  }

  /** Looks for changes to its files. */
  check(thorough = false): void {
    if (!thorough && this.entries.length > MOST_CHECKED_ALWAYS && performance.now() < this.lastCheck + 1000) return;
    this.lastCheck = performance.now();
    for (const entry of this.entries) {
      const { name, stats: before } = entry;
      if (this.changes.has(name)) continue;
      const now = statOf(resolve(this.base, name));
      if (stampOf(now) === entry.stamp) continue;
      entry.stamp = stampOf(now);
      const sameStart = now?.isFile() && this.digestOf(name, now, before.size) === this.files[name];
      if (sameStart && now?.size === before.size) continue;
      this.changes.set(name, isCode(name, before) ? "code" : sameStart ? "appended" : "rewritten");
    }
  }

  /** The names of the files that have appeared since it entered. */
  newFiles(): string[] {
    const names = this.checked ? listAgentFiles(this.base, this.roots, this.worlds) : [];
    return names?.filter((name) => !Object.hasOwn(this.files, name)) ?? [];
  }

  private digestOf(name: string, stats: Stats, length = stats.size): string {
    const path = resolve(this.base, name);
    const key = `${stampOf(stats)} ${length} ${path}`;
    const digest = this.digests.get(key) ?? `${fileDigest(path, length)}${isExecutable(stats) ? "+x" : ""}`;
    this.digests.set(key, digest);
    return digest;
  }
}

export function versionsOf(entrants: readonly Entrant[], worlds: readonly World[]): AgentVersion[] {
  const digests = new Map<string, string>();
  return entrants.map((entrant) => new AgentVersion(entrant, worlds, digests));
}

/** A command's files are named as it names them. A source's are named from its folder, wherever that lies. */
function placeOf(entrant: Entrant): { base: string; roots: string[] } {
  switch (entrant.kind) {
    case "built-in":
      return { base: ".", roots: [] };
    case "command":
      return { base: ".", roots: [...foldersOf(entrant.words), ...entrant.words.slice(0, 1).filter(isPath)] };
    case "plug-in":
      // It runs in an empty folder, and its own may hold a whole class's.
      return { base: dirname(entrant.library), roots: namedFiles(entrant) };
    default:
      return { base: dirname(entrant.path), roots: [".", ...namedFiles(entrant)] };
  }
}

function namedFiles(entrant: Entrant): string[] {
  if (entrant.kind === "built-in") return [];
  if (entrant.kind === "command") return [...entrant.words];
  return [basename(entrant.kind === "plug-in" ? entrant.library : entrant.path)];
}

/** Each file that differs between two versions, and how, with those that both have first. */
export function differences(before: FileDigests, after: FileDigests): [name: string, how: string][] {
  const both = Object.keys(before).filter((name) => Object.hasOwn(after, name));
  const onlyIn = (one: FileDigests, other: FileDigests): string[] =>
    Object.keys(one).filter((name) => !Object.hasOwn(other, name));
  const as =
    (how: string) =>
    (name: string): [string, string] => [name, how];
  return [
    ...both.filter((name) => before[name] !== after[name]).map(as("has changed")),
    ...onlyIn(after, before).map(as("is new")),
    ...onlyIn(before, after).map(as("is missing")),
  ];
}
