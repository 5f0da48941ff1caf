import { createReadStream, lstatSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { unlessUnreadable, walk } from "../../system/files.js";
import { type Contents, isLitter } from "./archive.js";

// Nothing here follows a link: a student's could lead to a hidden map.

/** A file, or a folder with all that it holds, as if it were an archive in which its path is `as`. */
export async function* readTree(path: string, as: string): Contents {
  const stats = lstatSync(path);
  if (stats.isSymbolicLink()) yield { kind: "link", path: as, target: readlinkSync(path) };
  if (stats.isFile()) {
    yield { kind: "file", path: as, executable: (stats.mode & 0o100) !== 0 };
    yield* createReadStream(path);
  }
  if (!stats.isDirectory()) return;
  yield { kind: "folder", path: as };
  for (const name of readdirSync(path).sort()) {
    if (!isLitter(name)) yield* readTree(join(path, name), as === "" ? name : `${as}/${name}`);
  }
}

/** The paths of the plain files under a folder, from that folder, the shallowest first. */
export const filesUnder = (root: string): string[] =>
  [...walk(root)].flatMap(({ kind, name }) => (kind === "file" ? name : []));

export const depthOf = (path: string): number => path.split(sep).length;

/** Whether a path, once its links are followed, is `root` or lies in it. `root` must hold no link. */
export function leadsInto(root: string, path: string): boolean {
  return `${unlessUnreadable(() => realpathSync.native(path))}${sep}`.startsWith(root + sep);
}
