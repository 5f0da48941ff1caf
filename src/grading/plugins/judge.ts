import { basename } from "node:path";
import { counted, listed, quoted, visible } from "../../core/text/text.js";
import type { Execution } from "../course.js";
import { excerpt } from "../show.js";
import { type CaseFault, ENDING, faultOf, type Verdict, WHOLE_CASE } from "../verdict.js";
import { type Convention, keyOf, type Summary } from "./convention.js";

const PARTS = { game: 30, figures: 15, summary: 25, layout: 15, files: 5, ...ENDING };

const noGames = faultOf("no-game-files", WHOLE_CASE, "No game's file is written.");
const missingGames = faultOf("missing-game-files", ["game", "figures"], "Not every plug-in plays every valid map.");
const playedBadMap = faultOf("bad-input-played", ["game"], "A bad map or argument is not refused.");
const misnamed = faultOf("game-file-name", ["files"], "A game's file is not named as the rules say.");

/** Checks every game's file, and holds the summary to those files. */
export function judgeGames(convention: Convention, maps: readonly GivenMap[], execution: Execution): Verdict {
  const { created, algorithms } = execution;
  const faults: CaseFault[] = [];
  const games: PlayedGame[] = [];
  for (const [path, start] of created) {
    const name = basename(path);
    const map = maps.find((one) => name.startsWith(one.name)) ?? maps.find((one) => name.includes(one.name));
    if (!map || map.open || !convention.isGame(path, start)) continue;
    if (map.map === undefined) {
      faults.push(
        playedBadMap(`${map.name}${convention.extension} is not valid, but ${quoted(path)} tells of a game on it.`),
      );
      continue;
    }
    if (!convention.isWellNamed(path, map.name, algorithms)) {
      faults.push(misnamed(`${quoted(path)} should be ${convention.fileName}.`));
    }
    const file = convention.judgeGame(map.map, path, execution);
    faults.push(...file.faults.map(asOneOfMany));
    games.push({
      map,
      path,
      cell: file.cell,
      algorithm: name
        .replace(map.name, "")
        .replace(convention.extension, "")
        .replace(/\.[a-z]+$/, ""),
    });
  }

  const files = created.size > 0 ? excerpt("The new files", [...created.keys()].join("\n")) : ["It made no file."];
  const answer = games.map(({ path }) => created.get(path)).join("");
  if (games.length === 0) {
    return { parts: PARTS, faults: [noGames(`Each game needs its file, ${convention.fileName}.`, ...files)], answer };
  }
  const players = new Set(games.map(({ algorithm }) => keyOf(algorithm))).size;
  for (const map of maps.filter(({ map, open }) => map !== undefined && !open)) {
    const played = new Set(games.filter((game) => game.map === map).map(({ algorithm }) => keyOf(algorithm))).size;
    if (played >= Math.max(players, algorithms.length)) continue;
    const given = `The plug-ins are ${visible(listed(algorithms))}`;
    faults.push(
      missingGames(
        `${given}, but ${map.name}${convention.extension} has ${counted(played, "game's file", "games' files")}.`,
        ...files,
      ),
    );
  }
  faults.push(...judgeSummary(convention.summaryOf(execution), maps, games));
  const firstOfEach = faults.filter((fault, index) => faults.findIndex(({ kind }) => kind === fault.kind) === index);
  return { parts: PARTS, faults: firstOfEach, answer };
}

/** Among many games, one game's figures are not parts of their own, and one false file is not the whole case. */
function asOneOfMany(fault: CaseFault): CaseFault {
  const parts = fault.parts === WHOLE_CASE ? ["game", "figures", "layout"] : fault.parts;
  return { ...fault, parts: [...new Set(parts.map((part) => (part in PARTS ? part : "figures")))] };
}

/** A map of a case. */
export interface GivenMap {
  /** Its file's name, less the extension. */
  readonly name: string;
  readonly content: string | Uint8Array;
  readonly title: string;
  /** Absent where it is not valid. */
  readonly map?: unknown;
  /** Courses differ on it, so whatever is made of it is right. */
  readonly open?: boolean;
}

/** A game whose file was found. */
export interface PlayedGame {
  readonly map: GivenMap;
  /** As the file's name spells it. */
  readonly algorithm: string;
  readonly path: string;
  readonly cell?: number;
}

const noSummary = faultOf("no-summary", ["summary"], "There is no summary of the games.");
const misshapen = faultOf("summary-layout", ["layout"], "The summary is not laid out as the rules say.");
const falseSummary = faultOf("false-summary", ["summary"], "The summary does not agree with the games' files.");

/** Holds a summary to the games' files. Its corner cell and its order are open, and so are blanks for a bad input. */
export function judgeSummary(summary: Summary, maps: readonly GivenMap[], games: readonly PlayedGame[]): CaseFault[] {
  const { source } = summary;
  const mapNamed = (cell = ""): GivenMap | undefined =>
    maps.find(({ name }) => keyOf(name) === keyOf(cell)) ??
    maps.find(({ title }) => keyOf(title) !== "" && keyOf(title) === keyOf(cell));
  const headedTable = (rows: Summary["rows"]): Summary["rows"] => {
    const top = rows.findIndex((row) => row.slice(1).some(mapNamed) || (row.length === 1 && mapNamed(row[0])));
    return top < 0 ? [] : rows.slice(top);
  };
  const upright = headedTable(summary.rows);
  const columns = summary.rows[0]?.map((_, column) => summary.rows.map((row) => row[column] ?? ""));
  const [head, ...rows] = upright.length > 0 ? upright : headedTable(columns ?? []);
  const shown = excerpt(`${source} reads`, summary.rows.map((row) => row.join(" | ")).join("\n"));
  if (!head)
    return [
      noSummary(`${source} must hold a table, with a column for each map and a row for each algorithm.`, ...shown),
    ];

  const slip = upright.length > 0 ? summary.slip : "Each algorithm must have a row, and each map a column.";
  const faults = slip ? [misshapen(slip, ...shown)] : [];
  const headings = (mapNamed(head[0]) ? head : head.slice(1)).map(mapNamed);
  const cells = rows.flatMap(([algorithm, ...values]) =>
    values.map((text, column) => ({ algorithm, map: headings[column], text })),
  );
  const tellsOf = (cell: (typeof cells)[number], game: PlayedGame): boolean =>
    cell.map === game.map && keyOf(cell.algorithm) === keyOf(game.algorithm);
  const untrue = games.flatMap((game) => {
    const told = cells.filter((cell) => tellsOf(cell, game) && cell.text !== "");
    if (told.length === 0) return [`${source} has nothing for the game in ${quoted(game.path)}.`];
    const wrong = told.find(({ text }) => game.cell !== undefined && Number(text) !== game.cell);
    return wrong
      ? [`${source} gives ${quoted(wrong.text)} for the game in ${quoted(game.path)}, which leads to ${game.cell}.`]
      : [];
  });
  const invented = cells
    .filter((cell) => /^\d+$/.test(cell.text) && !cell.map?.open && !games.some((game) => tellsOf(cell, game)))
    .map(
      ({ algorithm, map, text }) =>
        `${source} gives ${text} for ${quoted(algorithm)} on ${map?.name ?? "no map"}, a game that has no file.`,
    );
  const [first] = [...untrue, ...invented];
  return first ? [...faults, falseSummary(first, ...shown)] : faults;
}
