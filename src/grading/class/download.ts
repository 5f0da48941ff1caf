import { readdirSync, realpathSync, statSync } from "node:fs";
import { parse, resolve } from "node:path";
import { listed, quoted } from "../../core/text/text.js";
import { unlessUnreadable } from "../../system/files.js";
import { attempt, causeOf, UserError } from "../../system/user-error.js";
import { type Contents, isLitter, openZip, pathIn, pathOf, readTree, readZipEntry } from "./archive.js";
import type { Participant } from "./gradebook.js";
import {
  type Item,
  identityOf,
  mayBeSameName,
  type Origin,
  type Owned,
  originOf,
  ownersOf,
  type Student,
} from "./owners.js";

export interface Submission {
  readonly student: Student;
  /** The names of its files and folders at the top of the download. */
  readonly items: readonly string[];
  /** The paths of the files that Canvas took, the earliest first. */
  readonly uploads: readonly string[];
  /** What was handed in, still packed. */
  contents(): Contents;
}

export interface Download {
  readonly origin: Origin;
  readonly submissions: readonly Submission[];
  close(): void;
}

interface Source extends Item {
  /** @param as The path that it gets. What a folder holds comes under that. */
  read(as: string): Contents;
}

/**
 * Lists who handed in what, from a zip or a folder. Nothing is unpacked yet.
 * @param out The results' folder, which may lie in the download and is no student's.
 * @param participants The gradebook's rows, which settle whose a file is where its name does not.
 */
export async function openDownload(
  path: string,
  out: string,
  participants: readonly Participant[],
  tell: (message: string) => void,
): Promise<Download> {
  const isFolder = attempt(`read ${path}`, () => statSync(path)).isDirectory();
  const { sources, close } = isFolder
    ? { sources: sourcesInFolder(Buffer.from(path), out), close() {} }
    : await sourcesInZip(path);
  const origin = originOf(sources);
  const owned = new Map<string, (Source & Owned)[]>();
  const doubts: string[] = [];
  for (const source of sources.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    const owners = ownersOf(source, origin);
    const owner = amongParticipants(owners, participants) ?? owners[0];
    if (!owner) {
      tell(`${quoted(source.name)} is left out: it is not a student's folder or archive.`);
      continue;
    }
    const ids = listed(owners.map(({ student }) => student.id));
    if (owners.length > 1 && participants.length === 0) doubts.push(`${quoted(source.name)} may hold the ids ${ids}`);
    const identity = identityOf(owner.student);
    owned.set(identity, [...(owned.get(identity) ?? []), { ...source, ...owner }]);
  }
  if (doubts.length > 0) tell(`The name ${doubts[0]}. The first is taken in such names. To be sure, add --gradebook.`);
  if (owned.size === 0) {
    close();
    throw new UserError(
      `${path} holds no submissions. Give Moodle's or Canvas's download, or a folder with a folder or an archive for each student.`,
    );
  }
  const submissions = [...owned.values()].map((files): Submission => {
    files.sort((a, b) => (a.upload ?? 0) - (b.upload ?? 0));
    return {
      student: (files.find(({ student }) => student.late) ?? files[0]).student,
      items: files.map(({ name }) => name),
      uploads: [...new Set(files.flatMap(({ upload, path }) => (upload ? path : [])))],
      async *contents() {
        for (const file of files) yield* file.read(file.path);
      },
    };
  });
  return { origin, submissions, close };
}

/** Where no name fits, it is a group's. A small number in that may well be someone's id, but a file's number hardly is. */
function amongParticipants(owners: readonly Owned[], participants: readonly Participant[]): Owned | undefined {
  if (owners.length < 2) return undefined;
  const rowOf = ({ student }: Owned) => participants.find(({ id }) => id === student.id);
  const known = owners.filter(rowOf);
  const isNamed = (owner: Owned): boolean => mayBeSameName(owner.student.name, rowOf(owner)?.name ?? "");
  return known.find(isNamed) ?? known.at(-1);
}

const isShown = (name: string): boolean => !isLitter(name) && !name.startsWith(".");

function sourcesInFolder(folder: Buffer, out: string): Source[] {
  const names = attempt(`read ${folder}`, () => readdirSync(folder, "buffer"));
  const sources = names
    .filter((name) => isShown(`${name}`) && resolve(`${folder}`, `${name}`) !== resolve(out))
    .map((name) => {
      const path = pathIn(folder, name);
      return {
        path,
        name: `${name}`,
        isFolder: unlessUnreadable(() => statSync(path))?.isDirectory() ?? false,
        // A link at the top is staff's own.
        read: (as: string) => readTree(realpathSync.native(path, "buffer"), as),
      };
    });
  if (sources.length !== 1 || !sources[0].isFolder || originOf(sources) !== "folder") return sources;
  const inner = sourcesInFolder(sources[0].path, out);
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
  // A folder that was zipped by hand is the one entry at the top. But so is the folder of one late student.
  const inner = top.length === 1 && originOf(top) === "folder" ? sourcesAt(1) : [];
  const students = inner.filter((source) => ownersOf(source, "folder").length > 0);
  const isWrapped = originOf(inner) !== "folder" || students.length > Number(top[0]?.name !== parse(path).name);
  return { sources: isWrapped ? inner : top, close: () => zip.close() };
}
