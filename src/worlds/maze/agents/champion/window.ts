// The 5 × 5 cells around a place, as 25 bits in reading order.

export const REACH = 2;
const WIDTH = 2 * REACH + 1;

export const bitAt = (down: number, right: number): number => 1 << ((down + REACH) * WIDTH + right + REACH);

/** The cells whose offset from the centre passes a test. */
export function cellsWhere(test: (down: number, right: number) => boolean): number {
  let cells = 0;
  for (let down = -REACH; down <= REACH; down++) {
    for (let right = -REACH; right <= REACH; right++) if (test(down, right)) cells |= bitAt(down, right);
  }
  return cells;
}

const ring = (squaredDistance: number): number =>
  cellsWhere((down, right) => down * down + right * right === squaredDistance);

export const BESIDE = ring(1);
export const DIAGONAL = ring(2);
export const BEYOND = ring(4);
export const KNIGHT = ring(5);
export const OUTER = BEYOND | KNIGHT | ring(8);

/** How many cells a set holds: the bits are summed in pairs, then in fours, then all together. */
export function count(cells: number): number {
  const pairs = cells - ((cells >> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >> 2) & 0x33333333);
  return Math.imul((fours + (fours >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}

const [NORTH, EAST, SOUTH, WEST] = [bitAt(-1, 0), bitAt(0, 1), bitAt(1, 0), bitAt(0, -1)];

/** In how many of the two directions the centre lies between two of these cells. */
export const between = (cells: number): number =>
  count(((cells >> (2 * WIDTH)) & cells & NORTH) | ((cells >> 2) & cells & WEST));

/** On how many sides one of `near` is beside the centre, with one of `far` straight behind it. */
export const inLine = (near: number, far: number): number =>
  count(near & (((far << WIDTH) & NORTH) | ((far >> 1) & EAST) | ((far >> WIDTH) & SOUTH) | ((far << 1) & WEST)));

/** The diagonal cells that touch one of these cells above or below the centre. */
const touchingUpright = (cells: number): number => ((cells & (NORTH | SOUTH)) << 1) | ((cells & (NORTH | SOUTH)) >> 1);
/** The diagonal cells that touch one of these cells to the left or the right of the centre. */
const touchingLevel = (cells: number): number =>
  ((cells & (EAST | WEST)) << WIDTH) | ((cells & (EAST | WEST)) >> WIDTH);

/** The diagonal cells that lie between a cell of `a` and a cell of `b`, both beside the centre. */
export const corners = (a: number, b: number): number =>
  (touchingUpright(a) & touchingLevel(b)) | (touchingUpright(b) & touchingLevel(a));
