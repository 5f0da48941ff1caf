import type { Sprite } from "../../core/contract/looks.js";
import { colourOf, type Palette } from "../../core/contract/palette.js";
import type { Cell, Grid } from "../../core/grid/grid.js";
import type { CellState, Frame } from "../timeline/frame.js";
import { type CellRange, cellsInView, type Point, type View } from "./camera.js";

export const FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif";

/** A stamp is wider than its sprite's box, which outlines may overstep. */
const STAMP_SPAN = 28 / 24;

function drawSprite(sprite: Sprite, pixels: number, style: Style): OffscreenCanvas {
  const stamp = new OffscreenCanvas(pixels, pixels);
  const context = stamp.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.scale(pixels / 28, pixels / 28);
  context.translate(2, 2);
  context.lineCap = "round";
  context.lineJoin = "round";
  for (const { d, fill, stroke, width = 1 } of sprite) {
    context.fillStyle = colourOf(fill, style);
    context.strokeStyle = colourOf(stroke, style);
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

/** Draws one frame on a canvas, in units of cells. */
export class Painter {
  readonly range: CellRange;
  private readonly stamps = new Map<Sprite, OffscreenCanvas[]>();

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly frame: Frame,
    readonly style: Style,
    readonly view: View,
  ) {
    this.range = cellsInView(view, frame.grid);
  }

  /** So many pixels, in cells. */
  pixels(count: number): number {
    return count / this.view.scale;
  }

  /** Visits each cell in view, with its centre. */
  eachCell(visit: (state: CellState, x: number, y: number, cell: Cell) => void): void {
    const { firstRow, endRow, firstCol, endCol } = this.range;
    for (let row = firstRow; row < endRow; row++) {
      for (let col = firstCol; col < endCol; col++) {
        const cell = this.frame.grid.cell(row, col);
        visit(this.frame.stateAt(cell), col + 0.5, row + 0.5, cell);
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
    const { grid } = this.frame;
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
  sprite(sprite: Sprite, { x, y }: Point, size: number, turns = 0): void {
    const { context } = this;
    const side = size * STAMP_SPAN;
    context.save();
    context.translate(x, y);
    context.rotate((turns * Math.PI) / 2);
    context.drawImage(this.stampOf(sprite, side), -side / 2, -side / 2, side, side);
    context.restore();
  }

  /** A sprite is drawn once at each size and then stamped, which is faster, and lets it fade as a whole. */
  private stampOf(sprite: Sprite, side: number): OffscreenCanvas {
    const pixels = Math.ceil(side * this.view.scale * Math.max(2, devicePixelRatio));
    const bySize = this.stamps.get(sprite) ?? [];
    this.stamps.set(sprite, bySize);
    bySize[pixels] ??= drawSprite(sprite, pixels, this.style);
    return bySize[pixels];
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

/** What is drawn where the agent has not sensed: nothing, the map through a mist, or the map as it is. */
export type Fog = "thick" | "thin" | "none";

/** What the editor points out on a map. */
export interface Annotations {
  readonly cursor?: Cell;
  /** The cells at which there is a problem. */
  readonly flagged: ReadonlySet<Cell>;
  isHatched(cell: Cell): boolean;
}

/** How a frame is drawn. */
export interface Style {
  readonly palette: Palette;
  /** The actor's colour. */
  readonly player: string;
  readonly fog: Fog;
  readonly trail: boolean;
  /** The count of visits that is hottest. Without it there is no heat map. */
  readonly hottest?: number;
  /** A route to point out from the actor, such as a shot being aimed. */
  readonly pointer?: readonly Cell[];
  readonly annotations?: Annotations;
}
