import type { Sprite } from "../../core/contract/looks.js";
import { BUMP } from "../../core/contract/scene.js";
import { type Cell, COL_STEP, HEADINGS, hasSide, ROW_STEP } from "../../core/grid/grid.js";
import { actorOf, bumpedSides, type Frame, isSensed, tileOf, walkedSides } from "../timeline/frame.js";
import { isCavern } from "../timeline/tileset.js";
import type { Point, View } from "./camera.js";
import { addSpokes, paintDistantGround, paintGround } from "./ground.js";
import { type Annotations, centreOf, Painter, type Style, stepBetween } from "./painter.js";
import { paintProps } from "./props.js";

/** With more cells in view than this, or smaller ones, shapes give way to pixels. */
const MOST_DETAILED_CELLS = 7000;
const LEAST_DETAILED_SCALE = 3.5;

const BURST: Sprite = [
  {
    d: "M12 1l2.5 6.5L21 4.5l-3.5 6.2L23 14l-6.7 1.2L17 22l-5-4.5L7 22l.7-6.8L1 14l5.5-3.3L3 4.5l6.5 3z",
    fill: "alarm",
    stroke: "paper",
  },
];

/** Where the actor is, `progress` of the way through its last step. With no actor, the middle of the map. */
export function actorPoint(frame: Frame, progress: number): Point {
  const { grid, recent } = frame;
  if (recent.length === 0) return { x: grid.cols / 2, y: grid.rows / 2 };
  const actor = actorOf(frame);
  const { x, y } = centreOf(grid, actor);
  const step = stepBetween(grid, recent.at(-2) ?? actor, actor);
  return { x: x - step.x * (1 - progress), y: y - step.y * (1 - progress) };
}

/** Draws a frame into a view whose top left corner is the context's origin. */
export function paint(context: CanvasRenderingContext2D, frame: Frame, style: Style, view: View, progress = 1): void {
  const painter = new Painter(context, frame, style, view);
  const { firstRow, endRow, firstCol, endCol } = painter.range;
  context.save();
  context.beginPath();
  context.rect(0, 0, view.width, view.height);
  context.clip();
  context.scale(view.scale, view.scale);
  context.translate(-view.left, -view.top);
  context.lineCap = "round";
  context.lineJoin = "round";
  paintBorder(painter);
  if (view.scale >= LEAST_DETAILED_SCALE && (endRow - firstRow) * (endCol - firstCol) <= MOST_DETAILED_CELLS) {
    paintGround(painter);
    paintTracks(painter);
    if (style.trail) paintRecentSteps(painter, progress);
    paintProps(painter);
  } else {
    paintDistantGround(painter);
    paintLandmarks(painter);
  }
  if (style.pointer) paintPointer(painter, style.pointer);
  if (frame.event?.flight) paintFlight(painter, frame.event.flight, progress);
  if (style.annotations) paintAnnotations(painter, style.annotations);
  if (frame.recent.length > 0) paintActor(painter, progress);
  context.restore();
}

/** A border that wraps is dashed. */
function paintBorder(painter: Painter): void {
  const { rows, cols, wraps } = painter.frame.grid;
  const { firstRow, endRow, firstCol, endCol } = painter.range;
  const { fog, foggedWall } = painter.style.palette;
  const gap = painter.pixels(4);
  const border = new Path2D();
  // Cut to just beyond the view, since dashes along a whole large map are slow.
  const [left, top] = [Math.max(0, firstCol - 1), Math.max(0, firstRow - 1)];
  const [right, bottom] = [Math.min(cols, endCol + 1), Math.min(rows, endRow + 1)];
  border.roundRect(left - gap, top - gap, right - left + 2 * gap, bottom - top + 2 * gap, 2 * gap);
  painter.fill(border, fog);
  painter.stroke(border, foggedWall, painter.pixels(1.5), { dash: wraps ? [gap, 1.5 * gap] : [] });
}

function paintTracks(painter: Painter): void {
  const { palette, player, trail } = painter.style;
  if (!trail) return;
  const [walked, bumps] = [new Path2D(), new Path2D()];
  painter.eachCell((state, x, y) => {
    addSpokes(walked, walkedSides(state), x, y);
    for (const heading of HEADINGS) {
      if (!hasSide(bumpedSides(state), heading)) continue;
      const [across, down] = [COL_STEP[heading], ROW_STEP[heading]];
      bumps.moveTo(x + 0.5 * across - 0.1 * down, y + 0.5 * down - 0.1 * across);
      bumps.lineTo(x + 0.5 * across + 0.1 * down, y + 0.5 * down + 0.1 * across);
    }
  });
  painter.stroke(walked, player, Math.min(0.16, painter.pixels(4)), { alpha: 0.4 });
  if (painter.view.scale >= 12) painter.stroke(bumps, palette.alarm, Math.min(0.1, painter.pixels(4)));
}

function paintRecentSteps(painter: Painter, progress: number): void {
  const recent = painter.frame.recent.slice(0, progress < 1 ? -1 : undefined);
  const widest = Math.min(0.28, painter.pixels(6.5));
  // Ever shorter and wider lines, laid over each other, taper the tail.
  for (const part of [1, 0.66, 0.33]) {
    const route = painter.route(recent.slice(-Math.ceil(recent.length * part)));
    painter.stroke(route, painter.style.player, widest * (1.2 - 0.6 * part), { alpha: 0.4 });
  }
}

function discAt({ x, y }: Point, radius: number): Path2D {
  const disc = new Path2D();
  disc.arc(x, y, radius, 0, 2 * Math.PI);
  return disc;
}

function paintLandmarks(painter: Painter): void {
  const { frame, style } = painter;
  for (const [look, cell] of frame.landmarks) {
    if (style.fog === "thick" && !isSensed(frame.stateAt(cell))) continue;
    const at = centreOf(frame.grid, cell);
    painter.fill(discAt(at, painter.pixels(11)), style.palette.paper);
    painter.sprite(look.sprite, at, painter.pixels(16));
  }
}

function paintActor(painter: Painter, progress: number): void {
  const { frame } = painter;
  const { heading, event, looks } = frame;
  const { figure, burst, missile } = looks.events?.[event?.kind ?? ""] ?? {};
  const at = actorPoint(frame, progress);
  const inCave = isCavern(tileOf(frame, frame.stateAt(actorOf(frame))));
  const size = Math.max(inCave ? 0.4 : 0.84, painter.pixels(15));
  const towards = (reach: number): Point =>
    heading === undefined ? at : { x: at.x + COL_STEP[heading] * reach, y: at.y + ROW_STEP[heading] * reach };
  if (figure && progress === 1) {
    if (burst) painter.sprite(BURST, at, 2.3 * size);
    painter.sprite(figure, at, 1.5 * size);
    return;
  }
  const bumped = event?.kind === BUMP;
  painter.sprite(
    looks.figure.sprite,
    towards(bumped ? 0.2 * Math.sin(Math.PI * progress) : 0),
    size,
    heading ?? facing(frame),
  );
  if (burst && !figure && !missile) painter.sprite(BURST, { x: at.x + 0.4 * size, y: at.y - 0.4 * size }, 0.7 * size);
  if (bumped) painter.sprite(BURST, towards(0.6 * size), 0.6 * size);
}

/** The way that the actor last moved. */
function facing(frame: Frame): number {
  const actor = actorOf(frame);
  const { x, y } = stepBetween(frame.grid, frame.recent.findLast((cell) => cell !== actor) ?? actor, actor);
  return HEADINGS.find((heading) => COL_STEP[heading] === x && ROW_STEP[heading] === y) ?? 0;
}

function paintPointer(painter: Painter, cells: readonly Cell[]): void {
  const { frame, style } = painter;
  const route = [actorOf(frame), ...cells];
  const last = route[route.length - 1];
  const end = centreOf(frame.grid, last);
  const ring = discAt(end, 0.24);
  painter.stroke(painter.route(route), style.palette.alarm, 0.05, { dash: [0.02, 0.11] });
  painter.stroke(ring, style.palette.alarm, 0.06);
  if (isSensed(frame.stateAt(last))) return;
  painter.fill(ring, style.palette.paper);
  painter.label("?", end, 0.28, style.palette.alarm);
}

/** The cells of a route up to the first under fog, beyond which its bends would give the map away. */
export function asFarAsSensed(frame: Frame, cells: readonly Cell[]): readonly Cell[] {
  const fogged = cells.findIndex((cell) => !isSensed(frame.stateAt(cell)));
  return fogged < 0 ? cells : cells.slice(0, fogged + 1);
}

function paintFlight(painter: Painter, flight: readonly Cell[], progress: number): void {
  const { frame, style } = painter;
  const { grid, heading = 0, event, looks } = frame;
  const { burst, missile = [] } = looks.events?.[event?.kind ?? ""] ?? {};
  const route = [actorOf(frame), ...(style.fog === "thick" ? asFarAsSensed(frame, flight) : flight)];
  const flown = (route.length - 1) * progress;
  const leg = Math.max(1, Math.ceil(flown));
  const blocked = route.length === 1;
  const step = blocked ? { x: COL_STEP[heading], y: ROW_STEP[heading] } : stepBetween(grid, route[leg - 1], route[leg]);
  const end = centreOf(grid, route[blocked ? 0 : leg]);
  const behind = blocked ? -0.35 : Math.max(leg - flown, 0.22);
  const tip = { x: end.x - step.x * behind, y: end.y - step.y * behind };
  const path = painter.route(route.slice(0, progress < 1 ? leg : undefined));
  painter.stroke(path, style.palette.alarm, Math.max(0.05, painter.pixels(2)), { dash: [0.1, 0.12] });
  if (progress === 1 && burst) painter.sprite(BURST, tip, 0.45);
  // A missile is drawn pointing north-east.
  painter.sprite(missile, tip, 0.42, (2 * Math.atan2(step.y, step.x)) / Math.PI + 0.5);
}

/** With smaller cells than this, in pixels, marks give way to plain squares. */
const LEAST_MARKED_SCALE = 8;
const HATCH_PIXELS = 12;

function paintAnnotations(painter: Painter, { cursor, flagged, isHatched }: Annotations): void {
  const { context, frame, style, view } = painter;
  const [hatching, flags] = [new Path2D(), new Path2D()];
  const near = view.scale >= LEAST_MARKED_SCALE;
  const lines = Math.ceil(view.scale / HATCH_PIXELS);
  painter.eachCell((_state, x, y, cell) => {
    if (flagged.has(cell)) flags.roundRect(x - 0.45, y - 0.45, 0.9, 0.9, near ? 0.2 : 0);
    if (!isHatched(cell)) return;
    for (let line = 1 - lines; line < lines; line++) {
      const reach = line / lines;
      const [back, on] = [Math.min(0, reach), Math.max(0, reach)];
      hatching.moveTo(x - 0.5 + on, y + 0.5 + back);
      hatching.lineTo(x + 0.5 + back, y - 0.5 + on);
    }
  });
  painter.stroke(hatching, style.palette.ink, painter.pixels(1), { alpha: 0.35 });
  painter.stroke(flags, style.palette.alarm, Math.min(0.4, painter.pixels(2.5)));
  if (cursor === undefined) return;
  const { x, y } = centreOf(frame.grid, cursor);
  const box = new Path2D();
  box.rect(x - 0.5, y - 0.5, 1, 1);
  context.lineJoin = "miter";
  painter.stroke(box, style.palette.paper, painter.pixels(5));
  painter.stroke(box, style.player, painter.pixels(3));
}
