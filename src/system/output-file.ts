import { closeSync, lstatSync, openSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { decodeText } from "../core/text/text.js";
import { beforeExit } from "./exit.js";
import { readStart } from "./read.js";
import { attempt, UserError } from "./user-error.js";

/** The kind of existing file that may be replaced, beside an empty one. */
export interface Replaceable {
  /** Such as "an earlier report". */
  readonly name: string;
  /** Whether a file that starts with this text is one. */
  recognises(start: string): boolean;
}

/** Small, so that pending text dies young and the heap does not grow. */
const FLUSH_AT = 1024;
let serial = 0;

/** A file that appears whole or not at all. It grows beside its place, and `commit` moves it in. */
export class OutputFile {
  private readonly target: string;
  private readonly temporary: string;
  private readonly replacing: boolean;
  private readonly callOff: () => void;
  private file: number | undefined;
  private pending = "";

  /** Throws a `UserError` at once where the path is bad, or holds a file that may not be replaced. */
  constructor(
    readonly path: string,
    replaceable?: Replaceable,
  ) {
    if (path === "" || path.endsWith("/") || path.endsWith(sep)) throw new UserError(`"${path}" names no file.`);
    this.replacing = this.attempt(() => lstatSync(path, { throwIfNoEntry: false })) !== undefined;
    if (this.replacing) this.attempt(() => checkReplaceable(path, replaceable));
    this.target = this.replacing ? this.attempt(() => realpathSync(path)) : path;
    this.temporary = join(dirname(this.target), `.fogwalk-${process.pid}-${Date.now()}-${serial++}.tmp`);
    // Before the temporary file exists, so that there is no moment at which Ctrl-C would leave it behind.
    this.callOff = beforeExit(() => this.discard());
    try {
      this.file = this.attempt(() => openSync(this.temporary, "wx"));
    } catch (error) {
      this.callOff();
      throw error;
    }
  }

  write(text: string): void {
    this.pending += text;
    if (this.pending.length >= FLUSH_AT) this.flush();
  }

  commit(): void {
    this.flush();
    this.attempt(() => {
      this.close();
      // Claiming the name first means that a file which has appeared meanwhile is not lost.
      if (!this.replacing) closeSync(openSync(this.target, "wx"));
      renameSync(this.temporary, this.target);
    });
    this.callOff();
  }

  discard(): void {
    this.close();
    rmSync(this.temporary, { force: true });
    this.callOff();
  }

  private flush(): void {
    this.attempt(() => writeFileSync(this.file ?? -1, this.pending));
    this.pending = "";
  }

  private close(): void {
    const { file } = this;
    this.file = undefined;
    if (file !== undefined) closeSync(file);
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
