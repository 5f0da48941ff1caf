import { createHash } from "node:crypto";
import { closeSync, openSync, readSync, type Stats } from "node:fs";
import { withIncludes } from "./sources.js";

const LENGTH = 24;
/** What is wrong with the file itself. Any other fault, such as a want of file handles, is the machine's. */
const UNREADABLE = ["EACCES", "EPERM", "ENOENT", "ENOTDIR", "EISDIR", "ELOOP", "ENAMETOOLONG"];

/** A short name for some JSON data, which changes when any of it does. */
export const fingerprintOf = (...parts: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, LENGTH);

/** Whatever changes a file changes this. */
export const stampOf = (stats: Stats | undefined): string =>
  `${stats?.ino} ${stats?.size} ${stats?.ctimeMs} ${stats?.mtimeMs}`;

/** A file that cannot be read fails only the agent that needs it, when that plays. */
export function unlessUnreadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (UNREADABLE.includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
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

/** Of a file, or of its first bytes. */
export function fileDigest(path: string, length = Number.POSITIVE_INFINITY): string {
  const hash = createHash("sha256");
  return readPieces(path, length, (piece) => hash.update(piece)) ? hash.digest("hex").slice(0, LENGTH) : "unreadable";
}

/** Of C++ files, and all that they include. */
export const sourceDigests = (sources: readonly string[]): string[] =>
  withIncludes(sources).map((path) => fileDigest(path));
