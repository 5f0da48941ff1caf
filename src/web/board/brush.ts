import type { Cell, Grid } from "../../core/grid/grid.js";
import type { Marks, Moment } from "../timeline/moment.js";
import { type Point, type View, type Window, windowOf } from "./camera.js";
import type { Look } from "./look.js";
import { colourOf, type Layer, SPRITES, type SpriteName } from "./sprites.js";

export const FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif";

/** A stamp is wider than its sprite's box, which outlines may overstep. */
const STAMP_SPAN = 28 / 24;

function drawSprite(name: SpriteName, pixels: number, { palette, player }: Look): OffscreenCanvas {
  const stamp = new OffscreenCanvas(pixels, pixels);
  const context = stamp.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.scale(pixels / 28, pixels / 28);
  context.translate(2, 2);
  context.lineCap = "round";
  context.lineJoin = "round";
  for (const { d, fill, stroke, width = 1 } of SPRITES[name] as readonly Layer[]) {
    context.fillStyle = colourOf(fill, palette, player);
    context.strokeStyle = colourOf(stroke, palette, player);
    context.lineWidth = width;
    context.fill(new Path2D(d));
    context.stroke(new Path2D(d));
  }
  return stamp;
}

export const centreOf = (grid: Grid, cell: Cell): Point => ({ x: grid.col(cell) + 0.5, y: grid.row(cell) + 0.5 });

/** The step from a cell to its neighbour, which may lie across a border. */
export function stepBetween(grid: Grid, from: Cell, to: Cell): Point {
  const short = (gap: number): number => (Math.abs(gap) > 1 ? -Math.sign(gap) : gap);
  return { x: short(grid.col(to) - grid.col(from)), y: short(grid.row(to) - grid.row(from)) };
}

/** Draws one moment on a canvas, in units of cells. */
export class Brush {
  readonly window: Window;
  private readonly stamps = new Map<string, OffscreenCanvas>();

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly moment: Moment,
    readonly look: Look,
    readonly view: View,
  ) {
    this.window = windowOf(view, moment.grid);
  }

  /** So many pixels, in cells. */
  pixels(count: number): number {
    return count / this.view.scale;
  }

  /** Visits each cell in view, with its centre. */
  eachCell(visit: (marks: Marks, x: number, y: number, cell: Cell) => void): void {
    const { firstRow, endRow, firstCol, endCol } = this.window;
    for (let row = firstRow; row < endRow; row++) {
      for (let col = firstCol; col < endCol; col++) {
        const cell = this.moment.grid.cell(row, col);
        visit(this.moment.marksAt(cell), col + 0.5, row + 0.5, cell);
      }
    }
  }

  fill(path: Path2D, colour: string): void {
    this.context.fillStyle = colour;
    this.context.fill(path);
  }

  stroke(path: Path2D, colour: string, width: number, { alpha = 1, dash = [] as number[] } = {}): void {
    const { context } = this;
    context.save();
    context.globalAlpha *= alpha;
    context.setLineDash(dash);
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.stroke(path);
    context.restore();
  }

  /** A line through neighbouring cells, which leaves by one border to come in at the other. */
  route(cells: readonly Cell[]): Path2D {
    const { grid } = this.moment;
    const path = new Path2D();
    for (const [i, cell] of cells.entries()) {
      const { x, y } = centreOf(grid, cell);
      const before = cells[i - 1] ?? cell;
      const [from, step] = [centreOf(grid, before), stepBetween(grid, before, cell)];
      if (from.x + step.x !== x || from.y + step.y !== y) {
        path.lineTo(from.x + step.x / 2, from.y + step.y / 2);
        path.moveTo(x - step.x / 2, y - step.y / 2);
      }
      path.lineTo(x, y);
    }
    return path;
  }

  /** `turns` are quarter turns, clockwise. */
  sprite(name: SpriteName, { x, y }: Point, size: number, turns = 0): void {
    const { context } = this;
    const side = size * STAMP_SPAN;
    context.save();
    context.translate(x, y);
    context.rotate((turns * Math.PI) / 2);
    context.drawImage(this.stampOf(name, side), -side / 2, -side / 2, side, side);
    context.restore();
  }

  /** A sprite is drawn once at each size and then stamped, which is faster, and lets it fade as a whole. */
  private stampOf(name: SpriteName, side: number): OffscreenCanvas {
    const pixels = Math.ceil(side * this.view.scale * Math.max(2, devicePixelRatio));
    const key = name + pixels;
    const stamp = this.stamps.get(key) ?? drawSprite(name, pixels, this.look);
    this.stamps.set(key, stamp);
    return stamp;
  }

  /** Text that is too small to read is left out. */
  label(text: string, { x, y }: Point, size: number, colour: string): void {
    const { context, view } = this;
    if (size * view.scale < 6.5) return;
    context.save();
    context.translate(x, y);
    context.scale(1 / view.scale, 1 / view.scale);
    context.font = `700 ${Math.round(size * view.scale)}px ${FONT}`;
    context.textAlign = "center";
    context.fillStyle = colour;
    context.fillText(text, 0, 0.36 * size * view.scale);
    context.restore();
  }
}
