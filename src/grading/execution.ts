import { chmodSync, copyFileSync, lstatSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { MAX_OUTPUT_BYTES } from "../core/limits.js";
import { counted, decodeText, grouped, visible } from "../core/text/text.js";
import { isFile, walk } from "../system/files.js";
import { withTemporaryFolder } from "../system/leftovers.js";
import { readStart } from "../system/read.js";
import { type Run, runToEnd } from "../system/run-to-end.js";
import type { Sandbox } from "../system/sandbox/mounts.js";
import { attempt, CannotStart, machineErrorOf } from "../system/user-error.js";
import type { CommandTemplate } from "./command.js";
import type { Execution, Fixture } from "./course.js";
import type { PluginHost } from "./plugins/host.js";
import type { CaseFault } from "./verdict.js";
import { faultOf, WHOLE_CASE } from "./verdict.js";

export interface ExecutionLimits {
  readonly seconds: number;
  /** In MiB. */
  readonly memory: number;
}

/** What is the same in all of one program's runs. */
export interface Program {
  readonly command: CommandTemplate;
  readonly host: PluginHost;
  readonly limits: ExecutionLimits;
  /** The folders of the shared libraries that it is linked to. */
  readonly libraryPath?: readonly string[];
  /** What it may see beside the folder of a run. Absent where it is not sandboxed. */
  readonly sandbox?: Sandbox;
}

const cannotStart = faultOf("cannot-start", WHOLE_CASE, "The program cannot be started.");
const outOfMemory = faultOf("out-of-memory", ["ending"], "The program passes the memory limit.");
const timedOut = faultOf("timed-out", ["ending"], "The program does not end in time.");
const crashed = faultOf("crashed", ["ending"], "The program crashes.");
const outOfDisk = faultOf("out-of-disk", ["ending"], "The program writes without end.");
const spoiltFolder = faultOf("folder-spoilt", WHOLE_CASE, "The program leaves a file that cannot be read.");

/** Enough for the whole report of a control run. */
const KEPT_OF_FILE = 4096;
const MOST_FILES = 1000;
/** In MiB. Without a limit, one program could fill the disk and so stop the grading of all. */
const CASE_DISK = 1024;

/** Runs the command in a fresh folder, which stands until `use` returns. */
export function withExecution<Value>(
  program: Program,
  fixture: Fixture,
  use: (execution: Execution) => Promise<Value>,
): Promise<Value> {
  const { command, host, limits, libraryPath = [] } = program;
  return withTemporaryFolder(async (folder) => {
    attempt(`prepare ${folder}`, () => writeFixture(folder, fixture, program));
    const given = (path?: string): string | undefined =>
      path && fixture.absolute ? join(folder, path) : path || undefined;
    const paths = { input: given(fixture.input), output: command.takesOutput ? given(fixture.output) : undefined };
    const words = command.fill({ ...fixture, ...paths, plugins: given(fixture.plugins) });
    const bare = {
      folder,
      ...paths,
      host,
      seconds: 0,
      words,
      stdout: "",
      stderr: "",
      created: new Map(),
      changed: new Map(),
    };
    const sandbox = program.sandbox && { ...program.sandbox, write: [folder] };
    // Otherwise a Python program that iterates over a set could get another mark each time.
    const env = { PYTHONHASHSEED: process.env.PYTHONHASHSEED || "1" };
    // A shell sets it, since in `env` it would make the sandbox's own tools load the student's libraries.
    const loader =
      libraryPath.length > 0 ? ["/bin/sh", "-c", 'LD_LIBRARY_PATH=$0 exec "$@"', libraryPath.join(":")] : [];
    const start = performance.now();
    const run = await runToEnd([...loader, ...words], { ...limits, disk: CASE_DISK, cwd: folder, env, sandbox }).catch(
      (error: unknown) => {
        if (error instanceof CannotStart) return error;
        throw error;
      },
    );
    if (run instanceof CannotStart) {
      return use({
        ...bare,
        abnormalEnd: cannotStart(`Cannot start ${visible(words[0])}: ${run.message}.`),
      });
    }
    const printed = { stdout: run.stdout.toString(), stderr: run.stderr.toString(), status: run.status ?? undefined };
    return use({
      ...bare,
      ...printed,
      seconds: Math.round(performance.now() - start) / 1000,
      abnormalEnd: abnormalEndOf(run, limits),
      ...fileChanges(folder, fixture),
    });
  });
}

function writeFixture(folder: string, fixture: Fixture, { command, host }: Program): void {
  const { files, input, output = "" } = fixture;
  const { home, links } = command;
  const folders = new Set([folder]);
  for (const [path, content] of Object.entries(files)) {
    const file = join(folder, path);
    folders.add(dirname(file));
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
  if (fixture.plugins !== undefined) {
    for (const path of [fixture.plugins, output].map((name) => join(folder, name))) {
      folders.add(path);
      mkdirSync(path, { recursive: true });
    }
    for (const path of host.plugins.paths) copyFileSync(path, join(folder, fixture.plugins, basename(path)));
  }
  const taken = [...Object.keys(files), input, output, fixture.plugins].map((path) => path?.split("/")[0]);
  for (const name of links.filter((entry) => !taken.includes(entry))) {
    const [source, target] = [join(home, name), join(folder, name)];
    // Windows lets every user link to a folder, but not to a file.
    if (process.platform === "win32" && isFile(source)) copyFileSync(source, target);
    else symlinkSync(source, target, "junction");
  }
  // An autograder runs as root, and should run a student's program as someone else, who must be able to write here.
  if (process.getuid?.() === 0) for (const path of folders) chmodSync(path, 0o777);
}

function abnormalEndOf(run: Run, { seconds, memory }: ExecutionLimits): CaseFault | undefined {
  if (run.outOfMemory) return outOfMemory(`It passed the memory limit of ${grouped(memory)} MiB.`);
  if (run.outOfDisk) return outOfDisk(`Its files passed the limit of ${grouped(CASE_DISK)} MiB.`);
  if (run.timedOut) return timedOut(`It was still running at the time limit of ${counted(seconds, "second")}.`);
  return run.signal ? crashed(`It was killed by ${run.signal}.`) : undefined;
}

/** What the program left in its folder. Only plain files count: a link could lead to a hidden map, and a pipe never ends. */
function fileChanges(folder: string, { files, plugins }: Fixture): Partial<Execution> {
  try {
    const found = [...walk(folder, undefined, 3)].flatMap(({ kind, name }) => (kind === "file" ? name : []));
    const fresh = found
      .filter((path) => !Object.hasOwn(files, path) && !(plugins !== undefined && path.endsWith(".so")))
      .slice(0, MOST_FILES);
    const intact = (path: string): boolean => {
      const content = Buffer.from(files[path]);
      const file = join(folder, path);
      return found.includes(path) && lstatSync(file).size === content.length && content.equals(readFileSync(file));
    };
    const startOf = (path: string): string =>
      found.includes(path) ? decodeText(readStart(join(folder, path), KEPT_OF_FILE)) : "";
    const withStarts = (paths: string[]): Map<string, string> => new Map(paths.map((path) => [path, startOf(path)]));
    const floods = fresh.reduce((sum, path) => sum + lstatSync(join(folder, path)).size, 0) > MAX_OUTPUT_BYTES;
    return {
      floods,
      created: withStarts(fresh),
      changed: withStarts(Object.keys(files).filter((path) => !intact(path))),
    };
  } catch (error) {
    const fault = machineErrorOf(`read ${folder}`, error);
    if (fault) throw fault;
    return { abnormalEnd: spoiltFolder("A file in its folder is locked against reading.") };
  }
}
