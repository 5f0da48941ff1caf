// What a recipe is, and those for sources that have no build file of their own.
import { basename, dirname, extname, join, parse } from "node:path";
import { join as shellLine } from "shlex";
import type { SubmissionProblem } from "./outcome.js";
import { endsIn, NOT_THE_STUDENTS, sourceText } from "./sources.js";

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

interface Project {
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

/** A source, less the comments that start a line. */
const codeOf = (root: string, file: string): string =>
  sourceText(root, file).replace(/^[ \t]*(\/\/.*|\/\*[\s\S]*?(\*\/|(?![\s\S])))/gm, "");
const isMain = (root: string, file: string, { main }: Language): boolean => main.test(codeOf(root, file));
const asArgument = (file: string): string => `./${file}`;

export const CPP: Language = {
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
export const JAVA: Language = {
  extension: /(?<!module-info)\.java$/,
  main: /\bvoid\s+main\s*\(/,
  signs: [/\bvoid\s+main\s*\([^)]*?\b(\w+)[\s[\]]*\)[\s\S]*\b\1\b/],
  recipe({ root, home, files, sources, main }) {
    const packageOf = (file: string): string[] =>
      /^[ \t]*package\s+([\w.]+)/m.exec(codeOf(root, file))?.[1].split(".") ?? [];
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

/** An agent that is a class, as the TypeScript starter is. */
const MODULE: Language = {
  extension: /(?<!\.config|\.d)\.[cm]?[jt]s$/,
  main: /\bexport\s+default\b/,
  signs: [/\bact\b/],
  recipe: ({ root, main }) => ({ lines: [], tools: [], command: [join(root, main)] }),
};

const TEST_PATH = /(^|\/)(src\/(?!main\/)\w*test\w*|(unit_?|google)?tests?)\/|(^|\/)(test_[^/]*|[^/]*[._]test\.\w+)$/i;
const TEST_IMPORT = /^[ \t]*(import|from|#include)\b.*\b(junit|testng|mockito|cucumber|gtest|pytest|unittest)\b/m;

const PROJECT_FILE = /(^|\/)(pom\.xml|build\.gradle(\.kts)?|MANIFEST\.MF|package\.json)$/;

/** Those that pass the test, if any do. */
const narrowed = <Item>(all: Item[], test: (item: Item) => boolean): Item[] =>
  all.some(test) ? all.filter(test) : all;

export interface Found {
  readonly language: Language;
  /** Less the tests. */
  readonly sources: readonly string[];
  /** The files that may start the program. */
  readonly mains: readonly string[];
}

export function findProgram(
  root: string,
  files: readonly string[],
  { kind, program }: Instructions,
): Found | undefined {
  const own = files.filter((file) => !NOT_THE_STUDENTS.test(file));
  const declared = own
    .filter((file) => PROJECT_FILE.test(file))
    .flatMap((file) => sourceText(root, file).match(/main(-?class|")[^\n]*/gi) ?? [])
    .flatMap((line) => line.split(/\W+/));
  const shows = (sign: RegExp) => (file: string) => sign.test(codeOf(root, file));
  // The starters are agent.py, Agent.java, agent.cpp and agent.ts.
  const wanted = (program ?? (kind === "agents" ? "agent" : "")).toLowerCase();
  const isNamed = (file: string): boolean =>
    [file, file.slice(0, -extname(file).length)].some((name) => endsIn(name.toLowerCase(), wanted));
  const all = [CPP, JAVA, PYTHON, ...(kind === "agents" ? [MODULE] : []), NODE].flatMap((language) => {
    const written = own.filter((file) => language.extension.test(file) && !TEST_IMPORT.test(sourceText(root, file)));
    const sources = narrowed(written, (file) => !TEST_PATH.test(file));
    const tests = [isNamed, (file: string) => declared.includes(parse(file).name), ...language.signs.map(shows)];
    const mains = tests.reduce(narrowed, sources.filter(shows(language.main)));
    return mains.length > 0 ? { language, sources, mains } : [];
  });
  const named = all.filter(({ mains }) => mains.some(isNamed));
  // A compiler writes agent.js beside agent.ts. Two starters of other languages are two programs.
  const rivals = named.filter(({ language }, index) => index === 0 || language !== NODE);
  if (rivals.length > 0) return { ...rivals[0], mains: rivals.flatMap(({ mains }) => mains) };
  // Scripts beside a compiled program are its tools.
  const isLikely = ({ language, mains }: Found): boolean =>
    [CPP, JAVA].includes(language) || mains.some(shows(language.signs[0]));
  return narrowed(all, isLikely)[0];
}
