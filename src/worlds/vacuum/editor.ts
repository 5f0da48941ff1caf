import {
  cellsWhere,
  type Draft,
  type DraftProblem,
  type Editor,
  fillWith,
  moveMark,
  type Review,
} from "../../core/contract/editor.js";
import { choiceField, initialValues, numberField, textField } from "../../core/contract/form.js";
import { Grid, UNREACHED } from "../../core/grid/grid.js";
import { MAX_SETTING } from "../../core/limits.js";
import { grouped } from "../../core/text/text.js";
import { distancesFromDock, type House, totalDirt } from "./house.js";
import { DIRT, DOCK, LOOKS } from "./looks.js";

/** What a draft's cell holds, where that is not a level of dirt. */
const CELL = { floor: 0, wall: 10, dock: 11 };
const dirtIn = (value: number): number => (value < CELL.wall ? value : 0);

const FIELDS = [
  textField("title", "Title", "My house"),
  numberField("maxSteps", "MaxSteps", 1000, 0, MAX_SETTING),
  numberField("maxBattery", "MaxBattery", 60, 0, MAX_SETTING),
  choiceField("format", "Format", ["house", ".house"], ["plain", "plain .txt"]),
];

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
  if (map.dock < 0)
    return { problems: [{ message: "The house has no dock. Paint one." }], derived, isCutOff: () => false };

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
    { label: "Dock", key: "k", swatch: DOCK.sprite, paint: moveMark(CELL.dock) },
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
  gridOf: ({ grid }) => grid,
  draftOf: ({ format, title, maxSteps, maxBattery, grid, walls, dirt, dock }) => ({
    rows: grid.rows,
    cols: grid.cols,
    cells: Array.from(dirt, (level, cell) => (cell === dock ? CELL.dock : walls[cell] ? CELL.wall : level)),
    settings: { format, title, maxSteps: String(maxSteps), maxBattery: String(maxBattery) },
  }),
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
  formatOf: ({ format }) => format,
};
