import { createHash } from "node:crypto";
import { readPieces } from "./files.js";

/** A SHA-256 of parts that come one at a time. Match folders name their files by it, so it must never change. */
export class Hash {
  private readonly sha = createHash("sha256");

  /** Text and bytes count as they are, with nothing between one part and the next. Anything else counts as its JSON. */
  add(part: unknown): this {
    this.sha.update(typeof part === "string" || part instanceof Uint8Array ? part : JSON.stringify(part));
    return this;
  }

  /** The first 32 hexadecimal digits. */
  digest(): string {
    return this.sha.digest("hex").slice(0, 32);
  }
}

/** Give it a list to hash several things. */
export const hashOf = (value: unknown): string => new Hash().add(value).digest();

/** Of a file's content. A file that cannot be read fails only the program that needs it. */
export function hashOfFile(path: string): string {
  const hash = new Hash();
  return readPieces(path, Number.POSITIVE_INFINITY, (piece) => hash.add(piece)) ? hash.digest() : "unreadable";
}
