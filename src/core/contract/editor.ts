import type { Cell, Heading } from "../grid/grid.js";
import { linesOf, listed, quoted } from "../text/text.js";
import type { FormField, FormValues } from "./form.js";
import type { Looks, Sprite } from "./looks.js";
import type { Scenery, Terrain } from "./scene.js";

/** A map being drawn, which may break any rule. Browsers keep drafts, so a cell's number never changes its meaning. */
export interface Draft {
  readonly rows: number;
  readonly cols: number;
  /** What a number means is the world's affair. A new cell is 0. */
  readonly cells: readonly number[];
  readonly settings: FormValues;
}

/** Where a map lies in its file, whether or not it is valid. Lines count from 1. */
export interface Layout extends Omit<Draft, "cells"> {
  /** The characters and the lines that one cell takes. */
  readonly cellSize: readonly [width: number, height: number];
  /** No setting gives the size: the map is as large as it is drawn. */
  readonly asDrawn?: boolean;
  readonly titleLine?: number;
  /** The lines that draw the map. The file may end before the last. */
  mapLines(): number[];
  /** A draft's cell, from its text on each of its lines. */
  readCell(texts: readonly string[]): number;
}

interface BrushButton {
  readonly label: string;
  /** A small letter or a digit, but none of 0, c, d, g, m, o, p, v, y and z, which the editor has. */
  readonly key: string;
  readonly swatch: Terrain | Sprite;
}

export interface CellBrush extends BrushButton {
  /** It moves the map's one start or the like, so only the last cell of a stroke counts. */
  readonly moves?: boolean;
  paint(cells: number[], cell: Cell): void;
}

/** Paints the side between a cell and its neighbour. */
export interface SideBrush extends BrushButton {
  paintSide(cells: number[], cell: Cell, heading: Heading, neighbour: Cell): void;
}

export type Brush = CellBrush | SideBrush;

export interface DraftProblem {
  /** What is wrong, and what would mend it. */
  readonly message: string;
  readonly cells?: readonly Cell[];
  /** The map can be played and saved all the same. */
  readonly warning?: boolean;
}

export interface Review<Map> {
  /** Absent where any problem is more than a warning. */
  readonly map?: Map;
  readonly problems: readonly DraftProblem[];
  /** The settings and figures that follow from the drawing, by label. */
  readonly derived: Readonly<Record<string, string | number>>;
  /** Whether it is open ground that the actor cannot reach. */
  isCutOff(cell: Cell): boolean;
}

/** What the page's editor, which knows no rules, needs from a world. */
export interface Editor<Map> {
  readonly looks: Looks;
  readonly leastSide: number;
  /** One named `title` is the file's title, and one named `format` picks from the world's `formats`. */
  readonly fields: readonly FormField[];
  readonly brushes: readonly Brush[];
  /** A valid map to start from. */
  blank(): Draft;
  /** Absent where the file's settings cannot be read, so that there is no grid to show. */
  layoutOf(text: string): Layout | undefined;
  /** A cell less what joins it to its neighbour on one side, in a world that paints sides. */
  withoutSide?(value: number, heading: Heading): number;
  sceneryOf(draft: Draft): Scenery;
  review(draft: Draft): Review<Map>;
}

/** The cells of a draft that pass a test. */
export const cellsWhere = ({ cells }: Pick<Draft, "cells">, test: (value: number, cell: Cell) => boolean): Cell[] =>
  [...cells.keys()].filter((cell) => test(cells[cell], cell));

export const fillWith =
  (value: number): CellBrush["paint"] =>
  (cells, cell) => {
    cells[cell] = value;
  };

/** Paints a value that only one cell may have. Any other that had it is cleared. */
export const moveMark = (mark: number): Pick<CellBrush, "moves" | "paint"> => ({
  moves: true,
  paint(cells, cell) {
    for (const other of cellsWhere({ cells }, (value) => value === mark)) cells[other] = 0;
    cells[cell] = mark;
  },
});

/** The problem, if these cells are not exactly one. */
export function exactlyOne(cells: readonly Cell[], mapNoun: string, thing: string): DraftProblem[] {
  if (cells.length === 0) return [{ message: `The ${mapNoun} has no ${thing}. Paint one.` }];
  const message = `The ${mapNoun} has more than one ${thing}. Paint the one that should stay.`;
  return cells.length > 1 ? [{ message, cells }] : [];
}

/** A cell that holds a character which its format lacks. */
export const strayCell = (character: string): number => -(character.codePointAt(0) ?? 0) - 1;

export function strayProblems(draft: Draft): DraftProblem[] {
  const cells = cellsWhere(draft, (value) => value < 0);
  const strays = [...new Set(cells.map((cell) => quoted(String.fromCodePoint(-draft.cells[cell] - 1))))];
  const named = listed(strays.length > 5 ? [...strays.slice(0, 4), "more"] : strays);
  return cells.length > 0
    ? [{ message: `The file has ${named} here, which cannot be in a map. Paint over it.`, cells }]
    : [];
}

export const linesFrom = (first: number, count: number): number[] => Array.from({ length: count }, (_, i) => first + i);

/** The lines of one row of a map, cut into its cells. */
export function cellTexts(lines: readonly string[], { cols, cellSize: [width] }: Layout): string[][] {
  const characters = lines.map((line) => [...line]);
  return Array.from({ length: cols }, (_, col) =>
    characters.map((line) => {
      const text = line.slice(col * width, (col + 1) * width);
      return text.join("") + " ".repeat(width - text.length);
    }),
  );
}

export function draftIn(text: string, layout: Layout): Draft {
  const { rows, cols, settings, cellSize } = layout;
  const [lines, height] = [[...linesOf(text)], cellSize[1]];
  const drawn = layout.mapLines().map((line) => lines[line - 1] ?? "");
  const cells = linesFrom(0, rows).flatMap((row) =>
    cellTexts(drawn.slice(row * height, (row + 1) * height), layout).map(layout.readCell),
  );
  return { rows, cols, cells, settings };
}
