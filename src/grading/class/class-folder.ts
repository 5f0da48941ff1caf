import { appendFileSync, existsSync, lstatSync, readdirSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isLock, lockFolder } from "../../arena/match/folder-lock.js";
import { parseJson } from "../../arena/match/format.js";
import { hashOf, hashOfFile } from "../../system/hash.js";
import { makeFolder } from "../../system/make-folder.js";
import { writeAtomically } from "../../system/output-file.js";
import { readText } from "../../system/read.js";
import { attempt, UserError } from "../../system/user-error.js";
import { isLitter } from "./archive.js";
import { migrate } from "./migration.js";
import type { Report, Stored } from "./outcome.js";
import { OVERRIDES } from "./overrides.js";
import type { Student } from "./owners.js";

/** What a run keeps for the next. Its name also marks a folder as ours to write in. */
const STORE = ".fogwalk-class";
const VERSION = 2;

/** The folder of `--out`. It replaces only files that are just as it wrote them. */
export class ClassFolder {
  /** By the student's key. */
  readonly stored = new Map<string, Stored>();
  /** Each file that a person has changed and that is out of date, with the file that has our new version. */
  readonly passedOver = new Map<string, string>();
  private readonly store: string;
  /** For each file, the hashes of all that we have written to it, the latest last. */
  private readonly written = new Map<string, string[]>();

  private constructor(
    readonly path: string,
    readonly unlock: () => void,
  ) {
    this.store = resolve(path, STORE);
  }

  /**
   * Throws a `UserError` where it holds anything but this assignment's results, or another run is using it.
   * @param assignment Such as "maze programs".
   */
  static async open(path: string, assignment: string): Promise<ClassFolder> {
    makeFolder(path);
    const names = attempt(`read ${path}`, () => readdirSync(path));
    if (!names.includes(STORE) && !names.every((name) => isLock(name) || isLitter(name) || name === OVERRIDES))
      throw new UserError(`${path} holds other files. Give --out a new folder, or that of an earlier run.`);
    const folder = new ClassFolder(path, await lockFolder(path, "fogwalk class"));
    try {
      attempt(`open ${path}`, () => folder.load(assignment));
      return folder;
    } catch (error) {
      folder.unlock();
      throw error;
    }
  }

  private load(assignment: string): void {
    const [about, log] = ["about", "written"].map((name) => join(this.store, name));
    if (existsSync(this.store) && !existsSync(about)) migrate(this, this.store);
    makeFolder(this.store);
    for (const name of readdirSync(this.store).filter((one) => one.endsWith(".json"))) {
      const { report: _, ...stored } = (parseJson(readText(join(this.store, name))) ?? {}) as Stored & {
        report?: Report;
      };
      if (stored.student) this.stored.set(stored.student.key, stored);
    }
    const earlier = existsSync(about) ? JSON.parse(readText(about)) : { version: VERSION, assignment };
    if (earlier.version > VERSION)
      throw new UserError(`${this.path} was written by a later fogwalk. Upgrade this one.`);
    // Otherwise whoever is missing from this download would keep the other assignment's mark.
    if (
      earlier.assignment !== assignment &&
      [...this.stored.values()].some(({ outcome }) => outcome.points !== undefined)
    )
      throw new UserError(
        `${this.path} holds the marks of ${earlier.assignment}, not of ${assignment}. Give --out a new folder.`,
      );
    writeAtomically(about, [JSON.stringify({ version: VERSION, assignment })]);
    for (const line of existsSync(log) ? readText(log).split("\n") : []) {
      const [hash, name] = line.split(" ");
      this.written.set(name, [...(this.written.get(name) ?? []), hash]);
    }
  }

  /** Where the files are kept that a student enters in the match. */
  keptFor({ key }: Student): string {
    return join(this.store, "kept", key);
  }

  get matchMaps(): string {
    return join(this.store, "maps");
  }

  /** Reports stay on the disk, so that memory does not grow with the class. */
  reportOf({ key }: Student): Report {
    return JSON.parse(readText(join(this.store, `${key}.json`))).report;
  }

  save(stored: Stored, report: Report): void {
    writeAtomically(join(this.store, `${stored.student.key}.json`), [JSON.stringify({ ...stored, report })]);
    this.stored.set(stored.student.key, stored);
  }

  forget(student: Student): void {
    for (const path of [join(this.store, `${student.key}.json`), this.keptFor(student)])
      attempt(`remove ${path}`, () => rmSync(path, { recursive: true, force: true }));
    this.stored.delete(student.key);
  }

  /**
   * Writes one of staff's files. Where a person has changed it, it stays, and anything new goes beside it as `.new`.
   * Returns the path of what is up to date.
   */
  publish(name: string, content: string | Uint8Array): string {
    const [path, hash] = [join(this.path, name), hashOf(content)];
    const beside = name.replace(/\.\w+$/, ".new$&");
    const hashes = this.written.get(name) ?? [];
    const present = lstatSync(path, { throwIfNoEntry: false }) && hashOfFile(path);
    if (present && !hashes.includes(present) && present !== hash && hashes.at(-1) !== hash) {
      const fresh = this.publish(beside, content);
      this.passedOver.set(path, fresh);
      return fresh;
    }
    if (!present || hashes.includes(present)) {
      if (hashes.at(-1) !== hash) this.claim(name, hash);
      makeFolder(dirname(path));
      if (present !== hash) writeAtomically(path, [content]);
    }
    this.withdraw(beside);
    return path;
  }

  /** Removes one of staff's files, unless a person has changed it. */
  withdraw(name: string): void {
    const path = join(this.path, name);
    if (this.written.get(name)?.includes(hashOfFile(path))) attempt(`remove ${path}`, () => rmSync(path));
  }

  /** Records a file's content as ours. That comes before the file, so that a kill cannot make it look like a person's. */
  claim(name: string, hash: string): void {
    attempt(`write in ${this.store}`, () => appendFileSync(join(this.store, "written"), `${hash} ${name}\n`));
    this.written.set(name, [...(this.written.get(name) ?? []), hash]);
  }
}
