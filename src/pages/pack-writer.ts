import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { parseJson } from "../arena/match/format.js";
import { MAX_REPLAY_BYTES } from "../core/limits.js";
import { collectGarbageIfLarge } from "../system/garbage.js";
import { hashOf } from "../system/hash.js";
import { makeFolder } from "../system/make-folder.js";
import { OutputFile } from "../system/output-file.js";
import { readText } from "../system/read.js";
import { attempt } from "../system/user-error.js";
import { type GamePack, PACK_PROPERTY } from "../web/page-data.js";

/** A pack is written out once it holds this many characters. The last stays in the page. */
const PACK_SIZE = 2_000_000;
/** Named by its content, a script is never mistaken by an older page for the one that it replaced. */
const SCRIPT_NAME = /^games-[0-9a-f]{32}\.js$/;

const readJson = (path: string): { map?: unknown } => parseJson(readText(path, MAX_REPLAY_BYTES)) ?? {};

/** Gathers a report's replays, a few at a time, into scripts beside the page. */
export class PackWriter {
  readonly scripts: [number, string][] = [];
  pack: GamePack = { maps: [], games: {} };
  private readonly folder: string;
  private readonly names = new Set<string>();
  private size = 0;
  private last = 0;

  constructor(pagePath: string) {
    this.folder = `${pagePath.replace(/\.html?$/i, "")}-games`;
  }

  /** Games come in the order of their numbers, so those on one map come together. */
  async add(game: number, matchFolder: string, replay: string): Promise<void> {
    if (this.size >= PACK_SIZE) {
      this.flush();
      // Ctrl-C is heard only between ticks.
      await setImmediate();
    }
    this.last = game;
    const { maps, games } = this.pack;
    const path = join(matchFolder, replay);
    const length = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    collectGarbageIfLarge({ length });
    const { map, ...rest } = length > 0 ? readJson(path) : {};
    collectGarbageIfLarge({ length });
    if (typeof map !== "string") {
      games[game] = `The replay ${replay} is missing or damaged.`;
      return;
    }
    if (maps.at(-1) === map) this.size -= map.length;
    else maps.push(map);
    this.size += length;
    games[game] = [maps.length - 1, rest];
  }

  /** Removes the scripts of earlier reports, and nothing else. */
  removeStale(): void {
    if (!existsSync(this.folder)) return;
    attempt(`tidy ${this.folder}`, () => {
      for (const name of readdirSync(this.folder))
        if (SCRIPT_NAME.test(name) && !this.names.has(name)) rmSync(join(this.folder, name));
    });
  }

  private flush(): void {
    const script = `document.currentScript.${PACK_PROPERTY} = ${JSON.stringify(this.pack)};\n`;
    const name = `games-${hashOf(script)}.js`;
    makeFolder(this.folder);
    const file = new OutputFile(join(this.folder, name), { name: "a report's script", recognises: () => true });
    file.write(script);
    file.commit();
    this.names.add(name);
    this.scripts.push([this.last, `${encodeURIComponent(basename(this.folder))}/${name}`]);
    this.pack = { maps: [], games: {} };
    this.size = 0;
  }
}
