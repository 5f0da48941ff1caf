import { listed, quoted } from "../../core/text/text.js";
import { UserError } from "../../system/user-error.js";
import type { Origin } from "./owners.js";
import { readSheet, type Sheet } from "./sheet.js";

const SYSTEMS = { moodle: "Moodle's", canvas: "Canvas's" } as const;

/** A student's row. */
export interface Participant {
  readonly row: number;
  readonly id: string;
  readonly name: string;
  /** The cells by which a folder that was named by hand may be known: name, ids, address. */
  readonly identifiers: readonly string[];
}

/** Moodle's grading worksheet or Canvas's export, with the place of one assignment's marks. */
export interface Gradebook {
  readonly system: keyof typeof SYSTEMS;
  readonly sheet: Sheet;
  readonly participants: readonly Participant[];
  readonly column: number;
  readonly heading: string;
  readonly maximum: number;
  readonly decimalMark: string;
}

/** A mark as it is written with either decimal mark, or NaN. */
export const numberIn = (cell = ""): number =>
  /^\d+([.,]\d+)?$/.test(cell) ? Number(cell.replace(",", ".")) : Number.NaN;

/**
 * Throws a `UserError` where it cannot be sure which cells are to be filled.
 * @param wanted The heading of the marks' column. For Canvas, the assignment's name or number will do.
 */
export function readGradebook(path: string, origin: Origin, wanted?: string): Gradebook {
  const sheet = readSheet(path);
  const gradebook = asCanvas(path, sheet, wanted) ?? asMoodle(path, sheet, wanted);
  if (gradebook) {
    if (origin === "folder" || origin === gradebook.system) return gradebook;
    throw new UserError(`${path} is ${SYSTEMS[gradebook.system]}, but the download is ${SYSTEMS[origin]}.`);
  }
  throw new UserError(
    `${path} is neither Moodle's grading worksheet, whose rows start with "Participant" and a number, nor Canvas's ` +
      "export, which has the column ID. If a spreadsheet has saved it, save it as CSV.",
  );
}

const same = (a: string, b: string): boolean => a.toLowerCase().normalize() === b.trim().toLowerCase().normalize();

function scaleOf(path: string, heading: string, maximum = ""): Pick<Gradebook, "heading" | "maximum" | "decimalMark"> {
  // 1,000 is a thousand to some and one to others.
  if (!(numberIn(maximum) > 0) || /^\d+[.,]\d{3}$/.test(maximum)) {
    throw new UserError(
      `The maximum of ${quoted(heading)} in ${path} is ${quoted(maximum)}. Write it as a plain number above 0, such as 100.`,
    );
  }
  return { heading, maximum: numberIn(maximum), decimalMark: maximum.includes(",") ? "," : "." };
}

/** Its words are in the site's language, so its columns are known by what they hold. */
function asMoodle(path: string, sheet: Sheet, wanted?: string): Gradebook | undefined {
  const { rows } = sheet;
  const idOf = (cells: readonly string[]) => (cells.length > 2 ? /^\D+(\d+)$/.exec(cells[0])?.[1] : undefined);
  const isFull = (cells: readonly string[]): boolean => cells.filter(Boolean).length > 2;
  const top = rows.findIndex(isFull);
  const numbered = rows.flatMap((cells, row) => (row > top && idOf(cells) ? [row] : []));
  if (top < 0 || numbered.length === 0) return undefined;
  const headings = rows[top];
  const cellsOf = (column: number): string[] => numbered.map((row) => rows[row][column] ?? "");
  // The maximum, which is the same for everyone, follows the grade.
  const isGrade = (heading: string, column: number): boolean =>
    // So may a year follow an id. But a maximum has decimals, until a spreadsheet drops them, and its heading or
    // "Last modified (grade)" repeats the grade's.
    (/[.,]/.test(cellsOf(column + 1)[0]) ||
      headings.slice(column + 1).some((later) => later.toLowerCase().includes(heading.toLowerCase()))) &&
    cellsOf(column).every((cell) => cell === "" || numberIn(cell) >= 0) &&
    cellsOf(column + 1).every((cell, _, [first]) => numberIn(cell) === numberIn(first));
  const column =
    wanted === undefined ? headings.findLastIndex(isGrade) : headings.findIndex((heading) => same(heading, wanted));
  if (column < 0) {
    throw new UserError(
      wanted === undefined
        ? `${path} has no column of grades followed by one with the same maximum in every row. Name the grades' column with --column.`
        : `${path} has no column ${quoted(wanted)}.`,
    );
  }
  const [maximum, ...others] = cellsOf(column + 1);
  const scale = scaleOf(path, headings[column], maximum);
  const odd = others.findIndex((cell) => numberIn(cell) !== scale.maximum);
  if (odd >= 0) {
    throw new UserError(
      `Row ${numbered[odd + 1] + 1} of ${path} has the maximum ${quoted(others[odd])}, not ${maximum}.`,
    );
  }
  const participants = numbered.map((row) => {
    const id = idOf(rows[row]) ?? "";
    return { row, id, name: rows[row][1], identifiers: [id, ...rows[row].slice(0, column)] };
  });
  return { system: "moodle", sheet, participants, column, ...scale };
}

function asCanvas(path: string, sheet: Sheet, wanted?: string): Gradebook | undefined {
  const { rows } = sheet;
  const top = rows.findIndex((cells) => cells.some((cell) => same(cell, "ID")));
  // An assignment's heading ends in its number.
  const assignments = (rows[top] ?? []).flatMap((heading, column) => {
    const [, name, number] = /^(.*?)\s*\((\d+)\)$/s.exec(heading) ?? [];
    return name === undefined ? [] : [{ heading, column, names: [heading, name, number] }];
  });
  if (assignments.length === 0) return undefined;
  const chosen = assignments.filter(({ names }) => wanted === undefined || names.some((name) => same(name, wanted)));
  if (chosen.length !== 1) {
    const headings = assignments.map(({ heading }) => quoted(heading));
    throw new UserError(`Say with --column which assignment of ${path} to fill: ${listed(headings, "or")}.`);
  }
  const [{ heading, column }] = chosen;
  const idColumn = rows[top].findIndex((cell) => same(cell, "ID"));
  const participants = rows.flatMap((cells, row) => {
    // A spreadsheet may have given the number decimals, or grouped its digits.
    const id = (cells[idColumn] ?? "").replace(/[.,]00?$/, "").replace(/[.,'\s](?=\d{3})/g, "");
    return row > top && id ? [{ row, id, name: cells[0], identifiers: cells.slice(0, assignments[0].column) }] : [];
  });
  // The row "Points Possible" has no id.
  const possible = rows.find((cells, row) => row > top && !cells[idColumn] && /\d/.test(cells[column] ?? ""));
  return { system: "canvas", sheet, participants, column, ...scaleOf(path, heading, possible?.[column]) };
}
