// Follows one of a submission's recipes, and finds what it made.
import { spawnSync } from "node:child_process";
import {
  chmodSync,
  copyFileSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { isAbsolute, join } from "node:path";
import which from "which";
import { counted, grouped, quoted } from "../../core/text/text.js";
import { type Entry, isFile, unlessUnreadable, walk } from "../../system/files.js";
import { packagePath } from "../../system/installation.js";
import { checkMachine } from "../../system/machine.js";
import { type Run, runToEnd } from "../../system/run-to-end.js";
import { attempt, UserError } from "../../system/user-error.js";
import { checkTool } from "../command.js";
import { type Instructions, type Recipe, TOOLS } from "./languages.js";
import type { SubmissionProblem } from "./outcome.js";
import { clean, filesUnder, HANDED_IN, isCompiled, linkOtherSpellings, sourceText } from "./sources.js";
import { leadsInto } from "./unpack.js";

/** The files of `hosts/` that a build uses. */
const KIT = ["recipe-shell.sh", "compilers.cmake", "lenient.sh", "usual-headers.h"];
/** In MiB. */
const BUILD_MEMORY = 4096;
const BUILD_DISK = 2048;
/** In blocks of 512 bytes: 1 GiB. */
const LARGEST_FILE = 2 ** 21;
/** Builds are long and their limits wide, so they are measured less often than programs. */
const SAMPLE_MS = 250;
/** In bytes. The system refuses to start a command with a longer argument. */
const LONGEST_LINES = 128_000;
const KEPT_OF_LOG = 8192;
const MOST_REPLACED = 4;
const ERROR_LINE =
  /\berror:|^CMake Error|undefined reference|cannot find -l|: (command )?not found$|^make.*: No such file|\*\*\*/;
/** What `hosts/recipe-shell.sh` and `hosts/compilers.cmake` print. */
const REPLACED = /^fogwalk-replaced (.+) (c\+\+|cc)\n/gm;

export interface BuildOptions extends Instructions {
  /** In seconds. */
  readonly buildTimeout: number;
  readonly sandbox: boolean;
  /** What the sandbox must not show, even in a folder of the system's. */
  readonly hide: readonly string[];
}

interface Products {
  readonly programs: readonly string[];
  readonly libraries: readonly string[];
}

export interface Built extends Pick<Recipe, "command" | "home">, Products {
  readonly problems: readonly SubmissionProblem[];
  /** Set where the build failed, even if it made a program. The log starts at its first error. */
  readonly failure?: SubmissionProblem & { readonly log: string };
}

/** The files that a command names by absolute paths, such as a script of staff's. */
export const filesNamedIn = (words: readonly string[]): string[] =>
  words.flatMap((text) => [text, ...text.split(/[\s"'=;]+/)]).filter((word) => isAbsolute(word) && isFile(word));

/** The programs that a line for a shell starts by name or by an absolute path. */
export const toolsIn = (line: string): string[] =>
  line
    .replace(/"[^"]*"|'[^']*'/g, "''")
    .split(/[;&|\n]+/)
    .flatMap((command) => /^\s*(?:\w+=\S*\s+)*(\/\S+|[a-z][\w.+-]*)(?:\s|$)/i.exec(command)?.[1] ?? []);

/** Throws a `UserError` where staff name a tool that the machine lacks, which must cost no student a mark. */
export function checkTools({ build = "", command }: Pick<Instructions, "build" | "command">): void {
  // Only a shell knows its own words, such as `cd` and `for`.
  const isShells = (word: string): boolean => spawnSync("/bin/sh", ["-c", 'command -v "$0"', word]).status === 0;
  for (const tool of toolsIn(build)) if (!isShells(tool)) checkTool([tool]);
  if (command) checkTool(command);
}

/** A submission that has been unpacked and cleaned. */
export interface Site {
  /** The one folder in which a build may write. It holds `root`. */
  readonly workspace: string;
  readonly root: string;
  readonly files: readonly string[];
  /** Removes all that builds have made. */
  restore(): void;
}

export function siteOf(workspace: string, root: string): Site {
  const idOf = ({ kind, name }: Entry): string => `${kind} ${name}`;
  const files = clean(root);
  const handedIn = new Set([...walk(root)].map(idOf));
  const restore = (): void =>
    attempt(`write in ${root}`, () => {
      for (const { path } of [...walk(root)].filter((entry) => !handedIn.has(idOf(entry))))
        unlessUnreadable(() => rmSync(path, { recursive: true, force: true }));
      unlessUnreadable(() => clean(root));
    });
  return { workspace, root, files, restore };
}

export async function build(recipe: Recipe, site: Site, options: BuildOptions): Promise<Built> {
  const { workspace, root, files, restore } = site;
  const { home, lines, tools } = recipe;
  const problems: SubmissionProblem[] = [];
  const stopped = (problem: SubmissionProblem): Built => ({ home, programs: [], libraries: [], problems: [problem] });
  if (lines.length === 0 && !recipe.command)
    return stopped({
      status: "no-build",
      message: "The submission has no CMakeLists.txt, no makefile and no program's source.",
    });
  for (const tool of lines.length > 0 ? (["bash", ...tools] as const) : tools) {
    if (!which.sync(tool, { nothrow: true }))
      throw new UserError(
        `A submission needs ${tool}, which is not on the PATH. Install it: apt install ${TOOLS[tool]}.`,
      );
  }
  const isIntact = (): boolean =>
    unlessUnreadable(() => readdirSync(join(root, home))) !== undefined &&
    leadsInto(workspace, root) &&
    leadsInto(root, join(root, home));
  const spoilt = {
    status: "unsafe",
    message: "The build removed or locked its own folder, or put a link in its place.",
  } as const;

  restore();
  let { failure, replaced } = await run(recipe, workspace, root, options);
  if (!isIntact()) return stopped(spoilt);
  let products = productsIn(root);
  if (failure?.status === "build-failed") {
    const strict = { failure, made: products.programs.length + products.libraries.length };
    // From the start, since a recipe that has half run may now count as done, or trip over its own `mkdir`.
    restore();
    const headers = unlessUnreadable(() => linkOtherSpellings(root, files)) ?? [];
    ({ failure } = await run(recipe, workspace, root, options, headers));
    if (!isIntact()) return stopped(spoilt);
    products = productsIn(root);
    const message = `${strict.failure.message} ${tools.includes("javac") ? LENIENT_JAVA : LENIENT}`;
    if (!failure || products.programs.length + products.libraries.length > strict.made)
      problems.push({ status: "lenient", message });
    // What then fails only follows from the download that was left out.
    else if (strict.failure.cause?.startsWith(DOWNLOAD)) failure = strict.failure;
  }
  problems.push(...replaced);
  // Staff's own command may well do without the build.
  const starts = failure?.status !== "build-timeout" && (!failure || options.command);
  return { ...products, home, problems, failure, command: starts ? recipe.command : undefined };
}

const LENIENT =
  "It was built again leniently: warnings are not errors, the usual standard headers are included, and file names match in any letter case.";
const LENIENT_JAVA =
  "It was built again leniently: only what the main class needs, with any bytes allowed in comments.";

/** @param lenient For a lenient build: the standard headers that are spelt with capitals. */
async function run(
  { lines }: Recipe,
  workspace: string,
  root: string,
  { build: own = "", buildTimeout, sandbox, hide }: BuildOptions,
  lenient?: readonly string[],
): Promise<Pick<Built, "failure"> & { replaced: SubmissionProblem[] }> {
  if (lines.length === 0) return { replaced: [] };
  // A new folder each time, since an earlier build could write in the last.
  const kit = attempt(`write in ${workspace}`, () => mkdtempSync(join(workspace, "kit-")));
  attempt(`write in ${kit}`, () => {
    for (const name of KIT) copyFileSync(packagePath("hosts", name), join(kit, name));
    for (const name of [".", ...KIT]) chmodSync(join(kit, name), 0o755);
    for (const name of ["tmp", "include"]) mkdirSync(join(kit, name));
    for (const name of lenient ?? []) writeFileSync(join(kit, "include", name), `#include <${name.toLowerCase()}>\n`);
  });
  // One process runs all the lines, so that they share the time limit.
  const script = [
    `ulimit -f ${LARGEST_FILE}`,
    // Root's sandbox runs as another user, who could not `chmod` the files without owning them.
    '[ -O "$1" ] || { mv "$1" "$1.old" && cp -pPR "$1.old" "$1" && rm -r "$1.old"; } || exit',
    "shift",
    ...lines.map((_, index) => `(cd "$\{${2 * index + 1}}" && sh -c "$\{${2 * index + 2}}") || failed=$?`),
    'exit "$((failed))"',
  ].join("\n");
  const words = lines.flatMap(({ folder, line }) => [join(root, folder), line]);
  if (Buffer.byteLength(words.join()) > LONGEST_LINES)
    return {
      replaced: [],
      failure: { status: "too-large", log: "", message: "It has too many sources for one command." },
    };
  const programs = [...Object.keys(TOOLS), ...toolsIn(own)];
  const ended = await runToEnd(["/bin/sh", "-c", script, "sh", root, ...words], {
    cwd: workspace,
    seconds: buildTimeout,
    memory: BUILD_MEMORY,
    disk: BUILD_DISK,
    sampleMs: SAMPLE_MS,
    env: {
      MAKEFLAGS: `SHELL=${join(kit, "recipe-shell.sh")}`,
      CMAKE_TOOLCHAIN_FILE: join(kit, "compilers.cmake"),
      FOGWALK_LENIENT: lenient ? join(kit, "lenient.sh") : "",
      // With $ORIGIN, a plug-in finds the libraries beside it after it has been copied for the match.
      LD_RUN_PATH: "$ORIGIN",
      LC_ALL: "C.UTF-8",
      TMPDIR: join(kit, "tmp"),
    },
    sandbox: sandbox ? { write: [workspace], read: filesNamedIn([own]), hide, programs } : undefined,
  });
  const errors = ended.stderr.toString();
  const messages = [...errors.matchAll(REPLACED)].map(
    ([, name, ours]) =>
      `The compiler ${quoted(name)} is not on this machine, so it was replaced by the machine's ${ours}.`,
  );
  const replaced = [...new Set(messages)]
    .slice(0, MOST_REPLACED)
    .map((message) => ({ status: "graded", message }) as const);
  if (ended.status === 0) return { replaced };
  if (!ended.outOfDisk) checkMachine();
  const log = (errors.replace(REPLACED, "") || ended.stdout.toString()).replaceAll(root, ".").replaceAll(`${kit}/`, "");
  return { replaced, failure: failureOf(ended, log, buildTimeout) };
}

function failureOf({ timedOut, outOfMemory, outOfDisk }: Run, whole: string, seconds: number): Built["failure"] {
  // From just before the first error, so that pages of warnings do not hide it.
  const lines = whole.split("\n");
  const first = lines.findIndex((line) => ERROR_LINE.test(line));
  const log = lines
    .slice(Math.max(0, first - 2))
    .join("\n")
    .slice(0, KEPT_OF_LOG);
  if (timedOut)
    return {
      status: "build-timeout",
      log,
      message: `The build was still running at the time limit of ${counted(seconds, "second")}.`,
    };
  if (outOfMemory)
    return { status: "too-large", log, message: `The build passed the memory limit of ${grouped(BUILD_MEMORY)} MiB.` };
  if (outOfDisk)
    return { status: "too-large", log, message: `The build's files passed the limit of ${grouped(BUILD_DISK)} MiB.` };
  if (first < 0) return { status: "build-failed", log, message: "The build failed." };
  // CMake gives only the place on its first line, and the error in those that it indents below.
  const error =
    /^CMake Error.*(\n+ +\S.*)*/.exec(lines.slice(first, first + 12).join("\n"))?.[0].replace(/\s+/g, " ") ??
    lines[first];
  const cause = causeOf(error);
  return {
    status: "build-failed",
    log,
    cause,
    message: `${cause ? `${cause} It` : "The build"} failed: ${quoted(error, 200)}.`,
  };
}

const DOWNLOAD = "The build tries to download";
/** A header's folder, a library, a CMake package, a Java package or a tool. */
const MISSING = [
  /fatal error: '?(\w+)\/\S+?'?:? (?:No such file|file not found)/,
  /fatal error: '?([\w.-]+?)'?:? (?:No such file|file not found)/,
  /cannot find -l([a-z\d]+)/i,
  /Could NOT find (\w+)|configuration file provided by "(\w+)"/,
  /package (\w+(?:\.\w+)?)\S* does not exist/,
  /([\w.+-]+): (?:command )?not found|^make\S*: ([\w.+-]+): No such file/,
];

/** The same sentence for all builds that lack one thing, however they found out. */
function causeOf(error: string): string | undefined {
  if (/^CMake.*(-subbuild|download|FetchContent|ExternalProject)/i.test(error))
    return `${DOWNLOAD} ${/([\w.]+)-subbuild/.exec(error)?.[1] ?? "a library"}, and has no network.`;
  if (/CMake \S+ or higher is required/.test(error)) return "The build needs a later CMake.";
  const [missing] = MISSING.flatMap((pattern) => pattern.exec(error)?.slice(1).find(Boolean) ?? []);
  return missing && `The build cannot find ${missing.includes(".") ? missing : missing.toLowerCase()}.`;
}

/** What a build made, the shallowest first, less CMake's trials of the compiler and the libraries that it fetches. */
function productsIn(root: string): Products {
  const programs: string[] = [];
  const libraries: string[] = [];
  for (const file of filesUnder(root).filter((path) => !/(^|\/)(CMakeFiles|_deps)\//.test(path))) {
    const stats = unlessUnreadable(() => lstatSync(join(root, file)));
    const start = stats && stats.mtimeMs > HANDED_IN * 1000 && sourceText(root, file, 8);
    if (!start) continue;
    if (/\.so(\.\d+)*$/.test(file)) libraries.push(file);
    // An archive made on Windows marks every file as one that may be run, and copies keep the mark.
    else if (stats.mode & 0o100 && (start.startsWith("#!") || isCompiled(start))) programs.push(file);
  }
  return { programs, libraries };
}
