import type { Brush, Draft, Editor } from "../../core/contract/editor.js";
import { COL_STEP, EAST, type Grid, type Heading, NOWHERE, ROW_STEP, SOUTH } from "../../core/grid/grid.js";
import { headingFrom, type Point } from "../board/camera.js";

/** A row and a column, which may lie off the map. */
export type Square = readonly [row: number, col: number];

const squareAt = ({ x, y }: Point): Square => [Math.floor(y), Math.floor(x)];
const middleOf = ([row, col]: Square): Point => ({ x: col + 0.5, y: row + 0.5 });

export const stepFrom = ([row, col]: Square, heading: Heading): Square => [
  row + ROW_STEP[heading],
  col + COL_STEP[heading],
];

/** The squares under a straight line, each beside the last. */
export function squaresUnder(from: Point, to: Point): Square[] {
  const [squares, end] = [[squareAt(from)], squareAt(to)];
  const offLine = (square: Square): number => {
    const { x, y } = middleOf(square);
    return Math.abs((to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x));
  };
  for (let [row, col] = squares[0]; row !== end[0] || col !== end[1]; ) {
    const down: Square = [row + Math.sign(end[0] - row), col];
    const across: Square = [row, col + Math.sign(end[1] - col)];
    [row, col] = col === end[1] || (row !== end[0] && offLine(down) < offLine(across)) ? down : across;
    squares.push([row, col]);
  }
  return squares;
}

/** What a tap paints: its square, and for a brush of sides the one beyond the nearest side. */
export function squaresTapped(point: Point, brush: Brush): Square[] {
  const square = squareAt(point);
  return "paint" in brush ? [square] : [square, stepFrom(square, headingFrom(middleOf(square), point))];
}

/**
 * Paints squares that each lie beside the last: the squares themselves, or the sides between them.
 * @param before The draft before this stroke began. A thing that is dragged leaves all that it crosses as it was there.
 */
export function painted(draft: Draft, grid: Grid, brush: Brush, squares: readonly Square[], before = draft): Draft {
  const onMap = ([row, col]: Square): boolean => row >= 0 && row < grid.rows && col >= 0 && col < grid.cols;
  if ("paint" in brush && brush.moves) {
    const [cells, last] = [[...before.cells], squares.findLast(onMap)];
    if (last) brush.paint(cells, grid.cell(...last));
    return last ? { ...draft, cells } : draft;
  }
  const cells = [...draft.cells];
  for (const [i, square] of squares.entries()) {
    if (!onMap(square)) continue;
    const cell = grid.cell(...square);
    if ("paint" in brush) {
      brush.paint(cells, cell);
      continue;
    }
    // Both ways, since a stroke may cross a border that wraps from either side.
    for (const other of [squares[i - 1], squares[i + 1]].filter(Boolean)) {
      const heading = headingFrom(middleOf(square), middleOf(other));
      const neighbour = grid.neighbour(cell, heading);
      if (neighbour !== NOWHERE) brush.paintSide(cells, cell, heading, neighbour);
    }
  }
  return { ...draft, cells };
}

/** The top left corner stays where it is. What crossed a border that moves is cut, since it would lead somewhere new. */
export function resized({ withoutSide }: Editor<unknown>, draft: Draft, rows: number, cols: number): Draft {
  const lastKept = (old: number, wanted: number): number => (old === wanted ? -1 : Math.min(old, wanted) - 1);
  const cells = Array.from({ length: rows * cols }, (_, cell) => {
    const [row, col] = [Math.floor(cell / cols), cell % cols];
    let value = row < draft.rows && col < draft.cols ? draft.cells[row * draft.cols + col] : 0;
    if (withoutSide && row === lastKept(draft.rows, rows)) value = withoutSide(value, SOUTH);
    if (withoutSide && col === lastKept(draft.cols, cols)) value = withoutSide(value, EAST);
    return value;
  });
  return { ...draft, rows, cols, cells };
}
