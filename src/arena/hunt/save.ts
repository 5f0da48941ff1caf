import { existsSync } from "node:fs";
import { join } from "node:path";
import { looksLikeReplay, printReplay } from "../../core/contract/replay.js";
import type { World } from "../../core/contract/world.js";
import { makeFolder } from "../../system/make-folder.js";
import { OutputFile } from "../../system/output-file.js";
import { readText } from "../../system/read.js";
import type { Counterexample } from "./faults.js";

export interface SavedFault {
  readonly map: string;
  readonly replay: string;
  /** A free name beside them, for the output file of a game that is played again. */
  readonly output: string;
}

/** Writes a fault's map and replay under the first name that holds nothing else, so that earlier hunts' maps stay. */
export function saveFault(folder: string, world: World, { kind, replay }: Counterexample): SavedFault {
  makeFolder(folder);
  const [extension] = Object.values(world.formats);
  const isFree = (stem: string): boolean =>
    existsSync(stem + extension) ? readText(stem + extension) === replay.map : !existsSync(`${stem}.json`);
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
