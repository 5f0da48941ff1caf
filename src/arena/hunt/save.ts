import { accessSync, constants, existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { looksLikeReplay, printReplay } from "../../core/contract/replay.js";
import type { World } from "../../core/contract/world.js";
import { statOf } from "../../system/files.js";
import { makeFolder } from "../../system/make-folder.js";
import { OutputFile } from "../../system/output-file.js";
import { readText } from "../../system/read.js";
import { attempt, UserError } from "../../system/user-error.js";
import type { Counterexample } from "./hunt.js";

export interface SavedFault {
  readonly map: string;
  readonly replay: string;
  /** A free name beside them, for the output file of a game that is played again. */
  readonly output: string;
}

/** Throws a `UserError` now, and not after the search, where the faults could not be saved. */
export function checkFaultFolder(folder: string): void {
  let nearest = resolve(folder);
  while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  if (statOf(nearest)?.isFile()) throw new UserError(`Cannot write in ${folder}: ${nearest} is not a folder.`);
  attempt(`write in ${folder}`, () => accessSync(nearest, constants.W_OK));
}

/**
 * Writes a fault's map and replay under the first name that holds nothing else, so that earlier hunts' maps stay.
 * @param saved This hunt's other faults, which may have the same map.
 */
export function saveFault(
  folder: string,
  world: World,
  { kind, replay }: Counterexample,
  saved: readonly SavedFault[],
): SavedFault {
  makeFolder(folder);
  const [extension] = Object.values(world.formats);
  const isFree = (stem: string): boolean =>
    !saved.some(({ map }) => map === stem + extension) &&
    (existsSync(stem + extension) ? readText(stem + extension) === replay.map : !existsSync(`${stem}.json`));
  const stem = firstName(join(folder, kind), isFree);
  const write = (path: string, text: string, recognises: (start: string) => boolean): string => {
    const file = new OutputFile(path, { name: "an earlier hunt's", recognises });
    file.write(text);
    file.commit();
    return path;
  };
  return {
    map: write(stem + extension, replay.map, () => true),
    replay: write(`${stem}.json`, printReplay(replay), looksLikeReplay),
    output: `${firstName(`${stem}-output`, (name) => !existsSync(`${name}.txt`))}.txt`,
  };
}

function firstName(base: string, isFree: (name: string) => boolean): string {
  for (let number = 1; ; number++) if (isFree(`${base}-${number}`)) return `${base}-${number}`;
}
