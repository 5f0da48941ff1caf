// Reads Moodle's grading worksheet and Canvas's export.
import { listed, quoted } from "../../core/text/text.js";
import { UserError } from "../../system/user-error.js";
import { idIn, numberIn, readSheet, type Sheet } from "./sheet.js";

/** A student's row. */
export interface Participant {
  readonly row: number;
  readonly id: string;
  readonly name: string;
  /** The cells before the marks: name, ids, address, and in Moodle the team. */
  readonly details: readonly string[];
}

/** A gradebook, with the place of one assignment's marks. */
export interface Gradebook {
  readonly system: "moodle" | "canvas";
  readonly sheet: Sheet;
  readonly participants: readonly Participant[];
  /** The other rows that go back, such as the headings. */
  readonly head: readonly number[];
  /** The columns that go back. */
  readonly columns: readonly number[];
  readonly column: number;
  readonly heading: string;
  readonly maximum: number;
  readonly decimalMark: string;
}

/**
 * Throws a `UserError` where it cannot be sure which cells are to be filled.
 * @param wanted The heading of the marks' column. For Canvas, the assignment's name or number will do.
 */
export function readGradebook(path: string, wanted?: string): Gradebook {
  const sheet = readSheet(path);
  const gradebook = asCanvas(path, sheet, wanted) ?? asMoodle(path, sheet, wanted);
  if (gradebook) return gradebook;
  throw new UserError(
    `${path} is neither Moodle's grading worksheet, whose rows start with "Participant" and a number, nor Canvas's ` +
      "export, which has the column ID. If a spreadsheet has saved it, save it as CSV.",
  );
}

const same = (a: string, b: string): boolean =>
  a.toLowerCase().normalize("NFKC") === b.trim().toLowerCase().normalize("NFKC");

function scaleOf(path: string, heading: string, maximum = ""): Pick<Gradebook, "heading" | "maximum" | "decimalMark"> {
  if (!(numberIn(maximum) > 0)) {
    throw new UserError(
      `The maximum of ${quoted(heading)} in ${path} is ${quoted(maximum)}. Write it as a plain number above 0, such as 100.`,
    );
  }
  return { heading, maximum: numberIn(maximum), decimalMark: /,\d+$/.test(maximum) ? "," : "." };
}

/** Its words are in the site's language, so its columns are known by what they hold. */
function asMoodle(path: string, sheet: Sheet, wanted?: string): Gradebook | undefined {
  const { rows } = sheet;
  const idOf = (cells: readonly string[]) => (cells.length > 2 ? /^\D+(\d+)$/.exec(cells[0])?.[1] : undefined);
  const top = rows.findIndex((cells) => cells.filter(Boolean).length > 2);
  const numbered = rows.flatMap((cells, row) => (row > top && idOf(cells) ? [row] : []));
  if (top < 0 || numbered.length === 0) return undefined;
  const headings = rows[top];
  const cellsOf = (column: number): string[] => numbered.map((row) => rows[row][column] ?? "");
  // After the grade comes its maximum, or the items of its scale, a line each. Either is the same for everyone.
  function isGrade(heading: string, column: number): boolean {
    const [next, ...others] = cellsOf(column + 1);
    if (next.includes("\n"))
      return others.every((cell) => cell === next) && cellsOf(column).every((cell) => next.includes(cell));
    // So may a year be. But a maximum has decimals, until a spreadsheet drops them, and a later heading repeats the grade's.
    const isRepeated = headings.slice(column + 1).some((later) => later.toLowerCase().includes(heading.toLowerCase()));
    return (/[.,]/.test(next) || isRepeated) && cellsOf(column + 1).every((cell) => numberIn(cell) === numberIn(next));
  }
  const named = headings.findIndex((heading) => same(heading, wanted ?? "Grade"));
  const column = named < 0 && wanted === undefined ? headings.findLastIndex(isGrade) : named;
  if (column < 0) {
    throw new UserError(
      wanted === undefined
        ? `${path} has no column of grades followed by one with the same maximum in every row. Name the grades' column with --column.`
        : `${path} has no column ${quoted(wanted)}.`,
    );
  }
  const [maximum, ...others] = cellsOf(column + 1);
  if (maximum.includes("\n") || same(headings[column + 1] ?? "", "Scale")) {
    throw new UserError(
      `The assignment of ${path} is graded on a scale, ${quoted(maximum.split(/\s*\n/).join(", "))}, and fogwalk gives points. ` +
        "In Moodle, set its grade type to Point and download the worksheet again. Or leave out --gradebook, and use grades.csv.",
    );
  }
  const scale = scaleOf(path, headings[column], maximum);
  const odd = others.findIndex((cell) => numberIn(cell) !== scale.maximum);
  if (odd >= 0)
    throw new UserError(
      `Row ${numbered[odd + 1] + 1} of ${path} has the maximum ${quoted(others[odd])}, not ${maximum}.`,
    );
  const participants = numbered.map((row) => {
    const details = rows[row].slice(0, column);
    return { row, id: idOf(rows[row]) ?? "", name: details[1], details };
  });
  return { system: "moodle", sheet, participants, head: [top], columns: [...headings.keys()], column, ...scale };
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
  // Canvas imports every other column too, staff's notes among them, over whatever has been entered since.
  const ownColumns = rows[top].findIndex((cell) => same(cell, "Section")) + 1 || assignments[0].column;
  const participants = rows.flatMap((cells, row) => {
    const [id, name] = [idIn(cells[idColumn]), cells.slice(0, idColumn).join(" ")];
    return row > top && /^\d+$/.test(id)
      ? [{ row, id, name, details: [name, ...cells.slice(idColumn, ownColumns)] }]
      : [];
  });
  const possible = rows.findIndex(
    (cells, row) => row > top && cells.slice(0, ownColumns).some((cell) => same(cell, "Points Possible")),
  );
  if (possible < 0)
    throw new UserError(
      `${path} has no row "Points Possible", so the assignment's maximum is not known. Export it again.`,
    );
  const posting = rows.findIndex((cells) => /^(manual posting|muted)/i.test(cells[column] ?? ""));
  const head = [top, posting, possible].filter((row) => row >= 0);
  const columns = [...Array(ownColumns).keys(), column];
  return {
    system: "canvas",
    sheet,
    participants,
    head,
    columns,
    column,
    ...scaleOf(path, heading, rows[possible][column]),
  };
}
