// What a recipe is, and those for sources that have no build file of their own.
import { basename, dirname, extname, join, parse } from "node:path";
import { join as shellLine } from "shlex";
import { endsIn, NOT_THE_STUDENTS, narrowed, sourceText, withoutTests } from "./sources.js";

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
  /** The source file that the command starts. */
  readonly main?: string;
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
  /** What shows that it takes input, as the assignment's program must. */
  readonly takesInput: RegExp;
  recipe(project: Project): Pick<Recipe, "lines" | "tools" | "command">;
}

/** A source, less the comments that start a line. */
const codeOf = (root: string, file: string): string =>
  sourceText(root, file).replace(/^[ \t]*(\/\/.*|\/\*[\s\S]*?(\*\/|(?![\s\S])))/gm, "");
const isMain = (root: string, file: string, { main }: Language): boolean => main.test(codeOf(root, file));
/** Whether a file is in the other's folder, or below it. */
export const isBeside = (file: string, other: string): boolean =>
  file.startsWith(other.slice(0, -basename(other).length));
const asArgument = (file: string): string => `./${file}`;

/** The last parameter of `main` is named again. */
const USES_ARGUMENTS = /\bmain\s*\([^)]*?\b(\w+)[\s[\]]*\)[\s\S]*\b\1\b/;

const CPP: Language = {
  extension: /\.(cpp|cc|cxx)$/,
  main: /\b(int|auto)\s+main\s*\(/,
  takesInput: USES_ARGUMENTS,
  recipe({ root, files, sources, main }) {
    const texts = sources.map((file) => codeOf(root, file));
    const isIncluded = (file: string): boolean => texts.some((text) => text.includes(`${basename(file)}"`));
    const mains = sources.filter((file) => isMain(root, file, CPP));
    // Another program's own folder may hold an older copy of each source.
    const foreign = mains.filter((file) => !isBeside(main, file));
    const others = sources.filter(
      (file) => !mains.includes(file) && !isIncluded(file) && !foreign.some((other) => isBeside(file, other)),
    );
    const headers = new Set(
      files.filter((file) => /\.(h|hh|hpp)$/.test(file)).flatMap((file) => [dirname(file), dirname(dirname(file))]),
    );
    const words = [
      ...[...headers].flatMap((folder) => ["-iquote", asArgument(folder), "-idirafter", asArgument(folder)]),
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
  takesInput: USES_ARGUMENTS,
  recipe({ root, home, files, sources, main }) {
    const packageOf = (file: string): string[] =>
      /^[ \t]*package\s+([\w.]+)/m.exec(codeOf(root, file))?.[1].split(".") ?? [];
    const jars = files.filter((file) => /(^|\/)libs?\/.*\.jar$/.test(file));
    const resources = files.flatMap((file) => /^(.*\/)?src\/main\/resources(?=\/)/.exec(file)?.[0] ?? []);
    const classes = join(root, home, "classes");
    const path = [classes, ...[...new Set(resources), ...jars].map((file) => join(root, file))].join(":");
    const topOf = (file: string): string => join(dirname(file), ...packageOf(file).map(() => ".."));
    const tops = new Set([main, ...sources].map(topOf));
    const javac = (...words: string[]): string =>
      shellLine(["javac", "-nowarn", "-proc:none", "-d", classes, "-cp", path, ...words]);
    const all = javac("-encoding", "UTF-8", ...sources.map(asArgument));
    // Leniently, any bytes pass in a comment, and only what the main class needs must compile.
    const needed = javac("-encoding", "ISO-8859-1", "-sourcepath", [...tops].join(":"), asArgument(main));
    const line = `if [ "$FOGWALK_LENIENT" ]; then ${needed}; else ${all}; fi`;
    // Eclipse keeps resources beside the sources.
    const runPath = `${path}:${join(root, topOf(main))}`;
    const command = ["java", "-XX:+UseSerialGC", "-cp", runPath, [...packageOf(main), parse(main).name].join(".")];
    return { lines: [{ folder: ".", line }], tools: ["javac", "java"], command };
  },
};

const PYTHON: Language = {
  extension: /\.py$/,
  main: /\S/,
  takesInput: /\b(argv|argparse|click|typer|stdin|__main__)\b/,
  recipe: ({ root, main }) => ({ lines: [], tools: ["python3"], command: ["python3", join(root, main)] }),
};

const NODE: Language = {
  extension: /(?<!\.config)\.[cm]?js$/,
  main: /\S/,
  takesInput: /\b(argv|parseArgs)\b/,
  recipe: ({ root, main }) => ({ lines: [], tools: ["node"], command: ["node", join(root, main)] }),
};

/** An agent that is a class, as the TypeScript starter is. */
const MODULE: Language = {
  extension: /(?<!\.config|\.d)\.[cm]?[jt]s$/,
  main: /\bexport\s+default\b/,
  takesInput: /\bact\b/,
  recipe: ({ root, main }) => ({ lines: [], tools: [], command: [join(root, main)] }),
};

const TEST_IMPORT = /^[ \t]*(import|from|#include)\b.*\b(junit|testng|mockito|cucumber|gtest|pytest|unittest)\b/m;

const PROJECT_FILE = /(^|\/)(pom\.xml|build\.gradle(\.kts)?|MANIFEST\.MF|package\.json)$/;

/** What courses call the program, and `fogwalk init` a starter. */
export const hasUsualName = (path: string): boolean =>
  /^(myrobot|match|ex\d|maze|vacuum|main|_*main_*|agent)$/i.test(parse(path).name);

export interface Found {
  readonly language: Language;
  /** Less the tests. */
  readonly sources: readonly string[];
  readonly main: string;
}

/** The files that may start the program, in lists of equally likely ones, the likeliest first. */
export function findPrograms(root: string, files: readonly string[], { kind, program }: Instructions): Found[][] {
  const own = files.filter((file) => !NOT_THE_STUDENTS.test(file));
  const all = [CPP, JAVA, PYTHON, ...(kind === "agents" ? [MODULE] : []), NODE].flatMap((language) => {
    const written = own.filter((file) => language.extension.test(file) && !TEST_IMPORT.test(sourceText(root, file)));
    const sources = withoutTests(written);
    return sources.filter((file) => isMain(root, file, language)).map((main) => ({ language, sources, main }));
  });
  // The starters are agent.py, Agent.java, agent.cpp and agent.ts.
  const wanted = (program ?? (kind === "agents" ? "agent" : "")).toLowerCase();
  const named = all.filter(({ main }) =>
    [main, main.slice(0, -extname(main).length)].some((name) => endsIn(name.toLowerCase(), wanted)),
  );
  // A compiler writes agent.js beside agent.ts.
  if (named.length > 0) return [[...narrowed(named, ({ language }) => language !== NODE)]];

  const declared = own
    .filter((file) => PROJECT_FILE.test(file))
    .flatMap((file) => sourceText(root, file).match(/main(-?class|")[^\n]*/gi) ?? [])
    .flatMap((line) => line.split(/\W+/));
  const lists: Found[][] = [[], [], [], [], []];
  for (const found of all) {
    const { language, main } = found;
    const isLikely = hasUsualName(main) || language.takesInput.test(codeOf(root, main));
    // Scripts beside a compiled program are mostly its tools.
    const isScript = language !== CPP && language !== JAVA;
    lists[declared.includes(parse(main).name) ? 0 : (isScript ? 3 : 1) + Number(!isLikely)].push(found);
  }
  return lists.filter(({ length }) => length > 0);
}
