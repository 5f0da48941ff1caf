import { stringify } from "csv-stringify/sync";
import { printable } from "../core/text/text.js";

/** Some spreadsheets split cells at a semicolon. */
export const csvLine = (cells: (string | number)[]): string =>
  stringify([cells.map((cell) => (typeof cell === "string" ? printable(cell) : cell))], {
    escape_formulas: true,
    quoted_match: ";",
  });

const MONTH =
  "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?";
/** What a spreadsheet would turn into a number, a date, a time or a truth value, such as 007, 1e5, 3-4 or may1. */
const VALUE = new RegExp(
  `^(true|false|(?=.*\\d)(?![-+])([\\d\\s.,:/%$()+-]|(?<=[\\d.])e(?=[-+]?\\d)|[ap]m|${MONTH})+)$`,
  "i",
);
/** The mark is the one that `escape_formulas` puts before a formula, and before a sign. */
export const asText = (name: string): string => (VALUE.test(name) ? `'${name}` : name);
