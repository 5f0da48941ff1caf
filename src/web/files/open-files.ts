import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import type { PageWorld } from "../../core/contract/controls.js";
import { printReplay } from "../../core/contract/replay.js";
import type { Rules } from "../../core/contract/rules.js";
import type { Scenery } from "../../core/contract/scene.js";
import { worldOfFile } from "../../core/contract/world.js";
import { type OpenReplay, readReplay } from "../../core/play/replay-reader.js";
import type { OutputText } from "../../core/text/output-reader.js";
import { describeProblem, type Problem } from "../../core/text/problem.js";
import { decodeText, listed, printable } from "../../core/text/text.js";
import type { Content, GameFile, MapMode, UserFile } from "../page-data.js";
import { Tileset } from "../timeline/tileset.js";

export interface InputFile extends UserFile {
  /** Lends the whole of an output file that is too large to hold. `text` is then only its start. */
  stream?<Value>(use: (text: OutputText) => Value): Value;
}

export interface NamedGame extends OpenReplay<PageWorld> {
  /** Its file's name. */
  readonly name: string;
  /** Its replay's text, where that is at hand. */
  readonly text?: string;
  readonly faults?: GameFile["faults"];
}

export interface OpenGames {
  readonly title: string;
  /** One game, or two on the same map. */
  readonly games: readonly NamedGame[];
  /** Those of the map's file. */
  readonly warnings?: readonly string[];
}

export interface OpenMap {
  readonly world: PageWorld;
  readonly map: unknown;
  readonly file: UserFile;
  readonly warnings?: readonly string[];
}

/** Says why some files cannot be shown. */
export class Unopenable extends Error {
  /** @param needsMap Whether they could be, if a map came with them. */
  constructor(
    message: string,
    readonly needsMap = false,
  ) {
    super(message);
  }

  /** Gives a file's first few problems. */
  static for({ name }: UserFile, problems: readonly Problem[]): Unopenable {
    return new Unopenable(
      problems
        .slice(0, 5)
        .map((problem) => describeProblem(name, problem))
        .join("\n"),
    );
  }
}

export const userFile = (name: string, bytes: Uint8Array, origin: number): UserFile => ({
  name: printable(name),
  text: decodeText(bytes),
  origin,
  bom: getBOMEncoding(bytes) !== null,
});

export const isReplay = ({ name, text }: UserFile): boolean => /^\s*\{\s*"/.test(text) || /\.json$/i.test(name);
const isPage = ({ text }: UserFile): boolean => /^\s*<(!doctype html|html)/i.test(text);

/**
 * Opens a map; or the games in some replays, or in a map and its output files, given in any order.
 * Throws `Unopenable`.
 * @param rulesOf For output files, which do not say their rules.
 */
export function openFiles(
  files: readonly InputFile[],
  worlds: readonly PageWorld[],
  rulesOf: (world: PageWorld) => Rules | undefined = () => undefined,
): OpenGames | OpenMap {
  const page = files.find(isPage);
  if (page) throw new Unopenable(`${page.name} is a web page. Open it in a browser by itself.`);
  const others = files.filter((file) => !isReplay(file));
  const whole = others.filter(({ stream }) => !stream);
  // Keys come before extensions, because a house's report is named after the house.
  const maps = whole.filter(({ text }) => worlds.some((world) => world.recognises(text)));
  if (maps.length > 1) throw new Unopenable(`${maps[0].name} and ${maps[1].name} are both maps.`);
  const mapFile = maps.at(0) ?? whole.find(({ name, text }) => others.length > 1 && worldOfFile(worlds, name, text));
  if (others.length > 0 && !mapFile)
    throw new Unopenable(
      `${others[0].name} is not a map or a replay. If it is an output file, give its map too.`,
      true,
    );
  const gameFiles = files.filter((file) => file !== mapFile);
  if (gameFiles.length > 2) throw new Unopenable("At most two games can be shown side by side.");
  const map = mapFile && openMap(mapFile, worlds);
  if (map && gameFiles.length === 0) return map;

  const games = gameFiles.map((file) =>
    openReplay(map && !isReplay(file) ? audit(map, file, rulesOf(map.world)) : file, worlds),
  );
  const names = listed(games.map(({ name }) => name));
  if (games.length === 2 && !onSameMap(games[0], games[1]))
    throw new Unopenable(`${names} are games on different maps, so they cannot be shown side by side.`);
  if (map && gameFiles.every(isReplay) && !onSameMap(map, games[0]))
    throw new Unopenable(`${games[0].name} is a game on another map than ${map.file.name}. A replay needs no map.`);
  return { title: mapFile?.name ?? names, games, warnings: map?.warnings };
}

/** The world of a map's file, valid or not. Throws `Unopenable`. */
export function worldOfMap(file: UserFile, worlds: readonly PageWorld[]): PageWorld {
  const world = worldOfFile(worlds, file.name, file.text);
  if (!world || isReplay(file) || isPage(file)) throw new Unopenable(`${file.name} is not a map of any world.`);
  return world;
}

/** Throws `Unopenable`. */
export function openMap(file: UserFile, worlds: readonly PageWorld[]): OpenMap {
  const world = worldOfMap(file, worlds);
  const parsed = world.parse(file.text);
  if (!parsed.ok) throw Unopenable.for(file, parsed.problems);
  return { world, map: parsed.map, file, warnings: parsed.warnings.map((found) => describeProblem(file.name, found)) };
}

/** Throws `Unopenable`. */
export function openReplay(file: GameFile, worlds: readonly PageWorld[]): NamedGame {
  const opened = readReplay(file.text, worlds);
  if (!opened.ok) throw Unopenable.for(file, opened.problems.slice(0, 1));
  return { ...opened, name: file.name, text: file.text, faults: file.faults };
}

/** The replay of an output file, with all that `check` finds false in it. */
function audit({ world, map }: OpenMap, output: InputFile, rules?: Rules): GameFile {
  const { name, text, stream = (use) => use(text) } = output;
  const { replay, faults = [] } = stream((whole) => world.audit?.(map, whole, { record: name, rules })) ?? {};
  if (!replay) throw new Unopenable(`The ${world.name} has no output files. Give a replay instead.`);
  return {
    name,
    text: printReplay(replay),
    faults: faults.map((fault) => ({ text: describeProblem(name, fault), atEnd: fault.part !== "layout" })),
  };
}

/** What was opened, as plain data. An output file is kept as its replay, which has a limit to its size. */
export function contentOf(opened: OpenGames | OpenMap, mode: MapMode): Content {
  if ("file" in opened) return { show: "map", mode, world: opened.world.name, file: opened.file };
  const { title, games, warnings } = opened;
  return {
    show: "games",
    title,
    warnings,
    replays: games.map(({ name, replay, faults, text = printReplay(replay) }) => ({ name, text, faults })),
  };
}

type OnMap = Pick<OpenReplay<PageWorld>, "world" | "map"> & Partial<Pick<OpenReplay, "replay">>;

/** Whether two maps, or those of two games, look and brief alike. Their files may differ, as in their titles. */
export function onSameMap(a: OnMap, b: OnMap): boolean {
  const { world } = a;
  if (world !== b.world) return false;
  if (a.replay && a.replay.map === b.replay?.map) return true;
  if (JSON.stringify(world.brief(a.map)) !== JSON.stringify(world.brief(b.map))) return false;
  const [first, second] = [a, b].map(({ map }) => world.watch(world.start(map)));
  return first.actor === second.actor && lookAlike(first, second);
}

function lookAlike(a: Scenery, b: Scenery): boolean {
  if (JSON.stringify(a.grid) !== JSON.stringify(b.grid)) return false;
  const tileset = new Tileset();
  for (let cell = 0; cell < a.grid.size; cell++) {
    if (tileset.tileAt(a, cell) !== tileset.tileAt(b, cell)) return false;
    if (a.propsAt(cell).some(({ count }, i) => count !== b.propsAt(cell)[i].count)) return false;
  }
  return true;
}
