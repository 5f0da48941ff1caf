import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { MAX_OUTPUT_BYTES } from "../core/limits.js";
import { FileTooLarge } from "./read.js";
import { attempt } from "./user-error.js";

const PIECE = 65_536;

/** Lends an output file's text, in pieces. Throws a `UserError` if it cannot be read or is past the limit. */
export function withOutputText<Value>(path: string, use: (text: Iterable<string>) => Value): Value {
  const file = attempt(`read ${path}`, () => openSync(path, "r"));
  try {
    return use(piecesOf(file, path));
  } finally {
    closeSync(file);
  }
}

function* piecesOf(file: number, path: string): Generator<string> {
  const { size } = fstatSync(file);
  const bytes = new Uint8Array(PIECE);
  let decoder: TextDecoder | undefined;
  // A pipe has no size to go by, so the bytes are counted too.
  for (let total = 0; Math.max(size, total) <= MAX_OUTPUT_BYTES; ) {
    const piece = bytes.subarray(
      0,
      attempt(`read ${path}`, () => readSync(file, bytes)),
    );
    decoder ??= new TextDecoder(getBOMEncoding(piece) ?? "utf-8");
    yield decoder.decode(piece, { stream: piece.length > 0 });
    if (piece.length === 0) return;
    total += piece.length;
  }
  throw new FileTooLarge(path, MAX_OUTPUT_BYTES);
}
