import Table, { type HorizontalAlignment } from "cli-table3";

/** A table with a frame and no colour. */
export function table(head: string[], colAligns: HorizontalAlignment[], rows: string[][]): string {
  const lines = new Table({ head, colAligns, style: { head: [], border: [], compact: true } });
  for (const row of rows) lines.push(row);
  return lines.toString();
}
