import { COL_STEP, HEADINGS, hasSide, ROW_STEP, type Sides } from "../../core/grid/grid.js";
import { actorOf, type Marks, PASSAGES, PROP, SENSED, sidesIn, TERRAIN, TERRAIN_BITS } from "../timeline/moment.js";
import type { Brush } from "./brush.js";
import { heatLevel } from "./palette.js";
import { rasterise } from "./raster.js";

type Test = (marks: Marks) => boolean;

const CORNER = 0.24;
const CAVE_RADIUS = 0.39;
const TUNNEL_WIDTH = 0.26;

/** From afar, a cell is a pixel or less, and the work is bounded by the pixels. */
export function paintDistantGround({ context, moment, look, view, window }: Brush): void {
  const stride = Math.ceil(0.9 / view.scale);
  // The squares keep their places as the view pans, so that nothing shimmers.
  const [firstRow, firstCol] = [window.firstRow, window.firstCol].map((first) => first - (first % stride));
  const { pixels, width, height } = rasterise(moment, look, { ...window, firstRow, firstCol }, stride);
  if (pixels.length === 0) return;
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width, height), 0, 0);
  context.save();
  context.imageSmoothingEnabled = view.scale < 3;
  context.drawImage(canvas, firstCol, firstRow, window.endCol - firstCol, window.endRow - firstRow);
  context.restore();
}

export function paintGround(brush: Brush): void {
  const { moment, look } = brush;
  const clear = (marks: Marks): boolean => look.fog === "none" || (marks & SENSED) !== 0;
  if (look.fog === "thick" && brush.view.scale >= 14) paintDots(brush);
  if (sidesIn(moment.marksAt(actorOf(moment)), PASSAGES) === 0) paintRooms(brush, clear);
  else paintCaves(brush, clear);
}

/** Without them, a blank fog gives no sense of distance or of motion. */
function paintDots(brush: Brush): void {
  const dots = new Path2D();
  const size = brush.pixels(brush.view.scale < 36 ? 2 : 3);
  brush.eachCell((_marks, x, y) => dots.rect(x - size / 2, y - size / 2, size, size));
  brush.fill(dots, brush.look.palette.foggedWall);
}

/** Adds a line from the centre of a cell to each of these sides. */
export function addSpokes(path: Path2D, sides: Sides, x: number, y: number): void {
  for (const heading of HEADINGS) {
    if (!hasSide(sides, heading)) continue;
    path.moveTo(x, y);
    path.lineTo(x + COL_STEP[heading] / 2, y + ROW_STEP[heading] / 2);
  }
}

function paintRooms(brush: Brush, clear: Test): void {
  const { palette, fog } = brush.look;
  const isWall = (marks: Marks): boolean => (marks & TERRAIN_BITS) === TERRAIN.wall;
  // A wall that is half under the fog is still one wall, with no corner where the fog begins.
  const drawnWall = (marks: Marks): boolean => isWall(marks) && (fog === "thin" || clear(marks));
  const besideFloor = (marks: Marks): boolean => clear(marks) || drawnWall(marks);
  brush.fill(region(brush, clear, besideFloor), palette.floor);
  if (fog === "thin") brush.fill(region(brush, isWall, isWall), palette.foggedWall);
  if (brush.view.scale >= 14) {
    const seams = new Path2D();
    brush.eachCell((marks, x, y) => {
      if (!clear(marks) || isWall(marks)) return;
      seams.rect(x - 0.5 + CORNER, y + 0.5, 1 - 2 * CORNER, -brush.pixels(1));
      seams.rect(x + 0.5, y - 0.5 + CORNER, -brush.pixels(1), 1 - 2 * CORNER);
    });
    brush.fill(seams, palette.seam);
  }
  paintHeat(brush, (path, _marks, x, y) => path.rect(x - 0.5, y - 0.5, 1, 1));
  brush.fill(
    region(brush, (marks) => isWall(marks) && clear(marks), drawnWall),
    palette.wall,
  );
}

/** The cells that pass a test, as one shape. An outer corner is rounded unless it touches a cell that `joins`. */
function region({ moment, window }: Brush, holds: Test, joins: Test): Path2D {
  const { grid } = moment;
  const passes = (test: Test, row: number, col: number): boolean =>
    row >= 0 && row < grid.rows && col >= 0 && col < grid.cols && test(moment.marksAt(grid.cell(row, col)));
  const inside = (row: number, col: number): boolean => passes(holds, row, col);
  const corner = (row: number, col: number, down: number, across: number): number =>
    passes(joins, row + down, col) || passes(joins, row, col + across) ? 0 : CORNER;
  const [firstCol, endCol] = [Math.max(0, window.firstCol - 1), Math.min(grid.cols, window.endCol + 1)];
  const path = new Path2D();
  for (let row = window.firstRow; row < window.endRow; row++) {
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

function paintCaves(brush: Brush, clear: Test): void {
  const { palette, fog } = brush.look;
  const layer = (holds: Test, rock: string, floor: string): void => {
    const [tunnels, caves, bends] = [new Path2D(), new Path2D(), new Path2D()];
    brush.eachCell((marks, x, y, cell) => {
      if (!holds(marks)) return;
      addSpokes(tunnels, sidesIn(marks, PASSAGES), x, y);
      addChamber(isCave(marks) ? caves : bends, marks, x, y, cell);
    });
    caves.addPath(bends);
    const rim = Math.max(0.07, brush.pixels(1.5));
    brush.context.lineCap = "butt";
    brush.stroke(tunnels, rock, TUNNEL_WIDTH + rim);
    brush.stroke(caves, rock, rim);
    brush.stroke(tunnels, floor, TUNNEL_WIDTH);
    brush.fill(caves, floor);
    brush.context.lineCap = "round";
  };
  if (fog === "thin") layer((marks) => !clear(marks), palette.foggedWall, palette.foggedCave);
  layer(clear, palette.wall, palette.floor);
  paintSmell(brush, PROP.faint, 0.14);
  paintSmell(brush, PROP.pungent, 0.34);
  paintHeat(brush, addChamber);
}

function paintSmell(brush: Brush, smell: Marks, alpha: number): void {
  const halos = new Path2D();
  brush.eachCell((marks, x, y, cell) => marks & smell && addChamber(halos, marks, x, y, cell));
  brush.context.globalAlpha = alpha;
  brush.fill(halos, brush.look.palette.smell);
  brush.context.globalAlpha = 1;
}

const isCave = (marks: Marks): boolean => (marks & TERRAIN_BITS) === TERRAIN.cave;

/** A cave is a rough ring, whose bulges depend on its cell. A tunnel only has its bend rounded. */
function addChamber(path: Path2D, marks: Marks, x: number, y: number, cell: number): void {
  if (!isCave(marks)) {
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

function paintHeat(brush: Brush, addShape: typeof addChamber): void {
  const { hottest, palette } = brush.look;
  if (hottest === undefined) return;
  const levels = palette.heat.map(() => new Path2D());
  brush.eachCell((marks, x, y, cell) => {
    const visits = brush.moment.visitsAt(cell);
    if (visits > 0) addShape(levels[heatLevel(visits, hottest, levels.length)], marks, x, y, cell);
  });
  for (const [level, path] of levels.entries()) brush.fill(path, palette.heat[level]);
}
