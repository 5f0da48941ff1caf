// What a sandboxed program sees of the disk, as bubblewrap's arguments.
import { existsSync, lstatSync, readdirSync, readlinkSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isWithin, realPathOf } from "../files.js";

/** Files and folders, which keep their paths inside. Where one lies in another, the deeper one decides. */
export interface Sandbox {
  readonly read?: readonly string[];
  readonly write?: readonly string[];
  /** A path that is also to be read or written is not hidden. */
  readonly hide?: readonly string[];
  /** Programs that the command will start, whose installations it needs beside its own. */
  readonly programs?: readonly string[];
}

/** The size of /tmp, and of /dev/shm. */
const TEMPORARY_BYTES = 64 * 2 ** 20;
const SYSTEM_FOLDERS = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];
/** What of /etc the loader and the runtimes need. Each is a mount, and so slows every start. */
const SYSTEM_SETTINGS = /^(alternatives|ld\.so\.cache|localtime|java.*|mono|R)$/;
/** Every mount costs time, so past this many hidden files a folder is built from its other entries. */
const MOST_COVERED = 16;

type Access = "read" | "write" | "hide";

let system: string[] | undefined;

export function systemPaths(): string[] {
  system ??= [
    ...SYSTEM_FOLDERS.filter((path) => existsSync(path)),
    ...readdirSync("/etc").flatMap((name) => (SYSTEM_SETTINGS.test(name) ? join("/etc", name) : [])),
  ];
  return system;
}

/** @param installed What its programs need. A link of the program's own may lead there, so it uncovers nothing hidden. */
export function mountArguments(sandbox: Sandbox, installed: readonly string[], cwd: string): string[] {
  const { read = [], write = [], hide = [] } = sandbox;
  const hidden = hide.map(realPathOf);
  const uncovers = (path: string): boolean => hidden.some((folder) => isWithin(realPathOf(path), folder));
  const readable = [...systemPaths(), ...installed.filter((path) => !uncovers(path)), ...read];
  const mounts = neededMounts([
    ...hidden.map((path) => [path, "hide"] as const),
    ...readable.map((path) => [realPathOf(path), "read"] as const),
    ...write.map((path) => [realPathOf(path), "write"] as const),
  ]);
  rebuildCrowdedFolders(mounts);

  const args = ["--proc", "/proc", "--dev", "/dev"];
  for (const path of ["/dev/shm", "/tmp"])
    args.push("--perms", "1777", "--size", `${TEMPORARY_BYTES}`, "--tmpfs", path);
  const sealed = ["/dev", "/"];
  for (const [path, access] of [...mounts].sort(outermostFirst)) {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) args.push("--symlink", readlinkSync(path), path);
    else if (access !== "hide") args.push(access === "read" ? "--ro-bind" : "--bind", path, path);
    else if (!stats.isDirectory()) args.push("--ro-bind", "/dev/null", path);
    else {
      args.push("--tmpfs", path);
      sealed.unshift(path);
    }
  }
  // A path that was given through a link must lead to the same place inside.
  const links: string[] = [];
  for (const path of new Set([...readable, ...write].map((given) => resolve(given)).sort())) {
    const real = realPathOf(path);
    if (real === path || accessTo(path, mounts) !== "hide" || links.some((link) => isWithin(path, link))) continue;
    links.push(path);
    args.push("--symlink", real, path);
  }
  return [...args, "--dir", cwd, "--chdir", cwd, ...sealed.flatMap((path) => ["--remount-ro", path])];
}

const outermostFirst = ([a]: readonly [string, Access], [b]: readonly [string, Access]): number => a.length - b.length;

function accessTo(path: string, mounts: ReadonlyMap<string, Access>): Access {
  return mounts.get(path) ?? (path === "/" ? "hide" : accessTo(dirname(path), mounts));
}

/** Those that exist, and differ from the folder around them. Of two for one path, the later counts. */
function neededMounts(wanted: readonly (readonly [string, Access])[]): Map<string, Access> {
  const mounts = new Map<string, Access>();
  for (const [path, access] of [...new Map(wanted)].sort(outermostFirst))
    if (access !== accessTo(path, mounts) && existsSync(path)) mounts.set(path, access);
  return mounts;
}

function rebuildCrowdedFolders(mounts: Map<string, Access>): void {
  const covered = new Map<string, number>();
  for (const [path, access] of mounts)
    if (access === "hide" && !statSync(path).isDirectory())
      covered.set(dirname(path), (covered.get(dirname(path)) ?? 0) + 1);
  for (const [folder, count] of covered) {
    if (count <= MOST_COVERED || accessTo(folder, mounts) !== "read") continue;
    const entries = readdirSync(folder).map((name) => join(folder, name));
    if (entries.length > 2 * count) continue;
    mounts.set(folder, "hide");
    for (const path of entries) {
      if (mounts.get(path) === "hide") mounts.delete(path);
      else if (!mounts.has(path)) mounts.set(path, "read");
    }
  }
}
