import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, normalize, sep } from "node:path";
import { quoted } from "../../core/text/text.js";
import { unlessUnreadable } from "../../system/files.js";
import { makeFolder } from "../../system/make-folder.js";
import { withTemporaryFolder } from "../../system/temporary-folder.js";
import { attempt } from "../../system/user-error.js";
import type { ExecutionLimits } from "../execution.js";
import { gradeProgram } from "../grade.js";
import { algorithmsAmong, findPlugins } from "../plugins/files.js";
import type { Grade } from "../result.js";
import type { Suite } from "../suite.js";
import { type BuildOptions, type BuildResult, build, type Recipe, stepsFor } from "./build.js";
import { clean, outermostBuildFiles, topBuildFiles } from "./build-files.js";
import type { Submission } from "./download.js";
import {
  chooseProgram,
  describePrograms,
  endsIn,
  isUsualName,
  libraryPathOf,
  type Products,
  productsIn,
} from "./products.js";
import { Rejection, type SubmissionProblem } from "./status.js";
import { leadsInto } from "./tree.js";
import { unpack } from "./unpack.js";

/** All that a submission's result depends on, beside its files and the suite. */
export interface Settings extends BuildOptions, ExecutionLimits {
  /** The name of the program among those that a build makes. */
  readonly program?: string;
  /** What to run in the place of a program that the build made. Empty where there is none. */
  readonly command: readonly string[];
  /** Only the plug-ins that a build puts in a folder of this name count. */
  readonly pluginFolder?: string;
}

export interface Outcome {
  readonly notes: readonly SubmissionProblem[];
  /** From its first error on, where the build failed. */
  readonly buildLog?: string;
  readonly grade?: Grade;
  /** The names of its plug-ins, which are kept for the match. */
  readonly plugins: readonly string[];
}

export interface Placement {
  /** Where to keep the libraries that the build makes. */
  readonly libraries: string;
  /** How many cases may run at once. */
  readonly jobs: number;
  /** What the sandbox must hide, wherever it lies. */
  readonly conceal: readonly string[];
}

const MOST_PLUGINS = 16;
const KEPT_OF_LOG = 8192;

/** Unpacks, builds and grades. Whatever the submission does is in the outcome: what is thrown is an error of the run. */
export function gradeSubmission(
  submission: Submission,
  suite: Suite,
  settings: Settings,
  { libraries, jobs, conceal }: Placement,
): Promise<Outcome> {
  return withTemporaryFolder(async (workspace) => {
    const root = join(workspace, "submission");
    const notes = [...submission.notes];
    let rest: Omit<Outcome, "notes"> = { plugins: [] };
    try {
      makeFolder(root);
      notes.push(...(await unpack(submission.contents(), root)));
      const { home, steps, notes: choices } = planBuild(root, clean(root), settings, suite);
      const { failure, ...built } = await build(workspace, root, steps, settings, conceal);
      notes.push(...choices, ...built.notes);
      const isReadable = unlessUnreadable(() => readdirSync(join(root, home))) !== undefined;
      if (!isReadable || !leadsInto(workspace, root) || !leadsInto(root, join(root, home))) {
        throw new Rejection("unsafe", "The build removed or locked its own folder, or put a link in its place.");
      }
      const products = productsIn(root);
      const own = products.libraries
        .filter((path) => settings.pluginFolder === undefined || endsIn(dirname(path), settings.pluginFolder))
        .map((path) => join(root, path));
      rest = { buildLog: failure?.log.slice(0, KEPT_OF_LOG), plugins: keepLibraries(own, root, products, libraries) };

      const { words, notes: guesses } = commandFor(root, products, failure, settings);
      notes.push(...guesses);
      const { seconds, memory, sandbox, command } = settings;
      const folder = command.length > 0 ? join(root, home) : root;
      const libraryPath = command.length > 0 ? [] : libraryPathOf([words[0], ...own], root, products);
      const options = { libraryPath, seconds, memory, sandbox, conceal, folder, jobs, partial: true, plugins: own };
      const grade = await gradeProgram(suite, words, options);
      if (grade.cannotStart) notes.push({ status: "cannot-start", text: grade.cannotStart });
      rest = { ...rest, grade };
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      notes.push({ status: error.status, text: error.message });
    }
    // The temporary folder means nothing to a student, and would make each run's feedback differ.
    return JSON.parse(JSON.stringify({ notes, ...rest }), (_, value) =>
      typeof value === "string" ? value.replaceAll(root, ".") : value,
    );
  });
}

/** `home` is where staff's commands run: by the file that they name, or by the build's, or inside the wrapping folders. */
function planBuild(
  root: string,
  files: readonly string[],
  { build: line, command }: Settings,
  { options }: Suite,
): { home: string; steps: Recipe[]; notes: SubmissionProblem[] } {
  if (files.length === 0) throw new Rejection("no-build", "The submission holds no source file.");
  const buildFiles = topBuildFiles(files);
  const words = [...(line?.split(/\s+/) ?? []), ...command].filter((word) => /^[^/-]/.test(word)).map(normalize);
  const [named] = files.flatMap((file) =>
    words.filter((word) => endsIn(file, word)).map((word) => file.slice(0, -word.length)),
  );
  const home = named ?? commonFolder(buildFiles.length > 0 ? buildFiles : files);
  if (line !== undefined) return { home, steps: [{ folder: home, line, tools: [] }], notes: [] };
  // The simulator and each plug-in often have a build of their own, with none above them.
  const chosen = options.pluginProgram ? outermostBuildFiles(files) : buildFiles;
  if (chosen.length > 0 || command.length > 0) return { home, ...stepsFor(root, chosen) };
  throw new Rejection("no-build", "The submission has no CMakeLists.txt and no makefile.");
}

function commonFolder(files: readonly string[]): string {
  let folder = dirname(files[0]);
  while (folder !== "." && !files.every((file) => file.startsWith(folder + sep))) folder = dirname(folder);
  return folder;
}

/** Throws a `Rejection` where there is nothing to run. */
function commandFor(
  root: string,
  products: Products,
  failure: BuildResult["failure"],
  { command, program: name }: Settings,
): { words: readonly string[]; notes: SubmissionProblem[] } {
  if (failure?.timedOut) throw new Rejection("build-timeout", failure.reason);
  if (command.length > 0 && !failure) return { words: command, notes: [] };
  const { program, notes } =
    command.length > 0 ? { program: undefined, notes: [] } : chooseProgram(root, products, name);
  // What a failed build did make may be a mere tool or test, so it must be known by its name.
  if (failure && (program === undefined || !(name || isUsualName(program)))) {
    throw new Rejection("build-failed", failure.reason);
  }
  if (program === undefined) {
    const others = products.programs.length > 0 ? `, but ${describePrograms(products.programs)}` : "";
    throw new Rejection("no-program", `The build made no program${name ? ` called ${quoted(name)}` : ""}${others}.`);
  }
  const partly: SubmissionProblem = {
    status: "partly-built",
    text: `${failure?.reason} It made ${quoted(program)} all the same.`,
  };
  return { words: [join(root, program)], notes: failure ? [...notes, partly] : notes };
}

/** Copies all that the build made, since a plug-in may need any. Returns the names of the algorithms among `own`. */
function keepLibraries(own: readonly string[], root: string, products: Products, folder: string): string[] {
  const plugins = algorithmsAmong(findPlugins(own).paths).slice(0, MOST_PLUGINS);
  if (plugins.length === 0) return [];
  makeFolder(folder);
  attempt(`write in ${folder}`, () => {
    for (const path of new Set([...products.libraries.map((file) => join(root, file)), ...own]))
      writeFileSync(join(folder, basename(path)), readFileSync(path));
  });
  return plugins.map((path) => basename(path));
}
