// Which files make up an agent that is entered as a command or as C++. Hashing its whole folder would take in its logs,
// the match's results and the other agents, so its imports are followed instead, by the names that they mention.
import { type Dirent, readdirSync, type Stats, statSync } from "node:fs";
import { dirname, join, parse, resolve } from "node:path";
import { compareNames } from "../../core/results/match.js";
import { readText } from "../../system/read.js";

interface Language {
  readonly files: RegExp;
  /** The parts of a file that may name others. */
  readonly imports: RegExp;
  /** The files that they may name, if not those of the same language. */
  readonly loads?: RegExp;
}

const LANGUAGES: readonly Language[] = [
  { files: /\.py$/, imports: /^[ \t]*(?:from|import)\b[^(#\n]*(?:\([^)]*\))?/gm },
  { files: /\.[cm]?[jt]s$/, imports: /["']\.\.?\/[^"'\n]*/g },
  { files: /\.(?:cpp|cc|hpp|h)$/, imports: /#\s*include\s*"[^"\n]*/g },
  // Java uses the classes of its own package with no import.
  { files: /\.java$/, imports: /.+/gs },
  { files: /\.class$/, imports: /.+/gs },
  { files: /\.sh$/, imports: /\S+\.(?:sh|py|[cm]?js)\b|\bjava\s.*/g, loads: /\.(?:sh|py|[cm]?js|java|class|jar)$/ },
];

/** The files that stand for their folder. */
const PACKAGE_FILES = ["__init__", "index"];
const NAME = /[\p{L}\p{N}_][\p{L}\p{N}_$-]*/gu;

/** Any text may be tried as a path, even one that is too long to be a name. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** The files that these words name, and those that they import in turn, in an order that is the same everywhere. */
export function sourcesOf(words: readonly string[]): string[] {
  const found = mainFilesOf(words);
  // The loop also visits what it adds.
  for (const [file, root] of found) {
    const language = LANGUAGES.find(({ files }) => files.test(file));
    if (!language) continue;
    const imports = textOf(file).match(language.imports)?.join("\n") ?? "";
    const names = new Set(imports.match(NAME));
    const above = (imports.match(/(?:\.\.\/)+/g) ?? []).map((up) => join(dirname(file), up));
    for (const folder of new Set([dirname(file), root, ...above]))
      for (const path of filesCalled(names, folder, language.loads ?? language.files)) found.set(path, root);
  }
  return [...found.keys()];
}

/** Each with the folder from which its absolute imports start. */
function mainFilesOf(words: readonly string[]): Map<string, string> {
  const found = new Map(words.filter(isFile).map((word) => [resolve(word), dirname(resolve(word))]));
  // As in "java -cp classes Agent", "python3 -m team.agent" and "sandbox team7 python3 agent.py".
  for (const root of [".", ...words.filter((word) => statOf(word)?.isDirectory())]) {
    for (const word of words.slice(1).filter((word) => !isFile(word))) {
      const dotted = word.replaceAll(".", "/");
      const paths = [word, `${dotted}.class`, `${dotted}.py`, `${dotted}/__main__.py`].map((path) =>
        resolve(root, path),
      );
      for (const path of paths.filter(isFile)) found.set(path, resolve(root));
    }
  }
  return found;
}

function filesCalled(names: ReadonlySet<string>, folder: string, kind: RegExp, inPackage = false): string[] {
  const isCalled = (name: string): boolean | undefined => name.match(NAME)?.every((part) => names.has(part));
  return entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return isCalled(entry.name) ? filesCalled(names, path, kind, true) : [];
    const { name } = parse(entry.name);
    const imported = isCalled(name) || (inPackage && PACKAGE_FILES.includes(name));
    return imported && kind.test(entry.name) && isFile(path) ? path : [];
  });
}

const isFile = (path: string): boolean => statOf(path)?.isFile() === true;

// What cannot be read fails only the agent that needs it, when it plays.

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => compareNames(a.name, b.name));
  } catch {
    return [];
  }
}

function textOf(file: string): string {
  try {
    return readText(file);
  } catch {
    return "";
  }
}
