import { EAST, type Grid, type Heading, NORTH, SOUTH, WEST } from "../../core/grid/grid.js";

/** A place on the board, in cells from the map's top left corner. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** What the user has asked to see. */
export interface Camera {
  /** Pixels to a cell. Without it, the whole map is fitted. */
  readonly scale?: number;
  /** Without it, the camera follows the actor. */
  readonly centre?: Point;
}

/** What a canvas shows: a camera, worked out for a map and a size. */
export interface View extends Size {
  readonly scale: number;
  readonly left: number;
  readonly top: number;
}

const MARGIN = 12;
const MOST_SCALE = 120;

export const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

/** The heading that points most nearly from one point to another. */
export function headingFrom(from: Point, to: Point): Heading {
  const [across, down] = [to.x - from.x, to.y - from.y];
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? EAST : WEST;
  return down > 0 ? SOUTH : NORTH;
}

export function fittingScale({ rows, cols }: Grid, { width, height }: Size): number {
  return clamp(Math.min((width - 2 * MARGIN) / cols, (height - 2 * MARGIN) / rows), 1e-6, MOST_SCALE);
}

export function viewOf(camera: Camera, grid: Grid, size: Size, actor: Point): View {
  const fitting = fittingScale(grid, size);
  const exact = clamp(camera.scale ?? fitting, fitting, MOST_SCALE);
  // Whole pixels keep the edges of cells crisp.
  const scale = exact >= 8 ? Math.floor(exact) : exact;
  const { x, y } = camera.centre ?? actor;
  const edge = (centre: number, cells: number, pixels: number): number => {
    const [span, margin] = [pixels / scale, MARGIN / scale];
    const spare = cells + margin - span;
    const first = spare <= -margin ? (cells - span) / 2 : clamp(centre - span / 2, -margin, spare);
    return Math.round(first * scale) / scale;
  };
  return { ...size, scale, left: edge(x, grid.cols, size.width), top: edge(y, grid.rows, size.height) };
}

export const pointAt = (view: View, x: number, y: number): Point => ({
  x: view.left + x / view.scale,
  y: view.top + y / view.scale,
});

/** The camera that puts this point of the board under this pixel. */
export function pinned({ width, height }: Size, asked: number, point: Point, x: number, y: number): Camera {
  const scale = Math.min(asked, MOST_SCALE);
  return { scale, centre: { x: point.x + (width / 2 - x) / scale, y: point.y + (height / 2 - y) / scale } };
}

/** The rows and columns that a view touches, the ends excluded. */
export interface CellRange {
  readonly firstRow: number;
  readonly endRow: number;
  readonly firstCol: number;
  readonly endCol: number;
}

export function cellsInView({ left, top, width, height, scale }: View, { rows, cols }: Grid): CellRange {
  return {
    firstRow: clamp(Math.floor(top), 0, rows),
    endRow: clamp(Math.ceil(top + height / scale), 0, rows),
    firstCol: clamp(Math.floor(left), 0, cols),
    endCol: clamp(Math.ceil(left + width / scale), 0, cols),
  };
}
