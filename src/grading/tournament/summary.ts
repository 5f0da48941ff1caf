import { quoted } from "../../core/text/text.js";
import type { Fault } from "../result.js";
import { excerpt } from "../show.js";
import { faultOf } from "../verdict.js";
import { keyOf, type Summary } from "./convention.js";

/** A map of a case. */
export interface TournamentMap {
  /** Its file's name, less the extension. */
  readonly name: string;
  readonly content: string | Uint8Array;
  readonly title: string;
  /** Absent where it is not valid. */
  readonly map?: unknown;
  /** It touches an open point, so whatever is made of it is right. */
  readonly open?: boolean;
}

/** A game whose file was found. */
export interface PlayedGame {
  readonly map: TournamentMap;
  /** As the file's name spells it. */
  readonly algorithm: string;
  readonly path: string;
  readonly cell?: number;
}

const noSummary = faultOf("no-summary", ["summary"], "There is no summary of the games.");
const misshapen = faultOf("summary-layout", ["layout"], "The summary is not laid out as the rules say.");
const falseSummary = faultOf("false-summary", ["summary"], "The summary does not agree with the games' files.");

/** Holds a summary to the games' files. Its corner cell and its order are open, and so are blanks for a bad input. */
export function judgeSummary(summary: Summary, maps: readonly TournamentMap[], games: readonly PlayedGame[]): Fault[] {
  const { source } = summary;
  const mapNamed = (cell = ""): TournamentMap | undefined =>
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
