import { type Moment, PROP, SENSED, sidesIn, TERRAIN_BITS, WALKED } from "../timeline/moment.js";
import type { Window } from "./camera.js";
import type { Look } from "./look.js";
import { heatLevel } from "./palette.js";

/** A part of the map at one pixel a cell, or one for every `stride` cells each way. */
export interface Raster {
  readonly pixels: Uint32Array<ArrayBuffer>;
  readonly width: number;
  readonly height: number;
}

const [DIRTY, TRODDEN] = [8, 16];
const HEAT_TABLE = 1024;

/** A mix of two colours, as the bytes of an opaque pixel. */
function pixelOf(colour: string, other = colour, share = 0): number {
  const channel = (hex: string, i: number): number => Number.parseInt(hex.slice(1 + 2 * i, 3 + 2 * i), 16);
  const bytes = [0, 1, 2].map((i) => channel(colour, i) * (1 - share) + channel(other, i) * share);
  return new Uint32Array(Uint8Array.from([...bytes, 255]).buffer)[0];
}

/** A pixel for each mix of terrain, sensed, dirty and trodden, so that the loop over cells decides nothing. */
function pixelTable({ palette, player, fog, trail }: Look): Uint32Array {
  const lit = [palette.floor, palette.wall, palette.floor, palette.seam];
  const misty = [palette.fog, palette.foggedWall, palette.foggedCave, palette.fog];
  return Uint32Array.from({ length: 32 }, (_, key) => {
    const clear = fog === "none" || (key & SENSED) !== 0;
    if (!clear && fog === "thick") return pixelOf(palette.fog);
    const ground = (clear ? lit : misty)[key & TERRAIN_BITS];
    if (key & DIRTY) return pixelOf(ground, palette.dirt, clear ? 0.7 : 0.25);
    return pixelOf(ground, player, trail && key & TRODDEN ? 0.45 : 0);
  });
}

export function rasterise(
  moment: Moment,
  look: Look,
  { firstRow, endRow, firstCol, endCol }: Window,
  stride = 1,
): Raster {
  const [width, height] = [Math.ceil((endCol - firstCol) / stride), Math.ceil((endRow - firstRow) / stride)];
  const pixels = new Uint32Array(width * height);
  const table = pixelTable(look);
  const { hottest } = look;
  const heat = look.palette.heat.map((colour) => pixelOf(colour));
  const heatOf = (visits: number): number => heat[heatLevel(visits, hottest ?? 1, heat.length)];
  const heatTable = Uint32Array.from({ length: HEAT_TABLE }, (_, visits) => heatOf(visits));
  const { marksAt, visitsAt } = moment;
  const { dirt } = PROP;
  const { cols } = moment.grid;
  for (let y = 0, pixel = 0; y < height; y++) {
    const row = firstRow + y * stride;
    for (let x = 0, col = firstCol; x < width; x++, pixel++, col += stride) {
      // Each square shows a cell of its own choosing. The same cell of each might always be a maze's wall.
      const scatter = Math.imul(Math.imul(row, 0x9e3779b1) ^ Math.imul(col, 0x85ebca6b), 0xc2b2ae35);
      const down = ((scatter >>> 24) * stride) >> 8;
      const across = (((scatter >>> 16) & 255) * stride) >> 8;
      const cell = Math.min(row + down, endRow - 1) * cols + Math.min(col + across, endCol - 1);
      const marks = marksAt(cell);
      // 1 or 0 by arithmetic: a branch on an explored maze is a guess, and would make late steps slower to draw.
      const trodden = (sidesIn(marks, WALKED) + 15) >> 4;
      const dirty = (0 - (marks & dirt)) >>> 31;
      if (hottest !== undefined && trodden) {
        const visits = visitsAt(cell);
        pixels[pixel] = visits < HEAT_TABLE ? heatTable[visits] : heatOf(visits);
      } else pixels[pixel] = table[(marks & (TERRAIN_BITS | SENSED)) | (dirty * DIRTY) | (trodden * TRODDEN)];
    }
  }
  return { pixels, width, height };
}
