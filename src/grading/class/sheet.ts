import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { CsvError } from "csv-parse";
import { parse } from "csv-parse/sync";
import { decodeText } from "../../core/text/text.js";

/** A CSV file in which cells can be replaced while every other byte stays, whatever its encoding and its quoting. */
export class Sheet {
  /** The cells, as text. */
  readonly rows: readonly (readonly string[])[];

  private constructor(
    /** One character for each byte, unless the file is UTF-16. */
    private readonly source: string,
    private readonly encoding: "latin1" | "utf16le",
    private readonly start: number,
    private readonly cells: readonly (readonly string[])[],
    private readonly delimiter: string,
  ) {
    const textOf = (cell: string): string => (encoding === "latin1" ? decodeText(Buffer.from(cell, encoding)) : cell);
    this.rows = cells.map((row) => row.map((cell) => textOf(cell).trim()));
  }

  /** Undefined where the file is not CSV with this delimiter. */
  static read(bytes: Uint8Array, delimiter: string): Sheet | undefined {
    const mark = getBOMEncoding(bytes);
    const encoding = mark === "utf-16le" ? "utf16le" : "latin1";
    const source = Buffer.from(bytes).toString(encoding);
    const start = mark === "utf-8" ? 3 : mark === "utf-16le" ? 1 : 0;
    try {
      const options = { delimiter, record_delimiter: ["\r\n", "\n", "\r"], relax_column_count: true };
      return new Sheet(source, encoding, start, parse(source.slice(start), options), delimiter);
    } catch (error) {
      if (error instanceof CsvError) return undefined;
      throw error;
    }
  }

  /** The file with new values, by row, in one column. A row that ends before that column is lengthened. */
  filled(column: number, values: ReadonlyMap<number, string>): Buffer {
    const { source, delimiter } = this;
    let at = this.start;
    const lines = this.cells.map((cells, row) => {
      const written = cells.map((cell, index) => {
        if (index > 0) at += delimiter.length;
        const raw = source[at] === '"' ? `"${cell.replaceAll('"', '""')}"` : cell;
        at += raw.length;
        return raw;
      });
      const lineEnd = source.startsWith("\r\n", at) ? "\r\n" : source.charAt(at);
      at += lineEnd.length;
      const value = values.get(row);
      if (value !== undefined) written[column] = value.includes(delimiter) ? `"${value}"` : value;
      return written.join(delimiter) + lineEnd;
    });
    return Buffer.from(source.slice(0, this.start) + lines.join(""), this.encoding);
  }
}
