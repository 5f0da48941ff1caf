// Looking at files and folders that are someone else's, and so may be unreadable, gone, or links to anywhere.
import { closeSync, type Dirent, openSync, readdirSync, readSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { compareNames } from "../core/results/match.js";

/** What is wrong with the file itself. Any other error, such as a want of file handles, is the machine's. */
const UNREADABLE = ["EACCES", "EPERM", "ENOENT", "ENOTDIR", "EISDIR", "ELOOP", "ENAMETOOLONG"];

export function unlessUnreadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (UNREADABLE.includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

/** Any text may be tried as a path. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean => statOf(path)?.isFile() === true;
export const isFolder = (path: string): boolean => statOf(path)?.isDirectory() === true;

/** Whatever changes a file changes this. A folder's changes when an entry is added, removed or replaced. */
export function stampOf(path: string): string {
  const stats = statOf(path);
  return `${stats?.ino} ${stats?.size} ${stats?.ctimeMs} ${stats?.mtimeMs}`;
}

/** Whether a path is this folder, or lies in it. Both are absolute. */
export const isWithin = (path: string, folder: string): boolean =>
  path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);

/** A path with its links followed, as far as it exists. */
export function realPathOf(path: string): string {
  const absolute = resolve(path);
  try {
    return realpathSync.native(absolute);
  } catch {
    return dirname(absolute) === absolute ? absolute : join(realPathOf(dirname(absolute)), basename(absolute));
  }
}

/** Gives `use` a file's first bytes, piece by piece. Returns false if the file cannot be read. */
export function readPieces(path: string, length: number, use: (piece: Buffer) => void): boolean {
  const file = unlessUnreadable(() => openSync(path, "r"));
  if (file === undefined) return false;
  try {
    const buffer = Buffer.allocUnsafe(Math.min(length, 2 ** 20));
    for (let left = length; left > 0; ) {
      const read = unlessUnreadable(() => readSync(file, buffer, 0, Math.min(left, buffer.length), null));
      if (!read) break;
      use(buffer.subarray(0, read));
      left -= read;
    }
    return true;
  } finally {
    closeSync(file);
  }
}

export interface Entry {
  readonly path: string;
  /** Its path from the folder that is walked, with `/` between the parts. */
  readonly name: string;
  /** 1 directly in that folder. */
  readonly depth: number;
  readonly kind: "file" | "folder" | "link" | "other";
}

const kindOf = (entry: Dirent): Entry["kind"] =>
  entry.isFile() ? "file" : entry.isDirectory() ? "folder" : entry.isSymbolicLink() ? "link" : "other";

/**
 * All that lies under a folder: the shallowest first, and then by name. It follows no link, and a folder that cannot be
 * read holds nothing.
 * @param wanted An entry that it refuses is left out, with all that lies under it.
 */
export function* walk(
  root: string,
  wanted: (entry: Entry) => boolean = () => true,
  mostDepth = Infinity,
): Generator<Entry> {
  const folders = [{ path: root, name: "", depth: 0 }];
  for (const folder of folders) {
    const found = unlessUnreadable(() => readdirSync(folder.path, { withFileTypes: true })) ?? [];
    const prefix = join(folder.path, sep);
    for (const each of found.sort((a, b) => compareNames(a.name, b.name))) {
      const name = folder.name ? `${folder.name}/${each.name}` : each.name;
      const entry = { path: prefix + each.name, name, depth: folder.depth + 1, kind: kindOf(each) };
      if (!wanted(entry)) continue;
      yield entry;
      if (entry.kind === "folder" && entry.depth < mostDepth) folders.push(entry);
    }
  }
}
