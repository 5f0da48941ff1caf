// Reads the values of `--agent`.

import { readdirSync } from "node:fs";
import { basename, join, parse } from "node:path";
import leven from "leven";
import { split } from "shlex";
import which from "which";
import type { Failure } from "../../core/contract/game.js";
import { listed, messageOf, quoted } from "../../core/text/text.js";
import { isFile, statOf } from "../../system/files.js";
import { attempt, UserError } from "../../system/user-error.js";

type Target =
  | { readonly kind: "built-in"; readonly name: string }
  | { readonly kind: "command"; readonly words: readonly string[] }
  | { readonly kind: "module" | "c++" | "plug-in"; readonly path: string };

/** An agent as its user named it, before anything is built. */
export type AgentSpec = Target & {
  readonly label: string;
  /** It is one of a folder of plug-ins, which is most likely a class's. */
  readonly fromFolder?: boolean;
};

/** What is run for an agent, once it has been compiled or bundled. */
export type Runnable = {
  /** Changes with its command, or with what it is bundled from. */
  readonly fingerprint: string;
} & (
  | Exclude<Target, { path: string }>
  | { readonly kind: "module"; readonly path: string; readonly bundle: string }
  | { readonly kind: "c++"; readonly path: string; readonly program: string }
  | { readonly kind: "plug-in"; readonly library: string; readonly hosts: Readonly<Record<string, string>> }
  | { readonly kind: "broken"; readonly path: string; readonly failure: Failure }
);

const FILE_KINDS = [
  ["plug-in", /\.so$/],
  ["module", /\.[cm]?[jt]s$/],
  ["c++", /\.(cpp|cc)$/],
] as const;

/** Its long label is used where another agent has the same short one. */
type Candidate = AgentSpec & { readonly longLabel: string };

/** Any text, unless it is a command's: with a path, a quoted word or an option in it. */
const isLabel = (text: string): boolean => /^[^'/\\"\p{Cc}][^/\\"\p{Cc}]*$/u.test(text) && !/\s-\S/.test(text);

/** Throws a `UserError` for a value that names no agent, and for two agents of one label. */
export function readSpecs(values: readonly string[], builtIns: readonly string[]): AgentSpec[] {
  const candidates = values.flatMap((value) => candidatesOf(...splitLabel(value.trim()), builtIns));
  const specs = candidates.map(({ longLabel, ...spec }) => {
    const shared = candidates.filter((other) => other.label === spec.label).length > 1;
    return shared ? { ...spec, label: longLabel } : spec;
  });
  const twin = specs.find(({ label }, index) => specs.findIndex((other) => other.label === label) < index);
  if (twin) throw new UserError(`Two agents are called ${quoted(twin.label)}. Label each, as in --agent "one=…".`);
  return specs;
}

const isRunnable = (word: string): boolean => which.sync(word, { nothrow: true }) !== null;

/** "Team 7=bot.ts" has a label. "python3 bot.py depth=3" and "java Bot depth=3" have none, since they name a file first. */
function splitLabel(value: string): [label: string | undefined, text: string] {
  const [, before = "", text = ""] = /^([^=]*)=(.*)$/s.exec(value) ?? [];
  const label = before.trim().normalize();
  const words = label.split(/\s+/);
  const namesFile = words.slice(1, -1).some((word) => /\w\.[a-z]+$/.test(word) || [word, `${word}.class`].some(isFile));
  const isCommand = namesFile || (words[0] === "env" && words.length > 1);
  return isLabel(label) && !isCommand && !isFile(value) ? [label, text.trim()] : [undefined, value];
}

function candidatesOf(label: string | undefined, text: string, builtIns: readonly string[]): Candidate[] {
  const only = (target: Target, short = text): Candidate[] => [
    { ...target, label: label ?? short, longLabel: label ?? text },
  ];
  if (builtIns.includes(text)) return only({ kind: "built-in", name: text });
  // A path with spaces needs no second layer of quotes.
  const words = statOf(text) ? [text] : wordsOf(text);
  if (!words[0]) throw new UserError("--agent needs a built-in name, a file or a command.");
  if (words.length === 1) {
    const [path] = words;
    if (statOf(path)?.isDirectory()) return pluginsIn(path, label);
    for (const [kind, ending] of FILE_KINDS) if (ending.test(path)) return only({ kind, path }, parse(path).name);
    refuseMisspelling(path, builtIns);
  }
  refuseVariable(label, words);
  return only({ kind: "command", words });
}

function wordsOf(text: string): string[] {
  try {
    // On Windows a backslash is part of a path, not an escape.
    return split(process.platform === "win32" ? text.replaceAll("\\", "\\\\") : text);
  } catch (error) {
    throw new UserError(`Cannot split the agent ${quoted(text)} into words: ${messageOf(error)}.`);
  }
}

function refuseMisspelling(word: string, builtIns: readonly string[]): void {
  const meant = builtIns.find((name) => leven(name, word.toLowerCase()) <= 2);
  if (!meant || statOf(word) || isRunnable(word)) return;
  throw new UserError(`There is no agent ${quoted(word)}. Did you mean ${meant}? Built in are ${listed(builtIns)}.`);
}

/** In a shell, "DEPTH=3 python3 bot.py" sets a variable. */
function refuseVariable(label: string | undefined, [value, program]: readonly string[]): void {
  if (!/^[A-Z][A-Z\d_]+$/.test(label ?? "") || !program || !isRunnable(program) || isRunnable(value)) return;
  throw new UserError(
    `There is no program ${quoted(value)} for the agent ${label}. ` +
      `To set a variable, begin with env, as in --agent "mine=env ${label}=${value} ${program} …".`,
  );
}

function pluginsIn(folder: string, prefix: string | undefined): Candidate[] {
  const paths = attempt(`read ${folder}`, () => readdirSync(folder))
    // macOS leaves a "._name" beside each file in an archive.
    .filter((name) => name.endsWith(".so") && !name.startsWith("."))
    .sort()
    .map((name) => join(folder, name));
  if (paths.length === 0) {
    throw new UserError(
      `The folder ${folder} holds no plug-ins (.so files). Any other agent is entered by its file or its command.`,
    );
  }
  return paths.map((path) => {
    const label = `${prefix ? `${prefix}.` : ""}${basename(path, ".so")}`;
    return { kind: "plug-in", path, label, fromFolder: true, longLabel: prefix ? label : path };
  });
}
