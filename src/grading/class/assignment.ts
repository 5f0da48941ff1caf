// What a class was asked to write, and how one built submission of it is graded.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { DEFAULT_LIMITS, type Limits } from "../../arena/agents/limits.js";
import type { Rules } from "../../core/contract/rules.js";
import type { World } from "../../core/contract/world.js";
import { statOf, unlessUnreadable } from "../../system/files.js";
import { Hash } from "../../system/hash.js";
import { makeFolder } from "../../system/make-folder.js";
import { attempt } from "../../system/user-error.js";
import type { ExecutionLimits } from "../execution.js";
import { gradeProgram } from "../grade.js";
import { algorithmsAmong, findPlugins, linksTo } from "../plugins/files.js";
import type { Grade } from "../result.js";
import { Suite } from "../suite.js";
import type { Built } from "./build.js";
import type { Instructions } from "./languages.js";
import { KEPT, type MatchEntry, type SubmissionProblem } from "./outcome.js";
import { endsIn, withoutTests } from "./sources.js";
import { MAX_SUBMISSION_BYTES } from "./unpack.js";

const MOST_PLUGINS = 16;

/** Where one submission is graded. */
export interface Place {
  /** The folder in which it was built. */
  readonly root: string;
  /** Where to keep what it enters in the match. */
  readonly kept: string;
  readonly sandbox: boolean;
  /** What the sandbox must hide, wherever it lies. */
  readonly hide: readonly string[];
  /** How many cases may run at once. */
  readonly jobs: number;
}

export interface Assignment {
  readonly kind: Instructions["kind"];
  readonly world: World;
  readonly groups: readonly string[];
  readonly outOf: number;
  /** Changes with the cases, their points and their limits. */
  readonly hash: string;
  /** What no student's code may see. */
  readonly hiddenPaths: readonly string[];
  grade(built: Built, place: Place): Promise<{ grade?: Grade; problem?: SubmissionProblem; entries: MatchEntry[] }>;
  /** How the class's match is played. */
  match(): { maps: { name: string; text: string; hidden: boolean }[]; rules?: Rules; limits: Limits };
}

export const totalOf = (cases: readonly { outOf: number }[]): number =>
  Number(cases.reduce((sum, { outOf }) => sum + outOf, 0).toFixed(4));

/** Holds what is kept for the match to the limit of a submission. */
export function tooLarge(files: readonly string[]): SubmissionProblem | undefined {
  if (files.reduce((sum, path) => sum + (statOf(path)?.size ?? 0), 0) <= MAX_SUBMISSION_BYTES) return undefined;
  return { status: "too-large", message: `The build made more than ${MAX_SUBMISSION_BYTES / 2 ** 20} MiB.` };
}

/** @param pluginFolder Only the plug-ins that a build puts in a folder of this name count. */
export function programAssignment(suite: Suite, limits: ExecutionLimits, pluginFolder?: string): Assignment {
  const { world, options, cases, groups, hiddenPaths } = suite;
  const { format, report, rules, pluginProgram } = options;
  const hash = new Hash().add([world.name, format, report, rules, pluginProgram, limits, pluginFolder]);
  for (const { id, outOf, hidden, test } of cases) {
    const files = Object.entries(test.files);
    hash.add([id, outOf, hidden, files.map(([name, { length }]) => [name, length])]);
    for (const [, content] of files) hash.add(content);
  }
  return {
    kind: pluginProgram ? "plug-in programs" : "programs",
    world,
    groups,
    outOf: totalOf(cases),
    hash: hash.digest(),
    hiddenPaths,
    async grade({ command, home, libraries: made }, { root, kept, sandbox, hide, jobs }) {
      const libraries = made.map((file) => join(root, file));
      const problem = tooLarge(libraries);
      if (problem) return { entries: [], problem };
      const wanted = pluginFolder ? made.filter((file) => endsIn(dirname(file), pluginFolder)) : withoutTests(made);
      const plugins = wanted.map((file) => join(root, file));
      const entries = keepPlugins(plugins, libraries, kept);
      if (!command) return { entries };
      if (pluginProgram && plugins.length === 0)
        return { entries, problem: { status: "no-program", message: "The build made no plug-in (.so)." } };
      const libraryPath = libraryPathOf([command[0], ...plugins], libraries);
      const how = {
        ...limits,
        libraryPath,
        sandbox,
        conceal: hide,
        folder: join(root, home),
        jobs,
        partial: true,
        plugins,
      };
      return { entries, grade: await gradeProgram(suite, command, how) };
    },
    match: () => ({ maps: mapsOf(suite), rules, limits: { ...DEFAULT_LIMITS, memory: limits.memory } }),
  };
}

/** The folders of the libraries that these files need. Their own paths to them may hold only where they were built. */
function libraryPathOf(files: readonly string[], libraries: readonly string[]): string[] {
  const needed = (libraries.length > 0 ? files : []).flatMap((file) => {
    const bytes = unlessUnreadable(() => readFileSync(file, "latin1")) ?? "";
    return libraries.filter((library) => library !== file && linksTo(bytes, library));
  });
  return [...new Set(needed.map(dirname))];
}

/** Copies all that the build made, since a plug-in may need any. */
function keepPlugins(plugins: readonly string[], libraries: readonly string[], kept: string): MatchEntry[] {
  const algorithms = algorithmsAmong(findPlugins(plugins).paths).slice(0, MOST_PLUGINS);
  if (algorithms.length === 0) return [];
  makeFolder(kept);
  attempt(`write in ${kept}`, () => {
    for (const path of [...libraries, ...plugins]) writeFileSync(join(kept, basename(path)), readFileSync(path));
  });
  return algorithms.map((path) => ({ name: basename(path), words: [`${KEPT}/${basename(path)}`] }));
}

/** The suite's maps that measure quality, and staff's own. */
function mapsOf({ world, options }: Suite): ReturnType<Assignment["match"]>["maps"] {
  const { format, maps, rules, hide = [], skip = [] } = options;
  // A plug-in program's cases measure nothing, and --only may have left none that does.
  const { cases } = new Suite(world, { format, maps, rules }, () => {});
  const extension = world.formats[format ?? Object.keys(world.formats)[0]];
  return cases.flatMap(({ group, test, folder: staffs }) => {
    if (!test.measured || (staffs && skip.includes(group))) return [];
    const name = `${group}-${test.name}${test.name.endsWith(extension) ? "" : extension}`;
    return { name, text: world.print(test.measured), hidden: hide.includes(group) };
  });
}
