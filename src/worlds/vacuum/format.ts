import { type Cell, Grid, NOWHERE } from "../../core/grid/grid.js";
import { type Parsing, type Problem, sizeProblem } from "../../core/text/problem.js";
import { lineEndProblem, Settings, setsKey, settingOn } from "../../core/text/settings.js";
import { counted, decodeText, linesOf, quoted } from "../../core/text/text.js";
import type { House, HouseFormat } from "./house.js";

export const HOUSE_KEYS = ["MaxSteps", "MaxBattery", "Rows", "Cols"] as const;
export const PLAIN_KEYS = ["max_steps", "max_battery_steps"] as const;
const [HASH, W, DOCK, SPACE, ZERO, NEWLINE] = [..."#WD 0\n"].map((char) => char.charCodeAt(0));
const WALL: Record<HouseFormat, number> = { house: W, plain: HASH };

/** A row of the map, after its line number. */
type Row = readonly [number, string];

/** All of a file but the map's cells. */
interface Outline {
  readonly head: Pick<House, "format" | "title" | "maxSteps" | "maxBattery" | "grid">;
  /** The settings have no problem. */
  readonly good: boolean;
  readonly firstLine: number;
  readonly rows: Iterable<Row>;
}

export const looksLikeHouse = (text: string): boolean =>
  ["MaxBattery", ...PLAIN_KEYS].some((key) => setsKey(text, key));

export function* readHouse(text: string): Parsing<House> {
  const outline = yield* readOutline(text);
  return outline && (yield* furnish(outline));
}

/** Reads either format, told apart by its keys. */
export function* readOutline(text: string): Parsing<Outline> {
  const houseKeys = HOUSE_KEYS.filter((key) => setsKey(text, key)).length;
  const plain = houseKeys < HOUSE_KEYS.length && PLAIN_KEYS.some((key) => setsKey(text, key));
  const problem = lineEndProblem(text) ?? (plain || houseKeys > 0 ? undefined : NO_SETTINGS);
  if (!problem) return yield* plain ? readPlain(text) : readSized(text);
  yield problem;
  return undefined;
}

const NO_SETTINGS: Problem = {
  message: "No settings found. A house needs MaxSteps, MaxBattery, Rows and Cols, or max_steps and max_battery_steps.",
  line: 1,
};

function* numbered(text: string, first = 1, last = Number.POSITIVE_INFINITY): Generator<Row> {
  let line = 0;
  for (const characters of linesOf(text)) {
    if (++line > last) return;
    if (line >= first) yield [line, characters];
  }
}

/** The `.house` format: a title, four settings, then a map of the size that they give. */
function* readSized(text: string): Parsing<Outline> {
  const settings = new Settings(HOUSE_KEYS);
  let title = "";
  let last = 0;
  for (const [line, characters] of numbered(text)) {
    last = line;
    if (!settings.started && !settings.keyOn(characters)) title ||= characters.trim();
    else if (characters.trim() !== "") {
      yield* settings.take(characters, line);
      if (!settingOn(characters)) return undefined;
      if (settings.complete) break;
    }
  }
  yield* settings.reportMissing(last);
  const { MaxSteps: maxSteps, MaxBattery: maxBattery, Rows: rows, Cols: cols } = settings.values;
  if (!settings.complete || rows === undefined || cols === undefined) return undefined;
  const tooLarge = sizeProblem(rows, cols);
  if (tooLarge) {
    yield { ...tooLarge, line: last };
    return undefined;
  }
  yield* straySetting(settings, numbered(text, last + 1, last + rows));
  const head: Outline["head"] = { format: "house", title, maxSteps, maxBattery, grid: new Grid(rows, cols, false) };
  return { head, good: settings.good, firstLine: last + 1, rows: numbered(text, last + 1, last + rows) };
}

/** A word that is not made of walls and a dock, and then an equals sign. */
const LIKE_A_SETTING = /^[\s\w-]*[a-zA-CE-VX-Z][\s\w-]*=/;
const LONGEST_KEY = 80;

/** The map begins after the fourth setting, so a fifth is read as a row, and its digits as dirt. */
function* straySetting<Key extends string>(settings: Settings<Key>, rows: Iterable<Row>): Generator<Problem> {
  for (const [line, characters] of rows) {
    const key = settings.keyOn(characters);
    if (key === undefined && !LIKE_A_SETTING.test(characters.slice(0, LONGEST_KEY))) continue;
    const why = key
      ? `${key} is set on line ${settings.lineOf(key)}`
      : `a house has no setting like ${quoted(characters)}`;
    const advice = !key && /charg/i.test(characters) ? " For the charging rate, give --rule charge=…" : "";
    yield { message: `Warning: ${why}, so this is a row of the map.${advice}`, line };
    return;
  }
}

/** The plain format: two settings above or below a map, which is as large as it is drawn. */
function* readPlain(text: string): Parsing<Outline> {
  const settings = new Settings(PLAIN_KEYS);
  let firstSetting = 0;
  let dockLine = 0;
  for (const [line, characters] of numbered(text)) {
    if (settings.keyOn(characters) || (settings.started && settingOn(characters))) {
      firstSetting ||= line;
      yield* settings.take(characters, line);
    } else if (characters.includes("D")) dockLine = line;
  }
  yield* settings.reportMissing(firstSetting);

  // With no dock at all, taking the top as a title spares the reader a complaint about each of its letters.
  const titleLines = dockLine > firstSetting || dockLine === 0 ? firstSetting : 0;
  const isSetting = ([line, characters]: Row): boolean => line >= firstSetting && settingOn(characters) !== undefined;
  let title = "";
  let [first, last, rows, cols, skipped] = [0, 0, 0, 0, 0];
  for (const [line, characters] of numbered(text)) {
    if (line < titleLines) title ||= characters.trim();
    else if (isSetting([line, characters])) skipped += Number(first > 0);
    else if (characters !== "") {
      first ||= line;
      last = line;
      rows = last - first + 1 - skipped;
      cols = Math.max(cols, characters.length);
    }
  }
  const tooLarge = sizeProblem(rows, cols);
  if (tooLarge) {
    yield { ...tooLarge, line: first };
    return undefined;
  }
  function* mapRows(): Generator<Row> {
    for (const row of numbered(text, first, last)) if (!isSetting(row)) yield row;
  }
  const { max_steps: maxSteps, max_battery_steps: maxBattery } = settings.values;
  const head: Outline["head"] = { format: "plain", title, maxSteps, maxBattery, grid: new Grid(rows, cols, false) };
  return { head, good: settings.good, firstLine: first || firstSetting, rows: mapRows() };
}

function* furnish({ head, good, firstLine, rows }: Outline): Parsing<House> {
  const { format, grid } = head;
  const walls = new Uint8Array(grid.size);
  const dirt = new Uint8Array(grid.size);
  const wall = WALL[format];
  let dock: Cell = NOWHERE;
  let dockPlace = "";
  let warning: Problem | undefined;
  let faulty = !good;
  let row = 0;
  for (const [line, characters] of rows) {
    for (let col = 0, at = 0; col < grid.cols && at < characters.length; col++) {
      const code = characters.codePointAt(at) ?? SPACE;
      at += code > 0xffff ? 2 : 1;
      const cell = grid.cell(row, col);
      const column = col + 1;
      if (code === wall) walls[cell] = 1;
      else if (code >= ZERO && code <= ZERO + 9) dirt[cell] = code - ZERO;
      else if (code === DOCK && dock === NOWHERE) [dock, dockPlace] = [cell, `line ${line}, column ${column}`];
      else if (code === DOCK || (format === "plain" && code !== SPACE)) {
        faulty = true;
        const message =
          code === DOCK
            ? `A house has one dock, and there is a D at ${dockPlace} already.`
            : `${quoted(String.fromCodePoint(code))} is not a wall (#), dirt (0 to 9), floor (space) or the dock (D).`;
        yield { message, line, column };
      } else if (code === HASH)
        warning ??= { message: "Warning: in this format # is floor. Walls are W.", line, column };
    }
    row++;
  }
  if (warning) yield warning;
  if (dock === NOWHERE) {
    yield {
      message: `There is no dock (D) in the map's ${counted(grid.rows, "row")} and ${counted(grid.cols, "column")}.`,
      line: firstLine,
    };
  }
  return dock === NOWHERE || faulty ? undefined : { ...head, walls, dirt, dock };
}

export function printHouse({ format, title, maxSteps, maxBattery, grid, walls, dirt, dock }: House): string {
  const body = new Uint8Array(grid.size + grid.rows).fill(NEWLINE);
  const wall = WALL[format];
  for (let cell = 0; cell < grid.size; cell++) {
    body[cell + grid.row(cell)] = cell === dock ? DOCK : walls[cell] ? wall : dirt[cell] ? ZERO + dirt[cell] : SPACE;
  }
  const head =
    format === "plain"
      ? `${title && `${title}\n`}max_steps = ${maxSteps}\nmax_battery_steps = ${maxBattery}\n`
      : `${title}\nMaxSteps = ${maxSteps}\nMaxBattery = ${maxBattery}\nRows = ${grid.rows}\nCols = ${grid.cols}`;
  return `${head}\n${decodeText(body)}`;
}
