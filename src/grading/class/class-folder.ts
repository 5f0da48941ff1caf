import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { replaceFile } from "../../arena/match/folder.js";
import { isLock, lockFolder } from "../../arena/match/folder-lock.js";
import { parseJson } from "../../arena/match/format.js";
import { makeFolder } from "../../system/make-folder.js";
import { readText } from "../../system/read.js";
import { attempt, causeOf, UserError } from "../../system/user-error.js";
import { isLitter } from "./archive.js";
import type { Outcome } from "./grade-submission.js";
import type { Student } from "./owners.js";

/** What a run keeps for the next. Its name also marks a folder as ours to write in. */
const CACHE = ".fogwalk-class";

/** Since the fingerprint covers fogwalk itself, an outcome is only ever read by the version that wrote it. */
interface Stored {
  readonly fingerprint: string;
  readonly outcome: Outcome;
}

/** The folder of `--out`. */
export class ClassFolder {
  private constructor(
    readonly path: string,
    readonly unlock: () => void,
  ) {}

  /** Throws a `UserError` where it holds anything but an earlier run's results, or another run is using it. */
  static async open(path: string): Promise<ClassFolder> {
    makeFolder(path);
    const names = attempt(`read ${path}`, () => readdirSync(path));
    if (!names.includes(CACHE) && !names.every((name) => isLock(name) || isLitter(name))) {
      throw new UserError(`${path} holds other files. Give --out a new folder, or that of an earlier run.`);
    }
    const unlock = await lockFolder(path, "fogwalk class");
    makeFolder(join(path, CACHE));
    return new ClassFolder(path, unlock);
  }

  /** Where a student's plug-ins are kept. */
  librariesOf({ key }: Student): string {
    return join(this.path, CACHE, "plugins", key);
  }

  get matchMaps(): string {
    return join(this.path, CACHE, "maps");
  }

  /** Undefined where there is none with this fingerprint, or it is not whole. */
  read(student: Student, fingerprint: string): Outcome | undefined {
    const path = this.outcomeFile(student);
    const stored = existsSync(path) ? (parseJson(readText(path)) as Stored | undefined) : undefined;
    if (stored?.fingerprint !== fingerprint) return undefined;
    const isKept = (name: string): boolean => existsSync(join(this.librariesOf(student), name));
    return stored.outcome.plugins.every(isKept) ? stored.outcome : undefined;
  }

  write(student: Student, stored: Stored): void {
    replaceFile(this.outcomeFile(student), [JSON.stringify(stored)]);
  }

  forget(student: Student): void {
    for (const path of [this.outcomeFile(student), this.librariesOf(student)])
      attempt(`remove ${path}`, () => rmSync(path, { recursive: true, force: true }));
  }

  /** Has a file written under another name first, so that a kill leaves no half of one to be uploaded. */
  async publish(name: string, write: (temporary: string) => unknown): Promise<string> {
    const [temporary, path] = [join(this.path, CACHE, "temporary"), join(this.path, name)];
    try {
      await write(temporary);
      renameSync(temporary, path);
    } catch (error) {
      throw error instanceof UserError ? error : new UserError(`Cannot write ${path}: ${causeOf(error)}.`);
    }
    return path;
  }

  private outcomeFile({ key }: Student): string {
    return join(this.path, CACHE, `${key}.json`);
  }
}
