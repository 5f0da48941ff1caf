import {
  closeSync,
  lstatSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, sep } from "node:path";
import { decodeText } from "../core/text/text.js";
import { uninterrupted } from "./exit.js";
import { readStart } from "./read.js";
import { attempt, UserError } from "./user-error.js";

let serial = 0;
const temporaryBeside = (path: string): string =>
  join(dirname(path), `.fogwalk-${process.pid}-${Date.now()}-${serial++}.tmp`);

export interface WriteOptions {
  /** Fail where the file exists. */
  readonly exclusive?: boolean;
  readonly mode?: number;
}

/** Writes a file whole or not at all. Throws a `UserError` with the cause. */
export function writeAtomically(
  path: string,
  pieces: Iterable<string | Uint8Array> & object,
  { exclusive, mode }: WriteOptions = {},
): void {
  const temporary = temporaryBeside(path);
  function write(): void {
    const file = openSync(temporary, "wx", mode);
    try {
      try {
        for (const piece of pieces) writeFileSync(file, piece);
      } finally {
        closeSync(file);
      }
      // Claiming the name first means that a file which has appeared meanwhile is not lost.
      if (exclusive) closeSync(openSync(path, "wx"));
      renameSync(temporary, path);
    } catch (error) {
      rmSync(temporary, { force: true });
      throw error;
    }
  }
  uninterrupted(() => attempt(`write ${path}`, write));
}

/** The kind of existing file that may be replaced, beside an empty one. */
export interface Replaceable {
  /** Such as "an earlier report". */
  readonly name: string;
  /** Whether a file that starts with this text is one. */
  recognises(start: string): boolean;
}

/** The most bytes of UTF-8 that one unit of a string takes. */
const WIDEST = 3;

/**
 * A user's file that is written bit by bit, and appears whole at `commit`. Until then it grows in a file with no name,
 * which the system removes however this process ends.
 */
export class OutputFile {
  private readonly target: string;
  private readonly replacing: boolean;
  private spool: number | undefined;
  /** Bytes, since pending strings would outlive collections and so make the heap grow. */
  private readonly buffer = Buffer.allocUnsafe(2 ** 16);
  private filled = 0;

  /** Throws a `UserError` at once where the path is bad, or holds a file that may not be replaced. */
  constructor(
    readonly path: string,
    replaceable?: Replaceable,
  ) {
    if (path === "" || path.endsWith("/") || path.endsWith(sep)) throw new UserError(`"${path}" names no file.`);
    this.replacing = this.attempt(() => lstatSync(path, { throwIfNoEntry: false })) !== undefined;
    if (this.replacing) this.attempt(() => checkReplaceable(path, replaceable));
    this.target = this.replacing ? this.attempt(() => realpathSync(path)) : path;
    const name = temporaryBeside(this.target);
    this.spool = this.attempt(() => openSync(name, "wx+"));
    this.attempt(() => unlinkSync(name));
  }

  write(text: string): void {
    const { buffer } = this;
    if (this.filled + WIDEST * text.length > buffer.length) this.flush();
    if (WIDEST * text.length > buffer.length) this.append(text);
    else this.filled += buffer.write(text, this.filled);
  }

  commit(): void {
    try {
      this.flush();
      writeAtomically(this.target, this.pieces(), { exclusive: !this.replacing });
    } finally {
      this.discard();
    }
  }

  discard(): void {
    if (this.spool !== undefined) closeSync(this.spool);
    this.spool = undefined;
  }

  private flush(): void {
    this.append(this.buffer.subarray(0, this.filled));
    this.filled = 0;
  }

  private append(piece: string | Uint8Array): void {
    this.attempt(() => writeFileSync(this.spool ?? -1, piece));
  }

  private *pieces(): Generator<Uint8Array> {
    const { buffer } = this;
    for (let at = 0, length = 1; length > 0; at += length) {
      length = readSync(this.spool ?? -1, buffer, 0, buffer.length, at);
      yield buffer.subarray(0, length);
    }
  }

  private attempt<Value>(action: () => Value): Value {
    return attempt(`write ${this.path}`, action);
  }
}

function checkReplaceable(path: string, replaceable: Replaceable | undefined): void {
  if (!replaceable) throw new UserError(`${path} exists already. It is left as it is: choose another name.`);
  const existing = statSync(path);
  if (existing.isFile() && (existing.size === 0 || replaceable.recognises(decodeText(readStart(path, 1024))))) return;
  throw new UserError(`${path} exists and is not ${replaceable.name}. It is left as it is: choose another name.`);
}
