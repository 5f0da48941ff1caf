// What each agent sees in the sandbox.
import { homedir, tmpdir } from "node:os";
import { dirname, resolve } from "node:path";
import which from "which";
import type { World } from "../../core/contract/world.js";
import { quoted } from "../../core/text/text.js";
import { isWithin, realPathOf } from "../../system/files.js";
import { type Sandbox, systemPaths } from "../../system/sandbox/mounts.js";
import { UserError } from "../../system/user-error.js";
import { fogwalkFilesUnder } from "../match/fogwalk-files.js";
import { cacheFolder } from "./cache.js";
import { linkedLibraries } from "./linked-libraries.js";
import { foldersOf, statOf } from "./sources.js";
import type { AgentSpec } from "./spec.js";

const isFile = (path: string): boolean => statOf(path)?.isFile() === true;
const isSystems = (path: string): boolean => systemPaths().some((folder) => isWithin(path, folder));

/** An agent's folders, and the files in them by which it was entered. */
function pathsOf(spec: AgentSpec): string[] {
  if (spec.kind === "built-in") return [];
  if (spec.kind === "plug-in") return [resolve(spec.path)];
  const folders = (spec.kind === "command" ? foldersOf(spec.words) : [dirname(spec.path)]).map((path) => resolve(path));
  const named = (spec.kind === "command" ? spec.words : [spec.path]).filter(isFile).map((path) => resolve(path));
  return [...folders, ...named.filter((path) => folders.includes(dirname(path)))];
}

/**
 * For each agent, a sandbox that shows its own folders, less the other agents and these paths.
 * @param hide Files and folders, such as the maps and the results.
 */
export function sandboxesFor(specs: readonly AgentSpec[], hide: readonly string[]): Sandbox[] {
  const paths = specs.map(pathsOf);
  // A library of the system's that one agent names is still everyone's.
  const agents = paths.flatMap((own) => own.map(realPathOf)).filter((path) => !isSystems(path));
  const unwanted = [...new Set([...[...hide, cacheFolder()].map(realPathOf), ...agents])];
  const folders = new Set(unwanted.filter((path) => !isFile(path)));

  return specs.map((spec, index) => {
    const linked = spec.kind === "plug-in" ? linkedLibraries(spec.path) : [];
    const read = [...paths[index], ...linked.filter((path) => !agents.includes(realPathOf(path)))];
    const own = read.map(realPathOf);
    const tooWide = own.find((path) => [homedir(), tmpdir()].some((shared) => isWithin(realPathOf(shared), path)));
    if (tooWide) {
      throw new UserError(
        `The folder of the agent ${quoted(spec.label)} is ${tooWide}, and the sandbox would show it all of that. ` +
          "Give the agent a folder of its own.",
      );
    }
    const program =
      spec.kind === "command" ? (which.sync(spec.words[0], { nothrow: true }) ?? spec.words[0]) : process.execPath;
    const needed = [...own, realPathOf(dirname(program))];
    const hidden = new Set(unwanted.filter((path) => !needed.some((inner) => isWithin(inner, path))));
    // There may be many thousands of maps, so a file is listed only where it would otherwise be seen.
    const isSeen = (file: string): boolean =>
      !hidden.has(dirname(file)) && (isSystems(file) || own.some((folder) => isWithin(file, folder)));
    return { read, hide: [...hidden].filter((path) => folders.has(path) || isSeen(path)) };
  });
}

/** The same, less the maps and results that now lie in the agent's folders, though no command names them. */
export function withoutFogwalkFiles({ read = [], hide = [], ...rest }: Sandbox, worlds: readonly World[]): Sandbox {
  const folders = read.map(realPathOf).filter((path) => statOf(path)?.isDirectory());
  const found = folders.flatMap((folder) => fogwalkFilesUnder(folder, worlds));
  return { ...rest, read, hide: [...new Set([...hide, ...found])] };
}
