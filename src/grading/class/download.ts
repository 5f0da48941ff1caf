import { readdirSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { quoted } from "../../core/text/text.js";
import { attempt, causeOf, UserError } from "../../system/user-error.js";
import { type Contents, isLitter, openZip, pathOf, readZipEntry } from "./archive.js";
import { type Item, latestOf, type Origin, originOf, ownerOf, type Student } from "./owners.js";
import type { SubmissionProblem } from "./status.js";
import { readTree } from "./tree.js";

export interface Submission {
  readonly student: Student;
  readonly notes: readonly SubmissionProblem[];
  /** What was handed in, still packed. */
  contents(): Contents;
}

export interface Download {
  readonly origin: Origin;
  /** In order of name. */
  readonly submissions: readonly Submission[];
  close(): void;
}

/** A file or folder at the top of a download. */
interface Source extends Item {
  /** @param as The path that it gets. What a folder holds comes under that. */
  read(as: string): Contents;
}

/**
 * Lists who handed in what, from a zip or a folder. Nothing is unpacked yet.
 * @param out The results' folder, which may lie in the download and is no student's.
 */
export async function openDownload(path: string, out: string, tell: (message: string) => void): Promise<Download> {
  const isFolder = attempt(`read ${path}`, () => statSync(path)).isDirectory();
  const { sources, close } = isFolder ? { sources: sourcesInFolder(path, out), close() {} } : await sourcesInZip(path);
  const origin = originOf(sources);
  const owned = new Map<string, { student: Student; files: (Source & { path: string; upload?: number })[] }>();
  for (const source of sources) {
    const owner = ownerOf(source, origin);
    if (!owner) {
      tell(`${quoted(source.name)} is left out: it is not a student's folder or archive.`);
      continue;
    }
    const { student, ...file } = owner;
    const { files = [], student: known } = owned.get(student.key) ?? {};
    files.push({ ...source, ...file });
    owned.set(student.key, { student: known?.late ? known : student, files });
  }
  if (owned.size === 0) {
    close();
    throw new UserError(
      `${path} holds no submissions. Give Moodle's or Canvas's download, or a folder with a folder or an archive for each student.`,
    );
  }
  const submissions = [...owned.values()].map(({ student, files }): Submission => {
    const { latest, notes } = latestOf(files);
    return {
      student,
      notes,
      async *contents() {
        for (const file of latest) yield* file.read(file.path);
      },
    };
  });
  const { compare } = new Intl.Collator("en", { numeric: true });
  submissions.sort((a, b) => compare(a.student.name, b.student.name) || compare(a.student.key, b.student.key));
  return { origin, submissions, close };
}

const isShown = (name: string): boolean => !isLitter(name) && !name.startsWith(".");

function sourcesInFolder(folder: string, out: string): Source[] {
  const names = attempt(`read ${folder}`, () => readdirSync(folder)).filter(isShown);
  const sources = names
    .sort()
    .filter((name) => resolve(folder, name) !== resolve(out))
    .map((name): Source => {
      const path = join(folder, name);
      return {
        name,
        isFolder: statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false,
        // A link at the top is staff's own.
        read: (as) => readTree(realpathSync(path), as),
      };
    });
  if (sources.length !== 1 || !sources[0].isFolder || originOf(sources) !== "folder") return sources;
  const inner = sourcesInFolder(join(folder, sources[0].name), out);
  return originOf(inner) === "folder" ? sources : inner;
}

async function sourcesInZip(path: string): Promise<{ sources: Source[]; close(): void }> {
  const refuse = (error: unknown): never => {
    const cause = causeOf(error).replace(/\.$/, "");
    throw new UserError(`${path} is not a whole zip file: ${cause}. Download it again, or give a folder.`);
  };
  const zip = await openZip(path).catch(refuse);
  const entries: { parts: string[]; read(as: string): Contents }[] = [];
  try {
    for await (const entry of zip.eachEntry()) {
      const parts = pathOf(entry).split("/");
      if (!isLitter(pathOf(entry))) entries.push({ parts, read: (as) => readZipEntry(zip, entry, as) });
    }
  } catch (error) {
    zip.close();
    refuse(error);
  }
  const sourcesAt = (depth: number): Source[] => {
    const groups = new Map<string, typeof entries>();
    for (const entry of entries.filter(({ parts }) => parts[depth] && isShown(parts[depth]))) {
      const name = entry.parts[depth];
      groups
        .set(name, groups.get(name) ?? [])
        .get(name)
        ?.push(entry);
    }
    return [...groups].map(([name, group]) => ({
      name,
      isFolder: group.some(({ parts }) => parts.length > depth + 1),
      async *read(as) {
        for (const { parts, read } of group) yield* read([as, ...parts.slice(depth + 1)].filter(Boolean).join("/"));
      },
    }));
  };
  const top = sourcesAt(0);
  // A folder that was zipped by hand is the one entry at the top.
  const isWrapped = top.length === 1 && top[0].isFolder && originOf(top) === "folder";
  return { sources: isWrapped ? sourcesAt(1) : top, close: () => zip.close() };
}
