// Reads the values of `--agent`.
import { readdirSync } from "node:fs";
import { basename, join, parse } from "node:path";
import leven from "leven";
import { split } from "shlex";
import which from "which";
import { listed, messageOf, quoted } from "../../core/text/text.js";
import { attempt, UserError } from "../../system/user-error.js";
import { isCpp } from "./cpp.js";
import { isModule } from "./module.js";
import { isPlugin } from "./plugin.js";
import { statOf } from "./sources.js";

type Target =
  | { readonly kind: "built-in"; readonly name: string }
  | { readonly kind: "command"; readonly words: readonly string[] }
  | { readonly kind: "module" | "c++" | "plug-in"; readonly path: string };

/** An agent as its user named it, before anything is built. */
export type AgentSpec = Target & { readonly label: string };

/** Its long label is used where another agent has the same short one. */
type Candidate = AgentSpec & { readonly longLabel: string };

/** Any text, unless it is a command's: with a path, a quoted word or an option in it. */
const isLabel = (text: string): boolean => /^[^'/\\"\p{Cc}][^/\\"\p{Cc}]*$/u.test(text) && !/\s-\S/.test(text);

/** Throws a `UserError` for a value that names no agent, and for two agents of one label. */
export function readSpecs(values: readonly string[], builtIns: readonly string[]): AgentSpec[] {
  const candidates = values.flatMap((value) => candidatesOf(...splitLabel(value.trim(), builtIns), builtIns));
  const specs = candidates.map(({ longLabel, ...spec }) => {
    const shared = candidates.filter((other) => other.label === spec.label).length > 1;
    return shared ? { ...spec, label: longLabel } : spec;
  });
  const twin = specs.find(({ label }, index) => specs.findIndex((other) => other.label === label) < index);
  if (twin) throw new UserError(`Two agents are called ${quoted(twin.label)}. Label each, as in --agent "one=…".`);
  return specs;
}

const isRunnable = (word: string): boolean => which.sync(word, { nothrow: true }) !== null;

/** "Team 7=bot.ts" has a label, and "python3 bot.py depth=3" has none. */
function splitLabel(value: string, builtIns: readonly string[]): [label: string | undefined, text: string] {
  const [, before = "", after = ""] = /^([^=]*)=(.*)$/s.exec(value) ?? [];
  const [label, text] = [before.trim().normalize(), after.trim()];
  if (!isLabel(label) || statOf(value)?.isFile()) return [undefined, value];
  const [first, ...others] = label.split(/\s+/);
  if (others.length === 0) return [label, text];
  const [head] = text.split(/\s/);
  // `true` and `false` are programs too.
  const isOutside =
    [isModule, isCpp, isPlugin].some((is) => is(text)) || (isRunnable(head) && !/^(true|false|yes)$/.test(head));
  const namesCode = others.some((word) => statOf(word)?.isFile() || statOf(`${word}.class`));
  // "java team=bot.ts" and "java Bot depth=3" both start with a program, and "pyhton3 bot.py plan=random" is meant to.
  const isCommand = isRunnable(first)
    ? first === "env" || namesCode || !(isOutside || builtIns.includes(text))
    : namesCode && !isOutside && !statOf(head);
  return isCommand ? [undefined, value] : [label, text];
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
    if (isPlugin(path)) return only({ kind: "plug-in", path }, parse(path).name);
    if (isModule(path)) return only({ kind: "module", path }, parse(path).name);
    if (isCpp(path)) return only({ kind: "c++", path }, parse(path).name);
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
    .filter((name) => isPlugin(name) && !name.startsWith("."))
    .sort()
    .map((name) => join(folder, name));
  if (paths.length === 0) {
    throw new UserError(
      `The folder ${folder} holds no plug-ins (.so files). Any other agent is entered by its file or its command.`,
    );
  }
  return paths.map((path) => {
    const label = `${prefix ? `${prefix}.` : ""}${basename(path, ".so")}`;
    return { kind: "plug-in", path, label, longLabel: prefix ? label : path };
  });
}
