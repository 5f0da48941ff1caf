import { chmodSync, copyFileSync, lstatSync, mkdirSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import which from "which";
import { counted, grouped, listed, quoted } from "../../core/text/text.js";
import { unlessUnreadable } from "../../system/files.js";
import { packagePath } from "../../system/installation.js";
import { checkMachine } from "../../system/machine.js";
import { type Run, runToEnd } from "../../system/run-to-end.js";
import { attempt, MachineError } from "../../system/user-error.js";
import { CMAKE_LISTS, isMakefile } from "./build-files.js";
import { replacementsIn } from "./missing-compiler.js";
import type { SubmissionProblem } from "./status.js";

/** In MiB. */
const BUILD_MEMORY = 4096;
const BUILD_DISK = 2048;
/** Builds are long and their limits wide, so they are measured less often than programs. */
const SAMPLE_MS = 250;
const ERROR_LINE = /\berror:|^CMake Error|undefined reference|: (command )?not found$|^make.*: No such file|\*\*\*/;
/** In blocks of 512 bytes: 1 GiB. */
const LARGEST_FILE = 2 ** 21;
/** The Debian package of each tool that builds need. */
export const TOOLS = { bash: "bash", make: "make", cmake: "cmake", "c++": "g++" } as const;

export interface BuildOptions {
  /** A line for a shell, in the place of CMake or make. */
  readonly build?: string;
  /** In seconds. */
  readonly buildTimeout: number;
  readonly sandbox: boolean;
}

export interface Recipe {
  /** From the submission's top. */
  readonly folder: string;
  /** A line for a shell. */
  readonly line: string;
  readonly tools: readonly (keyof typeof TOOLS)[];
}

export interface BuildResult {
  readonly notes: readonly SubmissionProblem[];
  readonly failure?: { readonly timedOut: boolean; readonly reason: string; readonly log: string };
}

/** A step for each folder that has one of these build files. */
export function stepsFor(root: string, buildFiles: readonly string[]): { steps: Recipe[]; notes: SubmissionProblem[] } {
  const notes: SubmissionProblem[] = [];
  const steps = [...new Set(buildFiles.map(dirname))].map((folder): Recipe => {
    const names = buildFiles.filter((file) => dirname(file) === folder).map((file) => basename(file));
    const makefile = names.find(isMakefile);
    const chosen = names.includes(CMAKE_LISTS) ? CMAKE_LISTS : makefile;
    if (names.length > 1) {
      const text = `There are ${listed(names.map((name) => quoted(name)))}. The build used ${chosen}.`;
      notes.push({ status: "guessed", text });
    }
    // With -k, a broken test does not cost the program.
    if (chosen !== CMAKE_LISTS) return { folder, line: `make -k -f ${makefile}`, tools: ["make", "c++"] };
    const taken = lstatSync(join(root, folder, "build"), { throwIfNoEntry: false })?.isDirectory() === false;
    const build = taken ? "cmake-build" : "build";
    const line = `cmake -S . -B ${build} -G 'Unix Makefiles' '-DCMAKE_BUILD_RPATH=$ORIGIN' && make -k -C ${build}`;
    // CMake has its compiler replaced by compilers.cmake, so its many recipes are spared the shell that does so.
    return { folder, line: `unset MAKEFLAGS; ${line}`, tools: ["cmake", "make", "c++"] };
  });
  return { steps, notes };
}

/** The files that a command names by absolute paths, such as a script of staff's. */
export const filesNamedIn = (words: readonly string[]): string[] =>
  words
    .flatMap((text) => [text, ...text.split(/[\s"'=;]+/)])
    .filter((word) => isAbsolute(word) && unlessUnreadable(() => statSync(word))?.isFile());

/**
 * @param workspace The one folder in which a build may write. It holds `root`.
 * @param hide What the sandbox must not show, even in a folder of the system's.
 */
export async function build(
  workspace: string,
  root: string,
  steps: readonly Recipe[],
  { build: own = "", buildTimeout, sandbox }: BuildOptions,
  hide: readonly string[],
): Promise<BuildResult> {
  if (steps.length === 0) return { notes: [] };
  for (const tool of new Set(["bash", ...steps.flatMap(({ tools }) => tools)] as const)) requireTool(tool);
  const [shell, toolchain, temporary] = ["recipe-shell", "compilers.cmake", "tmp"].map((name) => join(workspace, name));
  attempt(`write in ${workspace}`, () => {
    copyFileSync(packagePath("hosts", "recipe-shell.sh"), shell);
    copyFileSync(packagePath("hosts", "compilers.cmake"), toolchain);
    chmodSync(shell, 0o755);
    mkdirSync(temporary);
  });
  const programs = [...Object.keys(TOOLS), ...own.split(/\s+/, 1).filter((word) => /^\w[^/]*$/.test(word))];
  // One process runs all the steps, so that they share the time limit.
  const script = [
    `ulimit -f ${LARGEST_FILE}`,
    // Root's sandbox runs as another user, who could not `chmod` the files without owning them.
    '[ -O "$1" ] || { mv "$1" "$1.old" && cp -pPR "$1.old" "$1" && rm -r "$1.old"; } || exit',
    "shift",
    ...steps.map((_, index) => `(cd "$\{${2 * index + 1}}" && sh -c "$\{${2 * index + 2}}") || failed=$?`),
    'exit "$((failed))"',
  ].join("\n");
  const words = steps.flatMap(({ folder, line }) => [join(root, folder), line]);
  const run = await runToEnd(["/bin/sh", "-c", script, "sh", root, ...words], {
    cwd: workspace,
    seconds: buildTimeout,
    memory: BUILD_MEMORY,
    disk: BUILD_DISK,
    sampleMs: SAMPLE_MS,
    env: {
      MAKEFLAGS: `SHELL=${shell}`,
      CMAKE_TOOLCHAIN_FILE: toolchain,
      // With $ORIGIN, a plug-in finds the libraries beside it after it has been copied for the match.
      LD_RUN_PATH: "$ORIGIN",
      LC_ALL: "C",
      TMPDIR: temporary,
    },
    sandbox: sandbox ? { write: [workspace], read: filesNamedIn([own]), hide, programs } : undefined,
  });
  const { notes, log } = replacementsIn(run.stderr.toString());
  if (run.status === 0) return { notes };
  if (!run.outOfDisk) checkMachine();
  // From just before the first error, so that pages of warnings do not hide it.
  const lines = (log || run.stdout.toString()).replaceAll(root, ".").split("\n");
  const first = lines.findIndex((line) => ERROR_LINE.test(line));
  const reason = whyFailed(run, buildTimeout, first < 0 ? undefined : errorAt(lines, first));
  return { notes, failure: { timedOut: run.timedOut, reason, log: lines.slice(Math.max(0, first - 2)).join("\n") } };
}

/** A missing tool is the machine's fault, so it must not become a student's mark. */
function requireTool(tool: keyof typeof TOOLS): void {
  if (which.sync(tool, { nothrow: true })) return;
  throw new MachineError(`A build needs ${tool}, which is not on the PATH.`, `Install it: apt install ${TOOLS[tool]}.`);
}

/** CMake gives only the place on its first line, and the error in those that it indents below. */
function errorAt(lines: readonly string[], first: number): string {
  const text = lines.slice(first, first + 12).join("\n");
  return /^CMake Error.*(\n+ +\S.*)*/.exec(text)?.[0].replace(/\s+/g, " ") ?? lines[first];
}

function whyFailed({ timedOut, outOfMemory, outOfDisk }: Run, seconds: number, firstError?: string): string {
  if (timedOut) return `The build was still running at the time limit of ${counted(seconds, "second")}.`;
  if (outOfMemory) return `The build passed the memory limit of ${grouped(BUILD_MEMORY)} MiB.`;
  if (outOfDisk) return `The build's files passed the limit of ${grouped(BUILD_DISK)} MiB.`;
  return firstError === undefined ? "The build failed." : `The build failed: ${quoted(firstError, 160)}.`;
}
