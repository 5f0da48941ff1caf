// Finds where a program is installed, so that the sandbox can show that and nothing around it.
import { execFileSync } from "node:child_process";
import { accessSync, constants, existsSync, lstatSync, readdirSync, readlinkSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import which from "which";
import { isWithin, realPathOf } from "../files.js";
import { readStart } from "../read.js";
import { CannotStart, machineErrorOf } from "../user-error.js";
import { systemPaths } from "./mounts.js";

/** The parts of a prefix, such as a conda environment, that its programs need. A project may lie beside them. */
const PARTS = /^(bin|lib|lib64|libexec|include|share|conf|release|ssl|pyvenv\.cfg|.*-linux-gnu)$/;
/** A prefix with one of these is a venv, a conda environment, a JDK, or an installation of Node or Python. */
const SIGNS = ["pyvenv.cfg", "conda-meta", "lib/jvm.cfg", "include/node", "bin/pydoc3"];
const MOST_LINKS = 40;

export interface Installation {
  /** The file to run. */
  readonly program: string;
  /** What must be readable. */
  readonly paths: readonly string[];
  /** What must be on the PATH. */
  readonly binFolders: readonly string[];
}

const searchPath = (): string[] => (process.env.PATH ?? "").split(delimiter).filter((folder) => folder.startsWith("/"));
const startOf = (path: string): string =>
  statSync(path).isFile() ? Buffer.from(readStart(path, 1024)).toString() : "";

/**
 * Follows a program through shims, links and `#!` lines. Throws as starting it would.
 * @param own The folders of the program's author, whose files may lead anywhere: only a known installation is shown for them.
 */
export function installationOf(name: string, cwd: string, own: readonly string[]): Installation {
  const paths = new Set<string>();
  const binFolders = new Set<string>();
  const seen = new Set<string>();

  function follow(file: string, trusted: boolean): void {
    if (seen.has(file) || seen.size > MOST_LINKS) return;
    seen.add(file);
    const folder = realPathOf(dirname(file));
    const isOwn = own.some((root) => isWithin(folder, root));
    const prefix = basename(folder) === "bin" ? dirname(folder) : undefined;
    const known =
      searchPath().includes(dirname(file)) || SIGNS.some((sign) => prefix && existsSync(join(prefix, sign)));
    if (!isOwn && !trusted && !known) return;
    if (!isOwn && !systemPaths().some((root) => isWithin(folder, root)))
      for (const path of [file, ...partsOf(prefix && dirname(dirname(file)))]) paths.add(path);
    if (known) binFolders.add(dirname(file));
    for (const next of leadsOf(file, prefix, cwd)) follow(next, !isOwn);
  }

  const program = locate(name, cwd);
  follow(program, true);
  return { program, paths: [...paths], binFolders: [...binFolders] };
}

/** Where a link leads, a venv's base, and a script's interpreter. */
function leadsOf(file: string, prefix: string | undefined, cwd: string): string[] {
  const settings = prefix && join(prefix, "pyvenv.cfg");
  const home = settings && existsSync(settings) && /^home\s*=\s*(.+)/m.exec(startOf(settings))?.[1];
  const base = home ? [join(home.trim(), "python3")].filter((path) => existsSync(path)) : [];
  if (lstatSync(file).isSymbolicLink()) return [resolve(realPathOf(dirname(file)), readlinkSync(file)), ...base];
  const [interpreter, ...args] = /^#![ \t]*([^\n]+)/.exec(startOf(file))?.[1].split(/[ \t]+/) ?? [];
  if (!interpreter) return base;
  const named = basename(interpreter) === "env" ? args.find((word) => /^\w[\w.+-]*$/.test(word)) : undefined;
  return [
    locate(resolve(cwd, interpreter), cwd),
    ...(named && which.sync(named, { nothrow: true }) ? [locate(named, cwd)] : []),
  ];
}

/** The home folder and ~/.local have a `bin` too, but the rest of them is the user's. */
function partsOf(prefix: string | undefined): string[] {
  if (!prefix || isWithin(homedir(), prefix) || prefix === join(homedir(), ".local")) return [];
  return readdirSync(prefix).flatMap((part) => (PARTS.test(part) ? join(prefix, part) : []));
}

function locate(name: string, cwd: string): string {
  const file = name.includes("/")
    ? resolve(cwd, name)
    : which.sync(name, { nothrow: true, path: searchPath().join(delimiter) });
  if (!file) throw new CannotStart("no such file or directory");
  accessSync(file, constants.X_OK);
  if (!statSync(file).isFile()) throw new CannotStart("permission denied");
  return basename(dirname(file)) === "shims" && searchPath().includes(dirname(file)) ? behindShim(file) : file;
}

const shims = new Map<string, string>();

/** pyenv and its kin choose a version by the user's files and variables, so they are asked outside the sandbox. */
function behindShim(shim: string): string {
  const [, manager] = /^exec "?([^"\n]+?)"? exec /m.exec(startOf(shim)) ?? [];
  if (!manager) return shim;
  try {
    const target =
      shims.get(shim) ??
      execFileSync(manager, ["which", basename(shim)], { stdio: "pipe" })
        .toString()
        .trim();
    shims.set(shim, target);
    return target;
  } catch (error) {
    throw machineErrorOf(`start ${manager}`, error) ?? new CannotStart(`${basename(manager)} has no version of it`);
  }
}
