import { COL_STEP, HEADINGS, type Heading, ROW_STEP, turned } from "../../../../core/grid/grid.js";
import { UNKNOWN, WALL } from "../occupancy-grid.js";

// A window is the 5 × 5 cells around one that may be probed, seen in the direction of the probe. All that is read from
// it is a sum over its cells, so it takes one look-up for each of its rows.

export const REACH = 2;
const WIDTH = 2 * REACH + 1;
/** `UNKNOWN`, `PASSAGE` and `WALL`. */
const TERRAINS = 3;

/** A strip is one row of a window, as a number in base 3. These are the values of its digits, from the west. */
export const STRIP_DIGITS: readonly number[] = Array.from({ length: WIDTH }, (_, digit) => TERRAINS ** digit);
const STRIPS = TERRAINS ** WIDTH;

/** Some cells of a window, drawn row by row for a probe of the centre from `@`. */
type Shape = readonly string[];

/** The n-tuples. Each is one feature, whose value is the terrain of its cells, as a number in base 3. */
export const TUPLES = {
  near: [".....", "..x..", ".x.x.", ".x@x.", "....."],
  behind: ["..x..", ".xxx.", ".....", "..@..", "....."],
  side: [".....", ".....", "xx...", "xx@..", "....."],
  sideBehind: [".....", "xxx..", ".x...", "..@..", "....."],
  approach: [".....", ".....", ".....", ".x@x.", ".xx.."],
} satisfies Record<string, Shape>;

const mirrored = (shape: Shape): Shape => shape.map((row) => [...row].reverse().join(""));

/** What a window gives, in order. A lopsided tuple is read on both sides, with the same weights. */
export const TUPLE_READINGS = Object.entries(TUPLES).flatMap(([name, shape]) => {
  const shapes = mirrored(shape).join() === shape.join() ? [shape] : [shape, mirrored(shape)];
  return shapes.map((shape) => ({ name: name as keyof typeof TUPLES, shape }));
});

export const tupleValues = (shape: Shape): number => TERRAINS ** (shape.join("").split("x").length - 1);

const COUNTS: { terrain: number; shape: Shape }[] = [];

/** Has windows count the cells of a terrain in a shape. Returns what to ask `countIn` for. */
const counting = (terrain: number, shape: Shape): number => COUNTS.push({ terrain, shape }) - 1;

export const UNKNOWN_SIDE = counting(UNKNOWN, [".....", ".....", ".x.x.", "..@..", "....."]);
export const UNKNOWN_BEHIND = counting(UNKNOWN, [".....", "..x..", ".....", "..@..", "....."]);
export const UNKNOWN_NEAR_CORNER = counting(UNKNOWN, [".....", ".....", ".....", ".x@x.", "....."]);
export const UNKNOWN_FAR_CORNER = counting(UNKNOWN, [".....", ".x.x.", ".....", "..@..", "....."]);
export const UNKNOWN_AHEAD = counting(UNKNOWN, ["xxxxx", "x...x", ".....", "..@..", "....."]);
export const UNKNOWN_AROUND = counting(UNKNOWN, [".....", ".....", "x...x", "x.@.x", "xxxxx"]);
export const WALL_BESIDE = counting(WALL, [".....", "..x..", ".x.x.", "..@..", "....."]);
export const WALL_CORNER = counting(WALL, [".....", ".x.x.", ".....", ".x@x.", "....."]);

/** A window is three words: two with a byte for each of 8 tuple readings, and one with four bits for each of 8 counts. */
const WORDS = 3;
const COUNTS_WORD = 2;
export type Window = Int32Array;

/** What each strip adds to a window, in each row and for each heading. It is made when first needed. */
let stripSums: Int32Array = new Int32Array(0);

export function newWindow(): Window {
  if (stripSums.length === 0) stripSums = tabulateStrips();
  return new Int32Array(WORDS);
}

// A reading takes a byte, so a word holds four.
const wordOf = (reading: number): number => reading >> 2;
const shiftOf = (reading: number): number => 8 * (reading & 3);

export const tupleIn = (window: Window, reading: number): number =>
  (window[wordOf(reading)] >>> shiftOf(reading)) & 255;
export const countIn = (window: Window, count: number): number => (window[COUNTS_WORD] >>> (4 * count)) & 15;

const slotOf = (heading: Heading, row: number, strip: number): number =>
  ((heading * WIDTH + row) * STRIPS + strip) * WORDS;

/** Fills a window from its five strips, north to south. */
export function sumStrips(
  window: Window,
  heading: Heading,
  a: number,
  b: number,
  c: number,
  d: number,
  e: number,
): void {
  const sums = stripSums;
  const first = slotOf(heading, 0, 0);
  const row = STRIPS * WORDS;
  for (let word = 0; word < WORDS; word++) {
    const at = first + word;
    window[word] =
      sums[at + a * WORDS] +
      sums[at + row + b * WORDS] +
      sums[at + 2 * row + c * WORDS] +
      sums[at + 3 * row + d * WORDS] +
      sums[at + 4 * row + e * WORDS];
  }
}

/** What one cell adds to a window, by its index in a shape. */
function sumsOfCell(index: number, terrain: number): Window {
  const window = new Int32Array(WORDS);
  TUPLE_READINGS.forEach(({ name, shape }, reading) => {
    if (cellIn(shape, index) !== "x") return;
    const original = shape === TUPLES[name] ? index : index + WIDTH - 1 - 2 * (index % WIDTH);
    const digit = TUPLES[name].join("").slice(0, original).split("x").length - 1;
    window[wordOf(reading)] += (terrain * TERRAINS ** digit) << shiftOf(reading);
  });
  COUNTS.forEach(({ terrain: counted, shape }, count) => {
    if (terrain === counted && cellIn(shape, index) === "x") window[COUNTS_WORD] += 1 << (4 * count);
  });
  return window;
}

const cellIn = (shape: Shape, index: number): string => shape[Math.floor(index / WIDTH)][index % WIDTH];

function tabulateStrips(): Int32Array {
  const sums = new Int32Array(HEADINGS.length * WIDTH * STRIPS * WORDS);
  for (let index = 0; index < WIDTH * WIDTH; index++) {
    const byTerrain = Array.from({ length: TERRAINS }, (_, terrain) => sumsOfCell(index, terrain));
    const [forward, right] = [REACH - Math.floor(index / WIDTH), (index % WIDTH) - REACH];
    for (const heading of HEADINGS) {
      const row = REACH + forward * ROW_STEP[heading] + right * ROW_STEP[turned(heading, 1)];
      const col = REACH + forward * COL_STEP[heading] + right * COL_STEP[turned(heading, 1)];
      for (let strip = 0; strip < STRIPS; strip++) {
        const cell = byTerrain[Math.floor(strip / STRIP_DIGITS[col]) % TERRAINS];
        for (let word = 0; word < WORDS; word++) sums[slotOf(heading, row, strip) + word] += cell[word];
      }
    }
  }
  return sums;
}
