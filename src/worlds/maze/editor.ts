import {
  cellsWhere,
  type Draft,
  type Editor,
  exactlyOne,
  fillWith,
  type Layout,
  linesFrom,
  moveMark,
  type Review,
  strayCell,
  strayProblems,
} from "../../core/contract/editor.js";
import { initialValues, numberField, textField } from "../../core/contract/form.js";
import { START } from "../../core/contract/looks.js";
import { Grid, UNREACHED } from "../../core/grid/grid.js";
import { collect } from "../../core/text/problem.js";
import { counted, linesOf } from "../../core/text/text.js";
import { HEADER_LINES, MAX_NUMBER, readHeader } from "./format.js";
import { LOOKS, TREASURE } from "./looks.js";
import { distancesFromStart, type Maze } from "./maze.js";

/** What a draft's cell holds. */
const CELL = { floor: 0, wall: 1, start: 2, treasure: 3 };
const CELL_OF: Record<string, number> = { " ": CELL.floor, "#": CELL.wall, "@": CELL.start, $: CELL.treasure };
const PROPS = { [CELL.start]: [{ look: START }], [CELL.treasure]: [{ look: TREASURE }] };

const FIELDS = [textField("title", "Title", "My maze"), numberField("maxSteps", "MaxSteps", 2000, 1, MAX_NUMBER)];

function layoutOf(text: string): Layout | undefined {
  const header = collect(readHeader(linesOf(text)));
  if (!header.ok) return undefined;
  const { title, maxSteps, grid } = header.map;
  return {
    rows: grid.rows,
    cols: grid.cols,
    settings: { title, maxSteps: String(maxSteps) },
    cellSize: [1, 1],
    titleLine: 1,
    mapLines: () => linesFrom(HEADER_LINES + 1, grid.rows),
    readCell: ([character]) => CELL_OF[character] ?? strayCell(character),
  };
}

function review(draft: Draft): Review<Maze> {
  const { rows, cols, cells, settings } = draft;
  const map: Maze = {
    title: settings.title.trim(),
    maxSteps: Number(settings.maxSteps),
    grid: new Grid(rows, cols, true),
    walls: Uint8Array.from(cells, (value) => Number(value === CELL.wall)),
    start: cells.indexOf(CELL.start),
    treasure: cells.indexOf(CELL.treasure),
  };
  const problems = (["start", "treasure"] as const)
    .flatMap((mark) =>
      exactlyOne(
        cellsWhere(draft, (value) => value === CELL[mark]),
        "maze",
        mark,
      ),
    )
    .concat(strayProblems(draft));
  const distances = map.start < 0 ? undefined : distancesFromStart(map);
  const isCutOff = (cell: number): boolean => !map.walls[cell] && distances?.[cell] === UNREACHED;
  if (!distances || problems.length > 0) return { problems, derived: {}, isCutOff };

  const shortest = distances[map.treasure];
  const warn = (message: string): void => void problems.push({ message, cells: [map.treasure], warning: true });
  if (shortest === UNREACHED) warn("No way leads to the treasure. Erase a wall around it.");
  else if (shortest > map.maxSteps) warn(`The treasure is ${counted(shortest, "step")} away. Raise MaxSteps.`);
  return { map, problems, isCutOff, derived: { "Shortest way": shortest === UNREACHED ? "none" : shortest } };
}

export const editor: Editor<Maze> = {
  looks: LOOKS,
  leastSide: 1,
  fields: FIELDS,
  brushes: [
    { label: "Wall", key: "w", swatch: "wall", paint: fillWith(CELL.wall) },
    { label: "Erase", key: "e", swatch: "floor", paint: fillWith(CELL.floor) },
    { label: "Start", key: "s", swatch: START.sprite, ...moveMark(CELL.start) },
    { label: "Treasure", key: "t", swatch: TREASURE.sprite, ...moveMark(CELL.treasure) },
  ],
  blank() {
    const grid = new Grid(9, 12, true);
    const cells = new Array<number>(grid.size).fill(CELL.floor);
    cells[grid.cell(2, 2)] = CELL.start;
    cells[grid.cell(6, 8)] = CELL.treasure;
    return { rows: grid.rows, cols: grid.cols, cells, settings: initialValues(FIELDS) };
  },
  layoutOf,
  sceneryOf: ({ rows, cols, cells }) => ({
    grid: new Grid(rows, cols, true),
    terrainAt: (cell) => (cells[cell] === CELL.wall ? "wall" : "floor"),
    passagesAt: () => 0,
    propsAt: (cell) => PROPS[cells[cell]] ?? [],
  }),
  review,
};
