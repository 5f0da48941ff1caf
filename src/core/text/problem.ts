import { MAX_CELLS, MAX_PROBLEMS } from "../limits.js";
import { grouped } from "./text.js";

/** Something wrong in a file. Lines and columns count from 1. */
export interface Problem {
  readonly message: string;
  readonly line?: number;
  readonly column?: number;
  /** @internal The file may keep its format's rules, but is larger than this engine takes. */
  readonly pastLimit?: boolean;
}

export type Parsed<Map> =
  | { readonly ok: true; readonly map: Map; readonly warnings: readonly Problem[] }
  | { readonly ok: false; readonly problems: readonly Problem[] };

/**
 * Parsing a map yields its problems one by one, since a large file may hold millions, and then returns the map.
 * Where a map is returned, what was yielded were only warnings.
 */
export type Parsing<Map> = Generator<Problem, Map | undefined>;

export function collect<Map>(reading: Parsing<Map>): Parsed<Map> {
  const problems: Problem[] = [];
  for (let next = reading.next(); problems.length < MAX_PROBLEMS; next = reading.next()) {
    if (next.done) return next.value ? { ok: true, map: next.value, warnings: problems } : { ok: false, problems };
    problems.push(next.value);
  }
  return {
    ok: false,
    problems: [...problems, { message: `Reading stopped after ${grouped(MAX_PROBLEMS)} problems.` }],
  };
}

/** `name:line:column: message`, the form that editors can follow. */
export function describeProblem(name: string, { line, column, message }: Problem): string {
  return `${[name, line, column].filter((part) => part !== undefined).join(":")}: ${message}`;
}

/** The problem with a map of this size, if it is past the limit. */
export function sizeProblem(rows: number, cols: number, limit = MAX_CELLS): Problem | undefined {
  if (rows * cols <= limit) return undefined;
  return {
    message: `${grouped(rows)} rows by ${grouped(cols)} columns is above the limit of ${grouped(limit)} cells.`,
    pastLimit: true,
  };
}
