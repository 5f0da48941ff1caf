import type { Cell, Grid, Heading } from "../grid/grid.js";
import type { FormField, FormValues } from "./form.js";
import type { Looks, Sprite } from "./looks.js";
import type { Scenery, Terrain } from "./scene.js";

/** A map being drawn, which may break any rule. It is plain data, so that it can be kept and undone. */
export interface Draft {
  readonly rows: number;
  readonly cols: number;
  /** What a number means is the world's affair. A new cell is 0. */
  readonly cells: readonly number[];
  readonly settings: FormValues;
}

interface BrushButton {
  readonly label: string;
  /** A small letter or a digit, but none of 0, c, d, g, m, o, p, v, y and z, which the editor has. */
  readonly key: string;
  readonly swatch: Terrain | Sprite;
}

export interface CellBrush extends BrushButton {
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
  readonly fields: readonly FormField[];
  readonly brushes: readonly Brush[];
  /** A valid map to start from. */
  blank(): Draft;
  gridOf(map: Map): Grid;
  draftOf(map: Map): Draft;
  sceneryOf(draft: Draft): Scenery;
  review(draft: Draft): Review<Map>;
  /** Which of the world's `formats` a map is saved in, where it has several. */
  formatOf?(map: Map): string;
}

/** The cells of a draft that pass a test. */
export const cellsWhere = ({ cells }: Pick<Draft, "cells">, test: (value: number, cell: Cell) => boolean): Cell[] =>
  [...cells.keys()].filter((cell) => test(cells[cell], cell));

export const fillWith =
  (value: number): CellBrush["paint"] =>
  (cells, cell) => {
    cells[cell] = value;
  };

/** Paints a value that only one cell may have. The cell that had it is cleared. */
export const moveMark =
  (value: number): CellBrush["paint"] =>
  (cells, cell) => {
    const before = cells.indexOf(value);
    if (before >= 0) cells[before] = 0;
    cells[cell] = value;
  };
