import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { MAX_MAP_BYTES } from "../core/limits.js";
import { decodeText } from "../core/text/text.js";
import { attempt, UserError } from "./user-error.js";

const CHUNK = 65_536;

export class FileTooLarge extends UserError {
  constructor(path: string, limit: number) {
    super(`${path} is larger than the limit of ${limit / 2 ** 20} MiB.`);
  }
}

/** The first bytes of a file, which may be a stream with no end. */
export function readStart(path: string, most: number): Uint8Array {
  return attempt(`read ${path}`, () => {
    const file = openSync(path, "r");
    try {
      const chunks: Uint8Array[] = [];
      let total = 0;
      for (let size = fstatSync(file).size || CHUNK; total < most; size = CHUNK) {
        const chunk = Buffer.allocUnsafe(Math.min(size, most - total));
        const length = readSync(file, chunk);
        if (length === 0) break;
        chunks.push(length === chunk.length ? chunk : Buffer.from(chunk.subarray(0, length)));
        total += length;
      }
      return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
    } finally {
      closeSync(file);
    }
  });
}

/** A user's file. Throws a `UserError` if it cannot be read or is past the limit. */
export function readBytes(path: string, limit = MAX_MAP_BYTES): Uint8Array {
  const bytes = readStart(path, limit + 1);
  if (bytes.length > limit) throw new FileTooLarge(path, limit);
  return bytes;
}

export const readText = (path: string, limit?: number): string => decodeText(readBytes(path, limit));
