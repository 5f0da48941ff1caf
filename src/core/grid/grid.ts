/** A place on a grid: `row * cols + col`. */
export type Cell = number;
export const NOWHERE: Cell = -1;

/** North, east, south and west, as 0 to 3. */
export type Heading = number;
export const [NORTH, EAST, SOUTH, WEST]: readonly Heading[] = [0, 1, 2, 3];
export const HEADINGS: readonly Heading[] = [NORTH, EAST, SOUTH, WEST];
export const ROW_STEP: readonly number[] = [-1, 0, 1, 0];
export const COL_STEP: readonly number[] = [0, 1, 0, -1];
export const HEADING_NAMES = ["north", "east", "south", "west"] as const;

export const opposite = (heading: Heading): Heading => heading ^ 2;

/** A cell and a heading in one integer, which names the edge that leaves the cell that way. */
export type Edge = number;

export const edgeOf = (cell: Cell, heading: Heading): Edge => (cell << 2) | heading;
export const cellOfEdge = (edge: Edge): Cell => edge >> 2;
export const headingOfEdge = (edge: Edge): Heading => edge & 3;

/** The heading after this many quarter turns to the right. A negative count turns left. */
export const turned = (heading: Heading, quarters: number): Heading => (heading + quarters) & 3;

/** A set of headings, one bit each. */
export type Sides = number;

export const hasSide = (sides: Sides, heading: Heading): boolean => ((sides >> heading) & 1) === 1;
export const countSides = (sides: Sides): number =>
  (sides & 1) + ((sides >> 1) & 1) + ((sides >> 2) & 1) + (sides >> 3);

/** Each set of sides as observations spell it: its letters in the order NESW. */
export const SIDE_LETTERS: readonly string[] = Array.from({ length: 16 }, (_, sides) =>
  [..."NESW"].filter((_letter, heading) => hasSide(sides, heading)).join(""),
);
const SIDES_BY_LETTERS = new Map(SIDE_LETTERS.map((letters, sides) => [letters, sides]));

export const sidesOf = (letters: string): Sides => SIDES_BY_LETTERS.get(letters) ?? 0;

/** The shape of a map. What lies in each cell is kept apart, in typed arrays of length `size`. */
export class Grid {
  readonly size: number;

  constructor(
    readonly rows: number,
    readonly cols: number,
    readonly wraps: boolean,
  ) {
    this.size = rows * cols;
  }

  cell(row: number, col: number): Cell {
    return row * this.cols + col;
  }

  row(cell: Cell): number {
    return (cell / this.cols) | 0;
  }

  col(cell: Cell): number {
    return cell % this.cols;
  }

  /** The cell beside this one, or -1 past a border that does not wrap. */
  neighbour(cell: Cell, heading: Heading): Cell {
    const { cols, size, wraps } = this;
    switch (heading) {
      case 0:
        return cell >= cols ? cell - cols : wraps ? cell - cols + size : NOWHERE;
      case 1:
        return (cell + 1) % cols !== 0 ? cell + 1 : wraps ? cell + 1 - cols : NOWHERE;
      case 2:
        return cell + cols < size ? cell + cols : wraps ? cell + cols - size : NOWHERE;
      default:
        return cell % cols !== 0 ? cell - 1 : wraps ? cell - 1 + cols : NOWHERE;
    }
  }

  /** The Manhattan distance, measured without wrapping. */
  manhattan(a: Cell, b: Cell): number {
    return Math.abs(this.row(a) - this.row(b)) + Math.abs(this.col(a) - this.col(b));
  }
}

export const UNREACHED = -1;

/** The fewest moves from `from` to every cell. `next` gives where a move leads, or `NOWHERE`. */
export function distancesFrom(grid: Grid, from: Cell, next: (cell: Cell, heading: Heading) => Cell): Int32Array {
  const distances = new Int32Array(grid.size).fill(UNREACHED);
  const queue = new Int32Array(grid.size);
  distances[from] = 0;
  queue[0] = from;
  for (let head = 0, tail = 1; head < tail; head++) {
    const cell = queue[head];
    for (let heading = 0; heading < 4; heading++) {
      const to = next(cell, heading);
      if (to === NOWHERE || distances[to] !== UNREACHED) continue;
      distances[to] = distances[cell] + 1;
      queue[tail++] = to;
    }
  }
  return distances;
}
