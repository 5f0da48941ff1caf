import type { PageWorld } from "../../core/contract/controls.js";
import { printReplay } from "../../core/contract/replay.js";
import type { Rules } from "../../core/contract/rules.js";
import { worldOfFile } from "../../core/contract/world.js";
import { type OpenReplay, readReplay } from "../../core/play/replay-reader.js";
import type { OutputText } from "../../core/text/output-reader.js";
import { describeProblem } from "../../core/text/problem.js";
import { listed } from "../../core/text/text.js";
import type { Content, MapMode, UserFile } from "../page-data.js";
import { onSameMap } from "./same-map.js";

export interface InputFile extends UserFile {
  /** Lends the whole of an output file that is too large to hold. `text` is then only its start. */
  stream?<Value>(use: (text: OutputText) => Value): Value;
}

export interface NamedGame extends OpenReplay<PageWorld> {
  /** Its file's name. */
  readonly name: string;
  /** Its replay's text, where that is at hand. */
  readonly text?: string;
}

export interface OpenGames {
  readonly title: string;
  /** One game, or two on the same map. */
  readonly games: readonly NamedGame[];
  /** What is false in an output file. */
  readonly notes: readonly string[];
}

export interface OpenMap {
  readonly world: PageWorld;
  readonly map: unknown;
  readonly file: UserFile;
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
}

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

  const read = gameFiles.map((file) => (map && !isReplay(file) ? audit(map, file, rulesOf(map.world)) : { file }));
  const games = read.map(({ file }) => openReplay(file, worlds));
  const names = listed(games.map(({ name }) => name));
  if (games.length === 2 && !onSameMap(games[0], games[1]))
    throw new Unopenable(`${names} are games on different maps, so they cannot be shown side by side.`);
  if (map && gameFiles.every(isReplay) && !onSameMap(map, games[0]))
    throw new Unopenable(`${games[0].name} is a game on another map than ${map.file.name}. A replay needs no map.`);
  return { title: mapFile?.name ?? names, games, notes: read.flatMap((game) => ("note" in game && game.note) || []) };
}

/** Throws `Unopenable`, with the file's first few problems. */
export function openMap(file: UserFile, worlds: readonly PageWorld[]): OpenMap {
  const world = worldOfFile(worlds, file.name, file.text);
  if (!world || isReplay(file) || isPage(file)) throw new Unopenable(`${file.name} is not a map of any world.`);
  const parsed = world.parse(file.text);
  if (parsed.ok) return { world, map: parsed.map, file };
  throw new Unopenable(
    parsed.problems
      .slice(0, 5)
      .map((problem) => describeProblem(file.name, problem))
      .join("\n"),
  );
}

/** Throws `Unopenable`. */
export function openReplay({ name, text }: UserFile, worlds: readonly PageWorld[]): NamedGame {
  const opened = readReplay(text, worlds);
  if (!opened.ok) throw new Unopenable(describeProblem(name, opened.problems[0]));
  return { ...opened, name, text };
}

/** The replay of an output file, and what is false in it. */
function audit({ world, map }: OpenMap, output: InputFile, rules?: Rules): { file: UserFile; note?: string } {
  const { name, text, stream = (use) => use(text) } = output;
  const { replay, faults } = stream((whole) => world.audit?.(map, whole, { record: name, rules })) ?? {};
  if (!replay) throw new Unopenable(`The ${world.name} has no output files. Give a replay instead.`);
  return { file: { name, text: printReplay(replay) }, note: faults?.[0] && describeProblem(name, faults[0]) };
}

/** What was opened, as plain data. An output file is kept as its replay, which has a limit to its size. */
export function contentOf(opened: OpenGames | OpenMap, mode: MapMode): Content {
  if ("file" in opened) return { show: "map", mode, world: opened.world.name, file: opened.file };
  const { title, games, notes } = opened;
  return {
    show: "games",
    title,
    notes,
    replays: games.map(({ name, replay, text = printReplay(replay) }) => ({ name, text })),
  };
}
