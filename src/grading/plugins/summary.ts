import { counted, linesOf, quoted } from "../../core/text/text.js";
import { excerpt } from "../show.js";
import { type CaseFault, faultOf } from "../verdict.js";
import { type GivenMap, keyOf, type PlayedGame, type Summary } from "./convention.js";

const noSummary = faultOf("no-summary", ["summary"], "There is no summary of the games.");
const misshapen = faultOf("summary-layout", ["layout"], "The summary is not laid out as the rules say.");
const falseSummary = faultOf("false-summary", ["summary"], "The summary does not agree with the games' files.");

interface Cell {
  readonly algorithm: string;
  readonly map?: GivenMap;
  readonly text: string;
}

/**
 * Reads a summary, whose corner cell and order are the program's to choose.
 * @param untruths Sentences on what is false in its cells.
 */
export function judgeSummary(
  summary: Summary,
  maps: readonly GivenMap[],
  untruths: (cells: readonly Cell[]) => string[],
): CaseFault[] {
  const { source } = summary;
  const mapNamed = (cell = ""): GivenMap | undefined =>
    maps.find(({ name }) => keyOf(name) === keyOf(cell)) ??
    maps.find(({ text }) => keyOf(cell) !== "" && keyOf(linesOf(text).next().value ?? "") === keyOf(cell));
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

  const misplaced = upright.length > 0 ? summary.misplaced : "Each algorithm must have a row, and each map a column.";
  const faults = misplaced ? [misshapen(misplaced, ...shown)] : [];
  const headings = (mapNamed(head[0]) ? head : head.slice(1)).map(mapNamed);
  const cells = rows.flatMap(([algorithm, ...values]) =>
    values.map((text, column) => ({ algorithm, map: headings[column], text })),
  );
  const [first] = untruths(cells.filter(({ text }) => text !== ""));
  return first ? [...faults, falseSummary(`${source} ${first}`, ...shown)] : faults;
}

/** Holds a summary's cells to the games' files. */
export function againstGames(cells: readonly Cell[], games: readonly PlayedGame[]): string[] {
  const tellsOf = (cell: Cell, game: PlayedGame): boolean =>
    cell.map === game.map && keyOf(cell.algorithm) === keyOf(game.algorithm);
  const untrue = games.flatMap((game) => {
    const told = cells.filter((cell) => tellsOf(cell, game));
    if (told.length === 0) return [`has nothing for the game in ${quoted(game.path)}.`];
    const wrong = told.find(({ text }) => game.cell !== undefined && Number(text) !== game.cell);
    return wrong
      ? [`gives ${quoted(wrong.text)} for the game in ${quoted(game.path)}, which leads to ${game.cell}.`]
      : [];
  });
  const invented = cells
    .filter((cell) => /^\d+$/.test(cell.text) && !cell.map?.disputed && !games.some((game) => tellsOf(cell, game)))
    .map(
      ({ algorithm, map, text }) =>
        `gives ${text} for ${quoted(algorithm)} on ${map?.name ?? "no map"}, a game that has no file.`,
    );
  return [...untrue, ...invented];
}

/** Where there are no games' files, each map must still have a score for each plug-in. */
export function againstCount(cells: readonly Cell[], maps: readonly GivenMap[], plugins: number): string[] {
  return maps.flatMap((map) => {
    const { length } = cells.filter((cell) => cell.map === map && /^\d+$/.test(cell.text));
    return length < plugins ? [`has ${counted(length, "score")} for ${map.name}, and not ${plugins}.`] : [];
  });
}
