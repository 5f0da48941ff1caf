import {
  closeSync,
  existsSync,
  lstatSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { grouped, quoted, visible } from "../../core/text/text.js";
import { isFile, isWithin, unlessUnreadable } from "../../system/files.js";
import { Hash, hashOf } from "../../system/hash.js";
import { causeOf, machineErrorOf, UserError } from "../../system/user-error.js";
import { ARCHIVE_EXTENSION, type Contents, type Header, isLitter, readArchive } from "./archive.js";
import type { Submission } from "./download.js";
import type { SubmissionProblem } from "./outcome.js";
import { filesUnder, isBuildFile, sourceText } from "./sources.js";

/** For one submission: its archives, and all that comes out of them. */
export const MAX_SUBMISSION_BYTES = 256 * 2 ** 20;
const MAX_SUBMISSION_ENTRIES = 20_000;
const MOST_NESTED_ARCHIVES = 3;
const MOST_FOLDERS_DEEP = 64;

/** Counts what really comes out of one submission, whatever its archives declare. */
export class Quota {
  private bytes = 0;
  private entries = 0;

  count(piece: Header | Uint8Array | number): SubmissionProblem | undefined {
    if (typeof piece === "number") this.bytes += piece;
    else if (piece instanceof Uint8Array) this.bytes += piece.length;
    else this.entries++;
    const tooMany = this.entries > MAX_SUBMISSION_ENTRIES;
    if (!tooMany && this.bytes <= MAX_SUBMISSION_BYTES) return undefined;
    const limit = tooMany ? `${grouped(MAX_SUBMISSION_ENTRIES)} files` : `${MAX_SUBMISSION_BYTES / 2 ** 20} MiB`;
    return { status: "too-large", message: `The submission unpacks to more than the limit of ${limit}.` };
  }
}

/** Why something cannot be unpacked. An error of the machine's is thrown. */
function whyNot(error: unknown): string {
  const stop = error instanceof UserError ? error : machineErrorOf("unpack a submission", error);
  if (stop) throw stop;
  const { syscall, message } = error as NodeJS.ErrnoException;
  // zlib's errors have numbers too, which are not the system's.
  return visible(syscall ? causeOf(error) : message).replace(/\.$/, "");
}

/** Of its files' names and bytes. Times, modes, order and entries for folders all change when a download is unpacked. */
export async function hashOfSubmission({ contents }: Pick<Submission, "contents">): Promise<string> {
  const files: Hash[] = [];
  const quota = new Quota();
  try {
    for await (const piece of contents()) {
      if (quota.count(piece)) return "too large";
      if (piece instanceof Uint8Array) files.at(-1)?.add(piece);
      else if (typeof piece !== "number" && piece.kind !== "folder")
        files.push(new Hash().add([piece.path.normalize()]).add(piece.kind === "link" ? piece.target : ""));
    }
  } catch (error) {
    return whyNot(error);
  }
  return hashOf(files.map((file) => file.digest()).sort());
}

/**
 * Writes a submission into an empty folder, and opens its archives until a build shows.
 * @param typed Staff's commands, which may name its files.
 */
export async function unpack(
  { contents, uploads }: Pick<Submission, "contents" | "uploads">,
  root: string,
  typed = "",
): Promise<SubmissionProblem[]> {
  const writer = new Writer(root);
  const failure = await writer.write("The submission", contents(), root);
  if (failure) return [failure];
  const problems = restoreNames(root, uploads, typed);
  const opened = new Set<string>();
  let unread: { problem: SubmissionProblem; depth: number } | undefined;
  for (let depth = 0; depth < MOST_NESTED_ARCHIVES; depth++) {
    const files = filesUnder(root);
    if (files.some(isBuildFile)) break;
    for (const file of files.filter((path) => ARCHIVE_EXTENSION.test(path) && !opened.has(path))) {
      opened.add(file);
      const archive = join(root, file);
      const folder = folderFor(archive);
      const problem = await writer.write(quoted(basename(file)), readArchive(archive), folder);
      if (problem && problem.status !== "unreadable") return [problem];
      if (problem) unread ??= { problem, depth };
      // A deeper archive may be the program's data.
      if (problem || depth === 0) rmSync(problem ? folder : archive, { recursive: true, force: true });
    }
  }
  // One that was handed in is the work itself, unless a build has shown beside it.
  if (unread?.depth === 0 && !filesUnder(root).some(isBuildFile)) return [unread.problem];
  if (unread) problems.push({ status: "guessed", message: `${unread.problem.message} It is left as it is.` });
  return [...problems, ...writer.finish()];
}

/** What Canvas adds to a name that the student has uploaded before: `main-1.cpp`, `Makefile-2`, and at last a UUID. */
const REPEAT_MARK = /-(\d{1,2}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=(\.\w+)*$)/;

/** Takes Canvas's marks off loose files, and drops the files that a later upload replaces. */
function restoreNames(root: string, uploads: readonly string[], typed: string): SubmissionProblem[] {
  const files = uploads.filter((name) => isFile(join(root, name)));
  const unmarked = (name: string): string => name.replace(REPEAT_MARK, "");
  function originalOf(name: string): string {
    if (ARCHIVE_EXTENSION.test(name)) return unmarked(name.replace(ARCHIVE_EXTENSION, ".zip"));
    const plain = unmarked(name);
    if (plain === name) return name;
    // The number is the student's own where something refers to it, or in a series such as `part-1.h` and `part-2.h`.
    const others = files.filter((other) => other !== name);
    const stem = name.replace(/(?<=\.)\w+$/, "");
    const isNamed = typed.includes(stem) || others.some((other) => sourceText(root, other).includes(stem));
    return isNamed || (!files.includes(plain) && others.some((other) => unmarked(other) === plain)) ? name : plain;
  }
  const originals = files.map(originalOf);
  return files.flatMap((name, index): SubmissionProblem[] => {
    const latest = files[originals.lastIndexOf(originals[index])];
    if (latest !== name) {
      rmSync(join(root, name));
      return [{ status: "guessed", message: `${quoted(name)} is left out for the later ${quoted(latest)}.` }];
    }
    if (!ARCHIVE_EXTENSION.test(name)) renameSync(join(root, name), join(root, originals[index]));
    return [];
  });
}

/** A new folder beside an archive, with a name that no makefile trips over. */
function folderFor(archive: string): string {
  const stem = basename(archive).replace(ARCHIVE_EXTENSION, "").slice(0, 100);
  let folder = join(dirname(archive), stem.replace(/[^\w-]+/g, "_") || "_");
  while (unlessUnreadable(() => lstatSync(folder))) folder += "_";
  return folder;
}

/** Whether a path, once its links are followed, is `root` or lies in it. `root` must hold no link. */
export const leadsInto = (root: string, path: string): boolean =>
  isWithin(unlessUnreadable(() => realpathSync.native(path)) ?? "", root);

class Writer {
  private readonly quota = new Quota();
  /** Each link's place, with its target. They are made last, so that nothing is written through one. */
  private readonly links = new Map<string, string>();
  private readonly leftOut: string[] = [];

  constructor(private readonly root: string) {}

  async write(name: string, contents: Contents, folder: string): Promise<SubmissionProblem | undefined> {
    let file: number | undefined;
    const close = (): void => {
      if (file !== undefined) closeSync(file);
      file = undefined;
    };
    try {
      for await (const piece of contents) {
        const tooLarge = this.quota.count(piece);
        if (tooLarge) return tooLarge;
        if (piece instanceof Uint8Array) {
          if (file !== undefined) writeFileSync(file, piece);
        } else if (typeof piece !== "number") {
          close();
          if (/(^|[/\\])\.\.([/\\]|$)|^([a-z]:)?[/\\]./is.test(piece.path))
            return { status: "unsafe", message: `The path ${quoted(piece.path)} leads outside the submission.` };
          if (!isLitter(piece.path)) file = this.create(piece, folder);
        }
      }
      return undefined;
    } catch (error) {
      return { status: "unreadable", message: `${name} cannot be unpacked: ${whyNot(error)}.` };
    } finally {
      close();
    }
  }

  /** Returns the open file, where the entry is one. An entry that this disk cannot name is left out. */
  private create(header: Header, folder: string): number | undefined {
    const path = join(folder, header.path);
    try {
      if (header.path.split("/").length > MOST_FOLDERS_DEEP) throw new Error("it lies too many folders deep");
      if (header.path.includes("\0")) throw new Error("its name holds a null character");
      mkdirSync(header.kind === "folder" ? path : dirname(path), { recursive: true });
      if (header.kind === "link") this.links.set(path, header.target);
      // An archive made on Windows marks no script as one that may be run.
      const mode = header.kind === "file" && (header.executable || path.endsWith(".sh") ? 0o755 : 0o644);
      return mode ? openSync(path, "w", mode) : undefined;
    } catch (error) {
      this.leftOut.push(`${quoted(header.path)} is left out: ${whyNot(error)}.`);
      return undefined;
    }
  }

  /** Makes the links. Those that lead nowhere are left out too: they mostly led to what the build will make again. */
  finish(): SubmissionProblem[] {
    const { root, links, leftOut } = this;
    const made = [...links].filter(
      ([path, target]) =>
        /^[^\0]+$/.test(target) &&
        !unlessUnreadable(() => lstatSync(path)) &&
        unlessUnreadable(() => {
          symlinkSync(target, path);
          return true;
        }),
    );
    // Only with all of them in place does it show where a chain of links leads.
    const stray = made.filter(([path]) => !leadsInto(root, path));
    const outside = stray
      .filter(([path, target]) => !resolve(dirname(path), target).startsWith(root + sep) || existsSync(path))
      .map(([path]) => `The link ${quoted(relative(root, path))} leads outside the submission, and is left out.`);
    for (const [path] of stray) rmSync(path);
    const first = (status: SubmissionProblem["status"], [message, ...more]: string[]): SubmissionProblem[] =>
      message
        ? [{ status, message: more.length > 0 ? `${message} The same goes for ${more.length} more.` : message }]
        : [];
    return [...first("link-removed", outside), ...first("file-removed", leftOut)];
  }
}
