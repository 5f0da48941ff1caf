import { readdirSync, statSync } from "node:fs";
import { basename, join, parse, resolve } from "node:path";
import leven from "leven";
import { split } from "shlex";
import which from "which";
import type { Failure } from "../../core/contract/game.js";
import type { World } from "../../core/contract/world.js";
import { listed, messageOf, quoted } from "../../core/text/text.js";
import { attempt, UserError } from "../../system/user-error.js";
import { compileAgent, isCpp } from "./cpp.js";
import { fileDigest, fingerprintOf } from "./fingerprint.js";
import { bundleModule, isModule } from "./module.js";
import { hostsFor, isPlugin } from "./plugin.js";
import { statOf } from "./sources.js";

/** An agent that is ready to play, as plain data. Its paths hold on this machine only. */
export type Entrant = Source & {
  /** Any text: an unlabelled command is called by its whole line. */
  readonly label: string;
};

export type Source = {
  /** Changes with its command, or with what it is built from. A match adds the files in its folders. */
  readonly fingerprint: string;
} & (
  | { readonly kind: "built-in"; readonly name: string }
  | { readonly kind: "command"; readonly words: readonly string[] }
  | { readonly kind: "module"; readonly path: string; readonly bundle: string }
  | { readonly kind: "c++"; readonly path: string; readonly program: string }
  | { readonly kind: "plug-in"; readonly library: string; readonly hosts: Readonly<Record<string, string>> }
  | { readonly kind: "broken"; readonly path: string; readonly failure: Failure }
);

interface Candidate {
  readonly source: Source;
  readonly label: string;
  /** The label to use where another agent has the same one. */
  readonly longLabel: string;
}

/** Makes agents of the values of `--agent`. Throws a `UserError` for a fault that is not the agent's own. */
export async function resolveEntrants(specs: readonly string[], worlds: readonly World[]): Promise<Entrant[]> {
  const candidates: Candidate[] = [];
  for (const spec of specs) {
    const [, label, text] = /^(?:([\w.-]+)=)?(.*)$/s.exec(spec.trim()) ?? [];
    candidates.push(...(await candidatesOf(text.trim(), label, worlds)));
  }
  const entrants = candidates.map(({ source, label, longLabel }) => {
    const shared = candidates.filter((other) => other.label === label).length > 1;
    return { label: shared ? longLabel : label, ...source };
  });
  const twin = entrants.find(({ label }, index) => entrants.findIndex((other) => other.label === label) < index);
  if (twin) throw new UserError(`Two agents are called ${quoted(twin.label)}. Label each, as in --agent "one=…".`);
  return entrants;
}

async function candidatesOf(text: string, label: string | undefined, worlds: readonly World[]): Promise<Candidate[]> {
  const only = (source: Source, short = text): Candidate[] => [
    { source, label: label ?? short, longLabel: label ?? text },
  ];
  const builtIns = [...new Set(worlds.flatMap((world) => Object.keys(world.agents)))];
  if (builtIns.includes(text)) {
    return only({ kind: "built-in", name: text, fingerprint: fingerprintOf("built-in", text) });
  }
  // A path with spaces needs no second layer of quotes.
  const words = statOf(text) ? [text] : wordsOf(text);
  if (!words[0]) throw new UserError("--agent needs a built-in name, a file or a command.");
  if (words.length === 1) {
    const [path] = words;
    if (statOf(path)?.isDirectory()) return pluginsIn(path, label, worlds);
    if (isPlugin(path)) return only(await pluginAt(path, worlds), parse(path).name);
    if (isModule(path)) return only(await bundleModule(path), parse(path).name);
    if (isCpp(path)) return only(await compileAgent(path), parse(path).name);
    refuseMisspelling(path, builtIns);
  }
  return only({ kind: "command", words, fingerprint: fingerprintOf("command", words) });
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
  if (!meant || statOf(word) || which.sync(word, { nothrow: true })) return;
  throw new UserError(`There is no agent ${quoted(word)}. Did you mean ${meant}? Built in are ${listed(builtIns)}.`);
}

async function pluginAt(path: string, worlds: readonly World[]): Promise<Source> {
  attempt(`read ${path}`, () => statSync(path));
  const fingerprint = fingerprintOf("plug-in", fileDigest(path));
  return { kind: "plug-in", library: resolve(path), hosts: await hostsFor(worlds), fingerprint };
}

async function pluginsIn(folder: string, prefix: string | undefined, worlds: readonly World[]): Promise<Candidate[]> {
  const paths = attempt(`read ${folder}`, () => readdirSync(folder))
    // macOS leaves a "._name" beside each file in an archive.
    .filter((name) => isPlugin(name) && !name.startsWith("."))
    .sort()
    .map((name) => join(folder, name));
  if (paths.length === 0) throw new UserError(`The folder ${folder} holds no plug-ins (.so files).`);
  const candidates: Candidate[] = [];
  for (const path of paths) {
    const label = `${prefix ? `${prefix}.` : ""}${basename(path, ".so")}`;
    candidates.push({ source: await pluginAt(path, worlds), label, longLabel: prefix ? label : path });
  }
  return candidates;
}
