import { colourOf, heatLevel } from "../../core/contract/palette.js";
import { COL_STEP, HEADINGS, hasSide, ROW_STEP, type Sides } from "../../core/grid/grid.js";
import { type CellState, isSensed, tileOf } from "../timeline/frame.js";
import { isCavern, type Tile } from "../timeline/tileset.js";
import type { Painter } from "./painter.js";
import { rasterise } from "./raster.js";

type Test = (state: CellState) => boolean;
type AddShape = (path: Path2D, tile: Tile, x: number, y: number, cell: number) => void;

const CORNER = 0.24;
const CAVE_RADIUS = 0.39;
const TUNNEL_WIDTH = 0.26;

/** From afar, a cell is a pixel or less, and the work is bounded by the pixels. */
export function paintDistantGround({ context, frame, style, view, range }: Painter): void {
  const stride = Math.ceil(0.9 / view.scale);
  // The squares keep their places as the view pans, so that nothing shimmers.
  const [firstRow, firstCol] = [range.firstRow, range.firstCol].map((first) => first - (first % stride));
  const { pixels, width, height } = rasterise(frame, style, { ...range, firstRow, firstCol }, stride);
  if (pixels.length === 0) return;
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width, height), 0, 0);
  context.save();
  context.imageSmoothingEnabled = view.scale < 3;
  context.drawImage(canvas, firstCol, firstRow, range.endCol - firstCol, range.endRow - firstRow);
  context.restore();
}

export function paintGround(painter: Painter): void {
  const { frame, style } = painter;
  const clear = (state: CellState): boolean => style.fog === "none" || isSensed(state);
  if (style.fog === "thick" && painter.view.scale >= 14) paintDots(painter);
  if (isCavern(tileOf(frame, frame.stateAt(0)))) paintCaves(painter, clear);
  else paintRooms(painter, clear);
}

/** Without them, a blank fog gives no sense of distance or of motion. */
function paintDots(painter: Painter): void {
  const dots = new Path2D();
  const size = painter.pixels(painter.view.scale < 36 ? 2 : 3);
  painter.eachCell((_state, x, y) => dots.rect(x - size / 2, y - size / 2, size, size));
  painter.fill(dots, painter.style.palette.foggedWall);
}

/** Adds a line from the centre of a cell to each of these sides. */
export function addSpokes(path: Path2D, sides: Sides, x: number, y: number): void {
  for (const heading of HEADINGS) {
    if (!hasSide(sides, heading)) continue;
    path.moveTo(x, y);
    path.lineTo(x + COL_STEP[heading] / 2, y + ROW_STEP[heading] / 2);
  }
}

function paintRooms(painter: Painter, clear: Test): void {
  const { palette, fog } = painter.style;
  const isWall = (state: CellState): boolean => tileOf(painter.frame, state).terrain === "wall";
  // A wall that is half under the fog is still one wall, with no corner where the fog begins.
  const drawnWall = (state: CellState): boolean => isWall(state) && (fog === "thin" || clear(state));
  const besideFloor = (state: CellState): boolean => clear(state) || drawnWall(state);
  painter.fill(region(painter, clear, besideFloor), palette.floor);
  if (fog === "thin") painter.fill(region(painter, isWall, isWall), palette.foggedWall);
  if (painter.view.scale >= 14) {
    const seams = new Path2D();
    painter.eachCell((state, x, y) => {
      if (!clear(state) || isWall(state)) return;
      seams.rect(x - 0.5 + CORNER, y + 0.5, 1 - 2 * CORNER, -painter.pixels(1));
      seams.rect(x + 0.5, y - 0.5 + CORNER, -painter.pixels(1), 1 - 2 * CORNER);
    });
    painter.fill(seams, palette.seam);
  }
  paintWashes(painter, clear, addSquare);
  paintHeat(painter, addSquare);
  painter.fill(
    region(painter, (state) => isWall(state) && clear(state), drawnWall),
    palette.wall,
  );
}

/** The cells that pass a test, as one shape. An outer corner is rounded unless it touches a cell that `joins`. */
function region({ frame, range }: Painter, holds: Test, joins: Test): Path2D {
  const { grid } = frame;
  const passes = (test: Test, row: number, col: number): boolean =>
    row >= 0 && row < grid.rows && col >= 0 && col < grid.cols && test(frame.stateAt(grid.cell(row, col)));
  const inside = (row: number, col: number): boolean => passes(holds, row, col);
  const corner = (row: number, col: number, down: number, across: number): number =>
    passes(joins, row + down, col) || passes(joins, row, col + across) ? 0 : CORNER;
  const [firstCol, endCol] = [Math.max(0, range.firstCol - 1), Math.min(grid.cols, range.endCol + 1)];
  const path = new Path2D();
  for (let row = range.firstRow; row < range.endRow; row++) {
    for (let col = firstCol; col < endCol; col++) {
      if (!inside(row, col)) continue;
      const first = col;
      while (col + 1 < endCol && inside(row, col + 1)) col++;
      const corners = [
        corner(row, first, -1, -1),
        corner(row, col, -1, 1),
        corner(row, col, 1, 1),
        corner(row, first, 1, -1),
      ];
      path.roundRect(first, row, col + 1 - first, 1, corners);
    }
  }
  return path;
}

function paintCaves(painter: Painter, clear: Test): void {
  const { palette, fog } = painter.style;
  const layer = (holds: Test, rock: string, floor: string): void => {
    const [tunnels, caves, bends] = [new Path2D(), new Path2D(), new Path2D()];
    painter.eachCell((state, x, y, cell) => {
      if (!holds(state)) return;
      const tile = tileOf(painter.frame, state);
      addSpokes(tunnels, tile.passages, x, y);
      addChamber(tile.terrain === "cave" ? caves : bends, tile, x, y, cell);
    });
    caves.addPath(bends);
    const rim = Math.max(0.07, painter.pixels(1.5));
    painter.context.lineCap = "butt";
    painter.stroke(tunnels, rock, TUNNEL_WIDTH + rim);
    painter.stroke(caves, rock, rim);
    painter.stroke(tunnels, floor, TUNNEL_WIDTH);
    painter.fill(caves, floor);
    painter.context.lineCap = "round";
  };
  if (fog === "thin") layer((state) => !clear(state), palette.foggedWall, palette.foggedCave);
  layer(clear, palette.wall, palette.floor);
  paintWashes(painter, clear, addChamber);
  paintHeat(painter, addChamber);
}

function paintWashes(painter: Painter, clear: Test, addShape: AddShape): void {
  const { context, frame, style } = painter;
  for (const look of frame.looks.props) {
    if (!look.wash) continue;
    const places = new Path2D();
    painter.eachCell((state, x, y, cell) => {
      const tile = tileOf(frame, state);
      if (clear(state) && tile.props.includes(look)) addShape(places, tile, x, y, cell);
    });
    context.globalAlpha = look.wash.opacity;
    painter.fill(places, colourOf(look.wash.colour, style));
  }
  context.globalAlpha = 1;
}

const addSquare: AddShape = (path, _tile, x, y) => path.rect(x - 0.5, y - 0.5, 1, 1);

/** A cave is a rough ring, whose bulges depend on its cell. A tunnel only has its bend rounded. */
function addChamber(path: Path2D, { terrain }: Tile, x: number, y: number, cell: number): void {
  if (terrain !== "cave") {
    path.moveTo(x + TUNNEL_WIDTH / 2, y);
    path.arc(x, y, TUNNEL_WIDTH / 2, 0, 2 * Math.PI);
    return;
  }
  const corners = 11;
  for (let i = 0; i < corners; i++) {
    const angle = (2 * Math.PI * i) / corners + cell;
    const radius = CAVE_RADIUS + 0.028 * Math.sin(cell * 7.3 + i * i * 2.1);
    path[i === 0 ? "moveTo" : "lineTo"](x + radius * Math.cos(angle), y + radius * Math.sin(angle));
  }
  path.closePath();
}

function paintHeat(painter: Painter, addShape: AddShape): void {
  const { hottest, palette } = painter.style;
  if (hottest === undefined) return;
  const levels = palette.heat.map(() => new Path2D());
  painter.eachCell((state, x, y, cell) => {
    const visits = painter.frame.visitsAt(cell);
    if (visits > 0)
      addShape(levels[heatLevel(visits, hottest, levels.length)], tileOf(painter.frame, state), x, y, cell);
  });
  for (const [level, path] of levels.entries()) painter.fill(path, palette.heat[level]);
}
