import {
  cellsWhere,
  type Draft,
  type DraftProblem,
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
import { choiceField, initialValues, numberField, textField } from "../../core/contract/form.js";
import { Grid, UNREACHED } from "../../core/grid/grid.js";
import { MAX_SETTING } from "../../core/limits.js";
import { collect } from "../../core/text/problem.js";
import { grouped } from "../../core/text/text.js";
import { readOutline } from "./format.js";
import { distancesFromDock, type House, totalDirt } from "./house.js";
import { DIRT, DOCK, LOOKS } from "./looks.js";

/** What a draft's cell holds, where that is not a level of dirt. */
const CELL = { floor: 0, wall: 10, dock: 11 };
const dirtIn = (value: number): number => (value > 0 && value < CELL.wall ? value : 0);

const FIELDS = [
  textField("title", "Title", "My house"),
  numberField("maxSteps", "MaxSteps", 1000, 0, MAX_SETTING),
  numberField("maxBattery", "MaxBattery", 60, 0, MAX_SETTING),
  choiceField("format", "Format", ["house", ".house"], ["plain", "plain .txt"]),
];

function layoutOf(text: string): Layout | undefined {
  const outline = collect(readOutline(text));
  if (!outline.ok || !outline.map.good || outline.map.head.grid.size === 0) return undefined;
  const { head, firstLine, rows } = outline.map;
  const { format, title, maxSteps, maxBattery, grid } = head;
  const plain = format === "plain";
  let lines: number[] | undefined;
  return {
    rows: grid.rows,
    cols: grid.cols,
    settings: { format, title, maxSteps: String(maxSteps), maxBattery: String(maxBattery) },
    cellSize: [1, 1],
    asDrawn: plain,
    titleLine: title ? text.slice(0, text.search(/\S/)).split("\n").length : undefined,
    mapLines() {
      lines ??= plain ? Array.from(rows, ([line]) => line) : linesFrom(firstLine, grid.rows);
      return lines;
    },
    readCell([character]) {
      if (character === "D") return CELL.dock;
      if (character === (plain ? "#" : "W")) return CELL.wall;
      if (/\d/.test(character)) return Number(character);
      return plain && character !== " " ? strayCell(character) : CELL.floor;
    },
  };
}

function review(draft: Draft): Review<House> {
  const { rows, cols, cells, settings } = draft;
  const map: House = {
    format: settings.format === "plain" ? "plain" : "house",
    title: settings.title.trim(),
    maxSteps: Number(settings.maxSteps),
    maxBattery: Number(settings.maxBattery),
    grid: new Grid(rows, cols, false),
    walls: Uint8Array.from(cells, (value) => Number(value === CELL.wall)),
    dirt: Uint8Array.from(cells, dirtIn),
    dock: cells.indexOf(CELL.dock),
  };
  const derived = { Dirt: totalDirt(map.dirt) };
  const docks = cellsWhere(draft, (value) => value === CELL.dock);
  const errors = [...exactlyOne(docks, "house", "dock"), ...strayProblems(draft)];
  if (errors.length > 0) return { problems: errors, derived, isCutOff: () => false };

  const distances = distancesFromDock(map);
  const dirty = cellsWhere(draft, (value) => dirtIn(value) > 0);
  /** The steps that it takes to clean a cell once and come home. */
  const tripTo = (cell: number): number => 2 * distances[cell] + 1;
  const longest = dirty.reduce((most, cell) => Math.max(most, tripTo(cell)), 0);
  const beyond = (limit: "maxBattery" | "maxSteps", label: string): DraftProblem => ({
    message: `This dirt is too far to clean and come home. Raise ${label} to ${grouped(longest)} or more.`,
    cells: dirty.filter((cell) => tripTo(cell) > map[limit]),
  });
  const problems = [
    {
      message: "This dirt is walled off. Erase a wall around it.",
      cells: dirty.filter((cell) => distances[cell] === UNREACHED),
    },
    beyond("maxBattery", "MaxBattery"),
    beyond("maxSteps", "MaxSteps"),
  ]
    .filter((problem) => problem.cells?.length)
    .map((problem) => ({ ...problem, warning: true }));
  return { map, problems, derived, isCutOff: (cell) => !map.walls[cell] && distances[cell] === UNREACHED };
}

export const editor: Editor<House> = {
  looks: LOOKS,
  leastSide: 1,
  fields: FIELDS,
  brushes: [
    { label: "Wall", key: "w", swatch: "wall", paint: fillWith(CELL.wall) },
    { label: "Erase", key: "e", swatch: "floor", paint: fillWith(CELL.floor) },
    { label: "Dock", key: "k", swatch: DOCK.sprite, ...moveMark(CELL.dock) },
    ...[..."123456789"].map((key) => ({
      label: `Dirt ${key}`,
      key,
      swatch: DIRT.sprite,
      paint: fillWith(Number(key)),
    })),
  ],
  blank() {
    const grid = new Grid(9, 12, false);
    const cells = new Array<number>(grid.size).fill(CELL.floor);
    cells[grid.cell(2, 2)] = CELL.dock;
    cells[grid.cell(6, 8)] = 5;
    return { rows: grid.rows, cols: grid.cols, cells, settings: initialValues(FIELDS) };
  },
  layoutOf,
  sceneryOf: ({ rows, cols, cells }) => ({
    grid: new Grid(rows, cols, false),
    terrainAt: (cell) => (cells[cell] === CELL.wall ? "wall" : "floor"),
    passagesAt: () => 0,
    propsAt(cell) {
      const count = dirtIn(cells[cell]);
      return count > 0 ? [{ look: DIRT, count }] : cells[cell] === CELL.dock ? [{ look: DOCK }] : [];
    },
  }),
  review,
};
