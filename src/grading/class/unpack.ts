import { closeSync, existsSync, lstatSync, mkdirSync, openSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { grouped, quoted, visible } from "../../core/text/text.js";
import { unlessUnreadable } from "../../system/files.js";
import { causeOf, machineErrorOf, UserError } from "../../system/user-error.js";
import { ARCHIVE_EXTENSION, type Contents, type Header, isLitter, readArchive } from "./archive.js";
import { isBuildFile } from "./build-files.js";
import { Rejection, type SubmissionProblem } from "./status.js";
import { filesUnder, leadsInto } from "./tree.js";

/** For one submission: its archives, and all that comes out of them. */
export const MAX_SUBMISSION_BYTES = 256 * 2 ** 20;
export const MAX_SUBMISSION_ENTRIES = 20_000;
const MOST_NESTED_ARCHIVES = 3;
const MOST_FOLDERS_DEEP = 64;

/** Counts what really comes out of one submission, whatever its archives declare. */
export class Quota {
  private bytes = 0;
  private entries = 0;

  /** Throws a `Rejection` past the limit. */
  count(piece: Header | Uint8Array | number): void {
    if (typeof piece === "number") this.bytes += piece;
    else if (piece instanceof Uint8Array) this.bytes += piece.length;
    else this.entries++;
    if (this.bytes > MAX_SUBMISSION_BYTES) this.refuse(`${MAX_SUBMISSION_BYTES / 2 ** 20} MiB`);
    if (this.entries > MAX_SUBMISSION_ENTRIES) this.refuse(`${grouped(MAX_SUBMISSION_ENTRIES)} files`);
  }

  private refuse(limit: string): never {
    throw new Rejection("too-large", `The submission unpacks to more than the limit of ${limit}.`);
  }
}

/** The fault of a submission that could not be read. One of the machine's is thrown. */
export function rejectionFor(name: string, error: unknown): Rejection {
  if (error instanceof Rejection) return error;
  if (error instanceof UserError) throw error;
  const fault = machineErrorOf("unpack a submission", error);
  if (fault) throw fault;
  const { syscall, message } = error as NodeJS.ErrnoException;
  // zlib's errors have numbers too, which are not the system's.
  const cause = visible(syscall ? causeOf(error) : message).replace(/\.$/, "");
  return new Rejection("unreadable", `${name} cannot be unpacked: ${cause}.`);
}

/** Writes a submission into an empty folder, and opens its archives until a build shows. Throws a `Rejection`. */
export async function unpack(contents: Contents, root: string): Promise<SubmissionProblem[]> {
  const writer = new Writer(root);
  await writer.write("The submission", contents, root);
  const opened = new Set<string>();
  const unread: { rejection: Rejection; depth: number }[] = [];
  for (let depth = 0; depth < MOST_NESTED_ARCHIVES; depth++) {
    const files = filesUnder(root);
    if (files.some(isBuildFile)) break;
    for (const file of files.filter((path) => ARCHIVE_EXTENSION.test(path) && !opened.has(path))) {
      opened.add(file);
      const archive = join(root, file);
      const folder = folderFor(archive);
      try {
        await writer.write(quoted(basename(file)), readArchive(archive), folder);
        // A deeper one may be the program's data.
        if (depth === 0) rmSync(archive);
      } catch (error) {
        if (!(error instanceof Rejection) || error.status !== "unreadable") throw error;
        rmSync(folder, { recursive: true, force: true });
        unread.push({ rejection: error, depth });
      }
    }
  }
  // One that was handed in is the work itself, unless a build has shown beside it.
  if (unread[0]?.depth === 0 && !filesUnder(root).some(isBuildFile)) throw unread[0].rejection;
  const notes = unread
    .slice(0, 1)
    .map(
      ({ rejection }): SubmissionProblem => ({ status: "guessed", text: `${rejection.message} It is left as it is.` }),
    );
  return [...notes, ...writer.makeLinks()];
}

/** A new folder beside an archive, with a name that no makefile trips over. */
function folderFor(archive: string): string {
  const stem = basename(archive).replace(ARCHIVE_EXTENSION, "").slice(0, 100);
  let folder = join(dirname(archive), stem.replace(/[^\w-]+/g, "_") || "_");
  while (unlessUnreadable(() => lstatSync(folder))) folder += "_";
  return folder;
}

class Writer {
  private readonly quota = new Quota();
  /** Each link's place, with its target. They are made last, so that nothing is written through one. */
  private readonly links = new Map<string, string>();

  constructor(private readonly root: string) {}

  async write(name: string, contents: Contents, folder: string): Promise<void> {
    let file: number | undefined;
    const close = (): void => {
      if (file !== undefined) closeSync(file);
      file = undefined;
    };
    try {
      for await (const piece of contents) {
        this.quota.count(piece);
        if (piece instanceof Uint8Array) {
          if (file !== undefined) writeFileSync(file, piece);
        } else if (typeof piece !== "number") {
          close();
          file = this.create(piece, folder);
        }
      }
    } catch (error) {
      throw rejectionFor(name, error);
    } finally {
      close();
    }
  }

  /** Returns the open file, where the entry is one. */
  private create(header: Header, folder: string): number | undefined {
    const parts = header.path.split(/[/\\]/);
    if (parts.includes("..") || /^([/\\]|[a-z]:[/\\])./i.test(header.path)) {
      throw new Rejection("unsafe", `The path ${quoted(header.path)} leads outside the submission.`);
    }
    if (parts.length > MOST_FOLDERS_DEEP) throw new Error(`its folders are more than ${MOST_FOLDERS_DEEP} deep`);
    if (isLitter(header.path)) return undefined;
    const path = join(folder, header.path);
    mkdirSync(header.kind === "folder" ? path : dirname(path), { recursive: true });
    if (header.kind === "link") this.links.set(path, header.target);
    // An archive made on Windows marks no script as one that may be run.
    return header.kind === "file"
      ? openSync(path, "w", header.executable || /\.sh$/.test(path) ? 0o755 : 0o644)
      : undefined;
  }

  /** Links that lead nowhere are left out too. They mostly led to what the build will make again. */
  makeLinks(): SubmissionProblem[] {
    const { root, links } = this;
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
    const outside = stray.filter(
      ([path, target]) => !resolve(dirname(path), target).startsWith(root + sep) || existsSync(path),
    );
    for (const [path] of stray) rmSync(path);
    if (outside.length === 0) return [];
    const more = outside.length > 1 ? `, as do ${grouped(outside.length - 1)} more` : "";
    const text = `The link ${quoted(relative(root, outside[0][0]))} leads outside the submission${more}.`;
    return [{ status: "link-removed", text: `${text} Such links are left out.` }];
  }
}
