import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { CsvError, parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { decodeText } from "../../core/text/text.js";
import { FileTooLarge, readStart } from "../../system/read.js";
import { UserError } from "../../system/user-error.js";

const MAX_SHEET_BYTES = 16 * 2 ** 20;

/** A cell as the file has it. */
export interface Cell {
  readonly value: string;
  readonly quoted?: boolean;
}

/** A CSV file as a spreadsheet may have saved it. */
export interface Sheet {
  readonly cells: readonly (readonly Cell[])[];
  /** The cells' trimmed text. */
  readonly rows: readonly (readonly string[])[];
  /** A file of these cells, with this one's encoding, delimiter and line ends. */
  save(cells: readonly (readonly Cell[])[]): Buffer;
}

/** Throws a `UserError` where the file is not CSV. */
export function readSheet(path: string): Sheet {
  const bytes = Buffer.from(readStart(path, MAX_SHEET_BYTES + 1));
  if (bytes.length > MAX_SHEET_BYTES) throw new FileTooLarge(path, MAX_SHEET_BYTES);
  // As Latin-1 every byte is a character, so a copy keeps the cells' bytes whatever their code page.
  const mark = getBOMEncoding(bytes);
  const encoding = mark === "utf-16le" ? "utf16le" : "latin1";
  const start = bytes.subarray(0, mark === "utf-8" ? 3 : mark ? 2 : 0);
  const source = bytes.toString(encoding, start.length);
  const delimiter = delimiterOf(source);
  let cells: Cell[][];
  try {
    cells = parse(source, {
      delimiter,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      cast: (value, { quoting }) => ({ value, quoted: quoting }),
    }) as unknown as Cell[][];
  } catch (error) {
    throw error instanceof CsvError ? new UserError(`${path} is not a whole CSV file. ${error.message}.`) : error;
  }
  const textOf = ({ value }: Cell): string =>
    encoding === "latin1" ? decodeText(Buffer.from(value, encoding)) : value;
  return {
    cells,
    rows: cells.map((row) => row.map((cell) => textOf(cell).trim())),
    save(rows) {
      const text = stringify([...rows], {
        delimiter,
        record_delimiter: /\r\n?|\n/.exec(source)?.[0],
        eof: /[\r\n]$/.test(source),
        quoted_match: /[\r\n]/,
        cast: {
          object: ({ value, quoted }) => ({
            value: `${value}`,
            ...(quoted === true && { quoted, quoted_empty: true }),
          }),
        },
      });
      return Buffer.concat([start, Buffer.from(text, encoding)]);
    },
  };
}

/** csv-parse's search fails on quotes and on letters outside ASCII, so it is shown only the first line's punctuation. */
function delimiterOf(source: string): string {
  const punctuation = /[,;\t]+/.exec(source.replace(/"[^"]*"|[^,;\t\r\n"]+/g, ""))?.[0] ?? ",";
  const rest = parse(punctuation, { delimiter_auto: true }).flat().join("");
  return [...punctuation].find((char) => !rest.includes(char)) ?? ",";
}

/** A number as any locale writes it, or NaN. `1,000` is a thousand to some and one to others, so it is NaN too. */
export function numberIn(cell = ""): number {
  const text = cell.replace("−", "-").replace(/(?<=\d)[\s'’](?=\d{3})/g, "");
  if (/^[-+]?\d(\.\d+)?e[-+]?\d+$/i.test(text)) return Number(text);
  const [, whole, fraction = "0"] =
    /^([-+]?\d+|[-+]?(?=[.,]))(?:[.,](\d+))?$/.exec(text) ??
    /^(\d{1,3}(?:,\d{3})+)\.(\d+)$/.exec(text) ??
    /^(\d{1,3}(?:\.\d{3})+),(\d+)$/.exec(text) ??
    [];
  const isClear = whole !== undefined && !/^[-+]?[1-9]\d{0,2}[.,]\d{3}$/.test(text);
  return isClear ? Number(`${whole.replace(/[.,]/g, "")}.${fraction}`) : Number.NaN;
}

/** An id, to which a spreadsheet may have given decimals, or whose digits it may have grouped. */
export const idIn = (cell = ""): string => cell.replace(/[.,]00?$/, "").replace(/[.,'’\s](?=\d{3})/g, "");
