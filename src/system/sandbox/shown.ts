// What a sandbox shows a program.
import { readlinkSync } from "node:fs";
import { MAX_AGENT_BYTES, MAX_AGENT_FILES } from "../../core/limits.js";
import { type Entry, isFile, isWithin, realPathOf, stampOf, statOf, walk } from "../files.js";
import { Hash, hashOf, hashOfFile } from "../hash.js";
import { CannotStart } from "../user-error.js";
import { installationsFor, keptVariables } from "./bubblewrap.js";
import { type Sandbox, systemPaths } from "./mounts.js";

/** A file or a link in a program's own folders. */
export interface ShownFile {
  readonly path: string;
  /** The same in a copy of the folder: the place of its folder in `read`, and its path from there. */
  readonly name: string;
  readonly isLink: boolean;
}

/** The shown folder in which a path lies, be the path itself hidden or not. */
export function shownFolderOf({ read = [], write = [] }: Sandbox, path: string): string | undefined {
  const real = realPathOf(path);
  return [...read, ...write, ...systemPaths()].find((folder) => isWithin(real, realPathOf(folder)));
}

/** What lies in `read`, less what is hidden. Undefined where that is too much to read on every run. */
export function shownFiles({ read = [], hide = [] }: Sandbox): ShownFile[] | undefined {
  const hidden = new Set(hide.map(realPathOf));
  const files: ShownFile[] = [];
  let [entries, bytes] = [0, 0];
  for (const [place, root] of read.map(realPathOf).entries()) {
    const found = isFile(root) ? [{ path: root, name: "", kind: "file" }] : walk(root, ({ path }) => !hidden.has(path));
    for (const { path, name, kind } of found) {
      if (kind === "file") bytes += statOf(path)?.size ?? 0;
      if (++entries > MAX_AGENT_FILES || bytes > MAX_AGENT_BYTES) return undefined;
      if (kind === "file" || kind === "link") files.push({ path, name: `${place}/${name}`, isLink: kind === "link" });
    }
  }
  return files;
}

const contents = new Map<string, string>();

/** Of its content, and whether it may be run. A file that several programs share is read once. */
export function hashOfShownFile({ path, isLink }: Pick<ShownFile, "path" | "isLink">): string {
  if (isLink) return hashOf(readlinkSync(path));
  const key = `${stampOf(path)} ${path}`;
  const hash = contents.get(key) ?? `${hashOfFile(path)}${(statOf(path)?.mode ?? 0) & 0o100 ? "+x" : ""}`;
  contents.set(key, hash);
  return hash;
}

/**
 * Changes with anything that the sandbox shows a command: its own files, its variables, its interpreter's installation
 * and the system. Undefined where its own files are too many to read.
 */
export function hashOfShown(command: readonly string[], sandbox: Sandbox, cwd = "."): string | undefined {
  const files = shownFiles(sandbox)?.map((file) => [file.name, hashOfShownFile(file)]);
  if (!files) return undefined;
  const system = [...systemPaths().filter((path) => realPathOf(path) === path), "/usr/local"].map(stampOfInstalled);
  return hashOf([files, keptVariables(), system, stampsOfInstallations(command, sandbox, cwd)]);
}

function stampsOfInstallations(command: readonly string[], sandbox: Sandbox, cwd: string): unknown {
  try {
    return installationsFor(command, sandbox, cwd).map(({ program, paths }) => [program, paths.map(stampOfInstalled)]);
  } catch (error) {
    if (error instanceof CannotStart || (error as NodeJS.ErrnoException).syscall) return "cannot start";
    throw error;
  }
}

/** As deep as a package lies: `/usr/lib/python3/dist-packages`, or a venv's `lib/python3.12/site-packages/numpy`. */
const PACKAGE_DEPTH = 3;
const installed = new Map<string, string>();

/** Installed software is too large to read. Installing, upgrading or removing a package changes its folder's stamp. */
function stampOfInstalled(root: string): string {
  let stamp = installed.get(root);
  if (!stamp) {
    const hash = new Hash().add(stampOf(root));
    const isFolder = ({ kind, name }: Entry): boolean => kind === "folder" && !name.endsWith("__pycache__");
    for (const { path } of walk(root, isFolder, PACKAGE_DEPTH)) hash.add(stampOf(path));
    stamp = hash.digest();
    installed.set(root, stamp);
  }
  return stamp;
}
