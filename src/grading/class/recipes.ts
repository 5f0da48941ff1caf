// How a submission is to be built and started, as far as its files say.
import { lstatSync } from "node:fs";
import { basename, dirname, extname, join, normalize, parse } from "node:path";
import { join as shellLine } from "shlex";
import { listed, quoted } from "../../core/text/text.js";
import type { SubmissionProblem } from "./outcome.js";
import { CMAKE_LISTS, endsIn, isBuildFile, isMakefile, sourceText } from "./sources.js";

/** The Debian package of each tool that a recipe may need. */
export const TOOLS = {
  bash: "bash",
  make: "make",
  cmake: "cmake",
  "c++": "g++",
  javac: "default-jdk-headless",
  java: "default-jdk-headless",
  python3: "python3",
  node: "nodejs",
} as const;

export interface Recipe {
  /** Lines for a shell, each with the folder in which it runs. */
  readonly lines: readonly { readonly folder: string; readonly line: string }[];
  readonly tools: readonly (keyof typeof TOOLS)[];
  /** What starts the program. Absent where that is whatever the build makes. */
  readonly command?: readonly string[];
  /** Where the command's paths start from. */
  readonly home: string;
  readonly problems: readonly SubmissionProblem[];
}

/** What staff have said of the submissions. */
export interface Instructions {
  readonly kind: "programs" | "plug-in programs" | "agents";
  /** A line for a shell, in the place of our own recipes. */
  readonly build?: string;
  /** What to run in the place of the program that we would find. */
  readonly command?: readonly string[];
  /** The name of the program, or of its main file or class. */
  readonly program?: string;
}

/** What courses call the program, and `fogwalk init` a starter. */
const USUAL_NAME = /^(myrobot|match|ex\d|maze|vacuum|main|_*main_*|agent)$/i;
const MOST_NAMED = 5;

export function describeFiles(files: readonly string[]): string {
  const more = files.length - MOST_NAMED;
  return listed([...files.slice(0, MOST_NAMED).map((path) => quoted(path)), ...(more > 0 ? [`${more} more`] : [])]);
}

/** The one of several programs that is to be graded, where its name tells. */
export function choose(programs: readonly string[]): { chosen?: string; problems: SubmissionProblem[] } {
  if (programs.length <= 1) return { chosen: programs[0], problems: [] };
  const found = `There are several programs: ${describeFiles(programs)}.`;
  const [chosen, other] = programs.filter((path) => USUAL_NAME.test(parse(path).name));
  if (!chosen || other)
    return { problems: [{ status: "ambiguous", message: `${found} Nothing says which to grade.` }] };
  return { chosen, problems: [{ status: "guessed", message: `${found} ${quoted(chosen)} was graded, for its name.` }] };
}

/** The recipes to try, in order, until one gives a program. */
export function recipesFor(root: string, files: readonly string[], instructions: Instructions): Recipe[] {
  const { kind, build, command } = instructions;
  const buildFiles = files.filter((file) => isBuildFile(file) && !NOT_THE_STUDENTS.test(file));
  const top = buildFiles.filter((file) => depthOf(file) === depthOf(buildFiles[0]));
  const home = homeOf(files, top, instructions);
  const plain = { lines: [], tools: [], home, command, problems: [] };
  const chosen = kind === "plug-in programs" ? withPluginBuilds(root, buildFiles) : top;
  const own =
    build !== undefined
      ? [{ ...plain, lines: [{ folder: home, line: build }] }]
      : top.length > 0
        ? [{ ...plain, ...byBuildFiles(root, chosen) }]
        : [];
  const found = kind === "plug-in programs" ? undefined : sourcesIn(root, files, instructions);
  // A makefile beside Java or Python may only run the tests, or call a tool that needs the network.
  if (!found || (own.length > 0 && (command || found.language === CPP))) return own.length > 0 ? own : [plain];
  if (command && found.language !== JAVA) return [plain];
  const { language, sources, mains } = found;
  const { chosen: main = mains[0], problems } = choose(mains);
  const recipe = { ...plain, ...language.recipe({ root, home, files, sources, main, kind }) };
  return [...own, command ? { ...recipe, command } : { ...recipe, problems }];
}

const depthOf = (path: string): number => path.split("/").length;

/** Where staff's commands run: by the file that they name, or by the build's, or inside the wrapping folders. */
function homeOf(files: readonly string[], buildFiles: readonly string[], { build = "", command = [] }: Instructions) {
  const words = [...build.split(/\s+/), ...command].filter((word) => /^[^/-]/.test(word)).map(normalize);
  const [named] = files.flatMap((file) =>
    words.filter((word) => endsIn(file, word)).map((word) => file.slice(0, -word.length)),
  );
  const inside = buildFiles.length > 0 ? buildFiles : files;
  let folder = dirname(inside[0] ?? "");
  while (folder !== "." && !inside.every((file) => file.startsWith(`${folder}/`))) folder = dirname(folder);
  return named ?? folder;
}

/** The build files with none above them, and each deeper one that makes a library and may be called by nothing. */
function withPluginBuilds(root: string, buildFiles: readonly string[]): string[] {
  return buildFiles.filter((file) => {
    const folder = dirname(file);
    const above = buildFiles.filter((other) => dirname(other) !== folder && `./${file}`.startsWith(prefixOf(other)));
    if (above.length === 0) return true;
    const text = sourceText(root, file);
    // To run make once more does no harm, but a part of a CMake project cannot be built alone.
    if (isMakefile(file)) return /-shared\b|\.so\b/.test(text);
    const isCalled = above.some((other) => sourceText(root, other).includes(basename(folder)));
    return !isCalled && /\b(SHARED|MODULE)\b/.test(text);
  });
}

const prefixOf = (file: string): string => `./${file.slice(0, -basename(file).length)}`;

function byBuildFiles(root: string, buildFiles: readonly string[]): Pick<Recipe, "lines" | "tools" | "problems"> {
  const problems: SubmissionProblem[] = [];
  const lines = [...new Set(buildFiles.map(dirname))].map((folder) => {
    const names = buildFiles.filter((file) => dirname(file) === folder).map((file) => basename(file));
    const chosen = names.includes(CMAKE_LISTS) ? CMAKE_LISTS : names[0];
    if (names.length > 1)
      problems.push({ status: "guessed", message: `There are ${describeFiles(names)}. The build used ${chosen}.` });
    // With -k, a broken test does not cost the program.
    if (chosen !== CMAKE_LISTS) return { folder, line: `make -k -f ${chosen}` };
    const taken = lstatSync(join(root, folder, "build"), { throwIfNoEntry: false })?.isDirectory() === false;
    const build = taken ? "cmake-build" : "build";
    const flags = `-G 'Unix Makefiles' '-DCMAKE_BUILD_RPATH=$ORIGIN' "-DCMAKE_CXX_COMPILER_LAUNCHER=$FOGWALK_LENIENT"`;
    // CMake has its compiler replaced by compilers.cmake, so its many recipes are spared the shell that does so.
    return { folder, line: `unset MAKEFLAGS; cmake -S . -B ${build} ${flags} && make -k -C ${build}` };
  });
  const usesCMake = buildFiles.some((file) => basename(file) === CMAKE_LISTS);
  return { lines, tools: usesCMake ? ["cmake", "make", "c++"] : ["make", "c++"], problems };
}

interface Project extends Pick<Instructions, "kind"> {
  readonly root: string;
  readonly home: string;
  readonly files: readonly string[];
  /** Those of its language, less the tests. */
  readonly sources: readonly string[];
  readonly main: string;
}

interface Language {
  readonly extension: RegExp;
  /** What the source of a program's main file must hold. */
  readonly main: RegExp;
  /** What tells the main file from other programs, the surest first. */
  readonly signs: readonly RegExp[];
  recipe(project: Project): Pick<Recipe, "lines" | "tools" | "command">;
}

const codeOf = (root: string, file: string): string =>
  sourceText(root, file)
    .replace(/^\s*(\/\/.*|\/\*.*?\*\/)/gm, "")
    .replace(/^\s*\/\*[\s\S]*?\*\//gm, "");
const isMain = (root: string, file: string, { main }: Language): boolean => main.test(codeOf(root, file));
const asArgument = (file: string): string => `./${file}`;

const CPP: Language = {
  extension: /\.(cpp|cc|cxx)$/,
  main: /\b(int|auto)\s+main\s*\(/,
  signs: [/\bargv\s*(\[\s*\w|\+)/],
  recipe({ root, files, sources, main }) {
    const texts = sources.map((file) => codeOf(root, file));
    const isIncluded = (file: string): boolean => texts.some((text) => text.includes(`${basename(file)}"`));
    const others = sources.filter((file) => !isMain(root, file, CPP) && !isIncluded(file));
    const headers = new Set(
      files.filter((file) => /\.(h|hh|hpp)$/.test(file)).flatMap((file) => [dirname(file), dirname(dirname(file))]),
    );
    const words = [
      ...[...headers].flatMap((folder) => ["-iquote", asArgument(folder)]),
      ...[main, ...others].map(asArgument),
    ];
    const line = `$FOGWALK_LENIENT c++ -std=c++20 -O2 -pthread ${shellLine(words)} -o fogwalk-program`;
    return { lines: [{ folder: ".", line }], tools: ["c++"], command: [join(root, "fogwalk-program")] };
  },
};

/** Maven and Gradle would download their plug-ins, so only their layout is followed. */
const JAVA: Language = {
  extension: /(?<!module-info)\.java$/,
  main: /\bvoid\s+main\s*\(/,
  signs: [/\bvoid\s+main\s*\([^)]*?(\w+)[\s[\]]*\)[\s\S]*\b\1\b/],
  recipe({ root, home, files, sources, main }) {
    const packageOf = (file: string): string[] =>
      /^\s*package\s+([\w.]+)/m.exec(codeOf(root, file))?.[1].split(".") ?? [];
    const jars = files.filter((file) => /(^|\/)libs?\/.*\.jar$/.test(file));
    const resources = files.flatMap((file) => /^(.*\/)?src\/main\/resources(?=\/)/.exec(file)?.[0] ?? []);
    const classes = join(root, home, "classes");
    const path = [classes, ...[...new Set(resources), ...jars].map((file) => join(root, file))].join(":");
    const tops = new Set(sources.map((file) => join(dirname(file), ...packageOf(file).map(() => ".."))));
    const javac = (...words: string[]): string =>
      shellLine(["javac", "-nowarn", "-proc:none", "-d", classes, "-cp", path, ...words]);
    const all = javac("-encoding", "UTF-8", ...sources.map(asArgument));
    // Leniently, any bytes pass in a comment, and only what the main class needs must compile.
    const needed = javac("-encoding", "ISO-8859-1", "-sourcepath", [...tops].join(":"), asArgument(main));
    const line = `if [ "$FOGWALK_LENIENT" ]; then ${needed}; else ${all}; fi`;
    const command = ["java", "-XX:+UseSerialGC", "-cp", path, [...packageOf(main), parse(main).name].join(".")];
    return { lines: [{ folder: ".", line }], tools: ["javac", "java"], command };
  },
};

const PYTHON: Language = {
  extension: /\.py$/,
  main: /\S/,
  signs: [/\b(argv|argparse|click|typer|stdin)\b/, /__main__/],
  recipe: ({ root, main }) => ({ lines: [], tools: ["python3"], command: ["python3", join(root, main)] }),
};

const NODE: Language = {
  extension: /(?<!\.config)\.[cm]?js$/,
  main: /\S/,
  signs: [/\b(argv|parseArgs)\b/],
  recipe: ({ root, main }) => ({ lines: [], tools: ["node"], command: ["node", join(root, main)] }),
};

/** Other people's code, and what tools write. */
const NOT_THE_STUDENTS = /(^|\/)(node_modules|site-packages|_deps|\.[^/]+|venv|javadoc|apidocs)\//;
const TEST_PATH = /(^|\/)(src\/(?!main\/)\w*test\w*|(unit_?|google)?tests?)\/|(^|\/)(test_[^/]*|[^/]*[._]test\.\w+)$/i;
const TEST_IMPORT = /^\s*(import|from|#include)\b.*\b(junit|testng|mockito|cucumber|gtest|pytest|unittest)\b/m;

/** The submission's language, its sources, and those that may be its main file. */
function sourcesIn(root: string, files: readonly string[], { program }: Instructions) {
  const narrowed = (all: string[], test: (file: string) => boolean): string[] =>
    all.some(test) ? all.filter(test) : all;
  const own = files.filter((file) => !NOT_THE_STUDENTS.test(file));
  const [found] = [CPP, JAVA, PYTHON, NODE]
    .map((language) => {
      const all = own.filter((file) => language.extension.test(file) && !TEST_IMPORT.test(sourceText(root, file)));
      const sources = narrowed(all, (file) => !TEST_PATH.test(file));
      const isNamed = (file: string): boolean =>
        [file, file.slice(0, -extname(file).length)].some((name) => endsIn(name, program ?? ""));
      return {
        language,
        sources,
        mains: narrowed(
          sources.filter((file) => isMain(root, file, language)),
          isNamed,
        ),
      };
    })
    // Scripts beside a compiled program are its tools.
    .filter(({ sources, mains, language }) => mains.length > 0 || (language === CPP && sources.length > 0));
  if (!found || found.mains.length === 0) return undefined;
  const project = own.filter((file) => /(^|\/)(pom\.xml|build\.gradle(\.kts)?|MANIFEST\.MF|package\.json)$/.test(file));
  const declared = project
    .flatMap((file) => sourceText(root, file).match(/main(-?class|")[^\n]*/gi) ?? [])
    .join(" ")
    .split(/\W+/);
  let mains = narrowed(found.mains, (file) => declared.includes(parse(file).name));
  for (const sign of found.language.signs) mains = narrowed(mains, (file) => sign.test(codeOf(root, file)));
  return { ...found, mains };
}
