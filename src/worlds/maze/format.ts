import { Grid } from "../../core/grid/grid.js";
import { collect, type Parsed, type Problem, sizeProblem } from "../../core/text/problem.js";
import { lineEndProblem, setsKey } from "../../core/text/settings.js";
import { decodeText, linesOf } from "../../core/text/text.js";
import type { Maze } from "./maze.js";

// Courses check these messages automatically, so every character of them is fixed.
const HEADER_HEADING = "Bad maze file header:";
const BODY_HEADING = "Bad maze in maze file:";

const KEYS = ["MaxSteps", "Rows", "Cols"] as const;
export const HEADER_LINES = 1 + KEYS.length;
export const MAX_NUMBER = 2 ** 31 - 1;
const [WALL, PASSAGE, START, TREASURE, NEWLINE] = [..."# @$\n"].map((char) => char.charCodeAt(0));

export interface MazeProblem extends Problem {
  /** The heading that the program prints it under. The size limit has none: it is ours, not the courses'. */
  readonly heading?: string;
}

function numberOn(line: string, key: string): number | undefined {
  const value = Number(line.match(new RegExp(`^[ \\t]*${key}[ \\t]*=[ \\t]*(\\d+)[ \\t]*$`))?.[1]);
  return value >= 1 && value <= MAX_NUMBER ? value : undefined;
}

type Header = Pick<Maze, "title" | "maxSteps" | "grid">;

export function* readHeader(lines: Iterator<string, undefined>): Generator<MazeProblem, Header | undefined> {
  const title = (lines.next().value ?? "").trim();
  const numbers: number[] = [];
  for (const [index, key] of KEYS.entries()) {
    const got = lines.next().value ?? "";
    const line = index + 2;
    const value = numberOn(got, key);
    if (value) numbers.push(value);
    else yield { heading: HEADER_HEADING, message: `expected in line ${line} - ${key} = <num>\ngot: ${got}`, line };
  }
  if (numbers.length < KEYS.length) return undefined;

  const [maxSteps, rows, cols] = numbers;
  const tooLarge = sizeProblem(rows, cols);
  if (tooLarge) {
    yield { ...tooLarge, line: HEADER_LINES };
    return undefined;
  }
  return { title, maxSteps, grid: new Grid(rows, cols, true) };
}

/** Yields a file's problems in the order in which the program prints them, and returns its maze if there are none. */
export function* readMaze(text: string): Generator<MazeProblem, Maze | undefined> {
  const lines = linesOf(text);
  const header = yield* readHeader(lines);
  if (!header) return undefined;
  const { title, maxSteps, grid } = header;
  const { walls, starts, treasures, faulty } = readBody(lines, grid);
  if (starts.length === 1 && treasures.length === 1 && !faulty) {
    return { title, maxSteps, grid, walls, start: starts[0], treasure: treasures[0] };
  }
  if (starts.length === 0) yield { heading: BODY_HEADING, message: "Missing @ in maze" };
  if (treasures.length === 0) yield { heading: BODY_HEADING, message: "Missing $ in maze" };
  if (starts.length > 1) yield { heading: BODY_HEADING, message: "More than one @ in maze" };
  if (treasures.length > 1) yield { heading: BODY_HEADING, message: "More than one $ in maze" };
  if (faulty) yield* wrongCharacters(text, grid);
  return undefined;
}

/** The courses' messages would not name wrong line ends, so those come first. */
export function parseMaze(text: string): Parsed<Maze> {
  const parsed = collect(readMaze(text));
  if (parsed.ok) return parsed;
  const lineEnds = lineEndProblem(text);
  return lineEnds ? { ok: false, problems: [lineEnds, ...parsed.problems] } : parsed;
}

interface Body {
  readonly walls: Uint8Array;
  /** The first two of each mark, which is enough to tell none from one from more. */
  readonly starts: number[];
  readonly treasures: number[];
  readonly faulty: boolean;
}

function readBody(lines: Iterable<string>, grid: Grid): Body {
  const walls = new Uint8Array(grid.size);
  const starts: number[] = [];
  const treasures: number[] = [];
  let faulty = false;
  let row = 0;
  for (const line of lines) {
    for (let col = 0, at = 0; col < grid.cols && at < line.length; col++) {
      const code = line.codePointAt(at) ?? PASSAGE;
      at += code > 0xffff ? 2 : 1;
      if (code === WALL) walls[grid.cell(row, col)] = 1;
      else if (code === START || code === TREASURE) {
        const marks = code === START ? starts : treasures;
        if (marks.length < 2) marks.push(grid.cell(row, col));
      } else if (code !== PASSAGE) faulty = true;
    }
    if (++row === grid.rows) break;
  }
  return { walls, starts, treasures, faulty };
}

function* wrongCharacters(text: string, { rows, cols }: Grid): Generator<MazeProblem> {
  let line = 0;
  for (const characters of linesOf(text)) {
    const row = ++line - HEADER_LINES;
    if (row < 1) continue;
    if (row > rows) return;
    let column = 0;
    for (const char of characters) {
      if (++column > cols) break;
      if ("# @$".includes(char)) continue;
      const message = `Wrong character in maze: ${char === "\t" ? "TAB" : char} in row ${row}, col ${column}`;
      yield { heading: BODY_HEADING, message, line, column };
    }
  }
}

/** What the program prints for these problems: each message, with each heading once. */
export function* errorLines(problems: Iterable<MazeProblem>): Generator<string> {
  let printed: string | undefined;
  for (const { heading, message } of problems) {
    if (heading === undefined) continue;
    if (heading !== printed) yield heading;
    printed = heading;
    yield* message.split("\n");
  }
}

export function printMaze({ title, maxSteps, grid, walls, start, treasure }: Maze): string {
  const body = new Uint8Array(grid.size + grid.rows).fill(NEWLINE);
  for (let cell = 0; cell < grid.size; cell++) {
    body[cell + grid.row(cell)] = cell === start ? START : cell === treasure ? TREASURE : walls[cell] ? WALL : PASSAGE;
  }
  return `${title}\nMaxSteps = ${maxSteps}\nRows = ${grid.rows}\nCols = ${grid.cols}\n${decodeText(body)}`;
}

export const looksLikeMaze = (text: string): boolean => setsKey(text, "MaxSteps") && !setsKey(text, "MaxBattery");
