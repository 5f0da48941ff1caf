import { colourOf, heatLevel } from "../../core/contract/palette.js";
import type { Terrain } from "../../core/contract/scene.js";
import type { Frame } from "../timeline/frame.js";
import { sensedTileOf, walkedBit } from "../timeline/frame.js";
import type { Tile } from "../timeline/tileset.js";
import type { CellRange } from "./camera.js";
import type { Style } from "./painter.js";

/** A part of the map at one pixel a cell, or one for every `stride` cells each way. */
export interface Raster {
  readonly pixels: Uint32Array<ArrayBuffer>;
  readonly width: number;
  readonly height: number;
}

const HEAT_TABLE = 1024;

/** A mix of two colours, as the bytes of an opaque pixel. */
function pixelOf(colour: string, other = colour, share = 0): number {
  const channel = (hex: string, i: number): number => Number.parseInt(hex.slice(1 + 2 * i, 3 + 2 * i), 16);
  const bytes = [0, 1, 2].map((i) => channel(colour, i) * (1 - share) + channel(other, i) * share);
  return new Uint32Array(Uint8Array.from([...bytes, 255]).buffer)[0];
}

/** Four pixels for each tile, so that the loop over cells decides nothing: unsensed or sensed, unwalked or walked. */
function pixelTable(tiles: readonly Tile[], style: Style): Uint32Array {
  const { palette, player, fog, trail } = style;
  const lit: Record<Terrain, string> = {
    floor: palette.floor,
    wall: palette.wall,
    cave: palette.floor,
    tunnel: palette.seam,
  };
  const misty: Record<Terrain, string> = {
    floor: palette.fog,
    wall: palette.foggedWall,
    cave: palette.foggedCave,
    tunnel: palette.fog,
  };
  function pixel({ terrain, props }: Tile, sensed: boolean, walked: boolean): number {
    const clear = fog === "none" || sensed;
    if (!clear && fog === "thick") return pixelOf(palette.fog);
    const ground = (clear ? lit : misty)[terrain];
    const tint = props.findLast(({ distantColour }) => distantColour)?.distantColour;
    if (tint) return pixelOf(ground, colourOf(tint, style), clear ? 0.7 : 0.25);
    return pixelOf(ground, player, trail && walked ? 0.45 : 0);
  }
  const both = [false, true];
  return Uint32Array.from(
    tiles.flatMap((tile) => both.flatMap((sensed) => both.map((walked) => pixel(tile, sensed, walked)))),
  );
}

export function rasterise(
  frame: Frame,
  style: Style,
  { firstRow, endRow, firstCol, endCol }: CellRange,
  stride = 1,
): Raster {
  const [width, height] = [Math.ceil((endCol - firstCol) / stride), Math.ceil((endRow - firstRow) / stride)];
  const pixels = new Uint32Array(width * height);
  let table = pixelTable(frame.tiles, style);
  const { hottest } = style;
  const heat = style.palette.heat.map((colour) => pixelOf(colour));
  const heatOf = (visits: number): number => heat[heatLevel(visits, hottest ?? 1, heat.length)];
  const heatTable = Uint32Array.from({ length: HEAT_TABLE }, (_, visits) => heatOf(visits));
  const { stateAt, visitsAt } = frame;
  const { cols } = frame.grid;
  for (let y = 0, pixel = 0; y < height; y++) {
    const row = firstRow + y * stride;
    for (let x = 0, col = firstCol; x < width; x++, pixel++, col += stride) {
      // Each square shows a cell of its own choosing. The same cell of each might always be a maze's wall.
      const scatter = Math.imul(Math.imul(row, 0x9e3779b1) ^ Math.imul(col, 0x85ebca6b), 0xc2b2ae35);
      const down = ((scatter >>> 24) * stride) >> 8;
      const across = (((scatter >>> 16) & 255) * stride) >> 8;
      const cell = Math.min(row + down, endRow - 1) * cols + Math.min(col + across, endCol - 1);
      const state = stateAt(cell);
      const walked = walkedBit(state);
      const key = 2 * sensedTileOf(state) + walked;
      // A live game has just met a new tile.
      if (key >= table.length) table = pixelTable(frame.tiles, style);
      if (hottest !== undefined && walked) {
        const visits = visitsAt(cell);
        pixels[pixel] = visits < HEAT_TABLE ? heatTable[visits] : heatOf(visits);
      } else pixels[pixel] = table[key];
    }
  }
  return { pixels, width, height };
}
