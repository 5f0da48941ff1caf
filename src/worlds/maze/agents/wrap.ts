/** The sides of a maze as far as they are known, each 0 while it is not. A side may be a multiple of the true one. */
export interface Wrap {
  readonly rows: number;
  readonly cols: number;
}

export const NO_WRAP: Wrap = { rows: 0, cols: 0 };

/** Where a player is, counted from its start as if the maze did not wrap. */
export interface Position {
  readonly row: number;
  readonly col: number;
}

export const gcd = (a: number, b: number): number => (b === 0 ? Math.abs(a) : gcd(b, a % b));

/** A row or a column, brought inside a side. */
export function fold(line: number, side: number): number {
  if (side === 0 || (line >= 0 && line < side)) return line;
  return line - Math.floor(line / side) * side;
}

/**
 * What follows from two positions being one cell: they lie a whole number of sides apart, in each direction.
 * Returns `wrap` itself where that is no news.
 */
export function narrowed(wrap: Wrap, a: Position, b: Position): Wrap {
  const rows = gcd(wrap.rows, a.row - b.row);
  const cols = gcd(wrap.cols, a.col - b.col);
  return rows === wrap.rows && cols === wrap.cols ? wrap : { rows, cols };
}

export const describeWrap = ({ rows, cols }: Wrap): string =>
  [rows && `every ${rows} rows`, cols && `every ${cols} columns`].filter(Boolean).join(" and ");
