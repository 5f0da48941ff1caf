import { type Cell, COL_STEP, HEADINGS, hasSide, ROW_STEP } from "../../core/grid/grid.js";
import { actorOf, BUMPED, type Moment, PASSAGES, SENSED, sidesIn, WALKED } from "../timeline/moment.js";
import { Brush, centreOf, stepBetween } from "./brush.js";
import type { Point, View } from "./camera.js";
import { addSpokes, paintDistantGround, paintGround } from "./ground.js";
import type { Look } from "./look.js";
import { paintProps } from "./props.js";

/** With more cells in view than this, or smaller ones, shapes give way to pixels. */
const MOST_DETAILED_CELLS = 7000;
const LEAST_DETAILED_SCALE = 3.5;

/** Where the actor is, `progress` of the way through its last step. */
export function actorPoint(moment: Moment, progress: number): Point {
  const { grid, recent } = moment;
  const actor = actorOf(moment);
  const { x, y } = centreOf(grid, actor);
  const step = stepBetween(grid, recent.at(-2) ?? actor, actor);
  return { x: x - step.x * (1 - progress), y: y - step.y * (1 - progress) };
}

/** Draws a moment into a view whose top left corner is the context's origin. */
export function paint(context: CanvasRenderingContext2D, moment: Moment, look: Look, view: View, progress = 1): void {
  const brush = new Brush(context, moment, look, view);
  const { firstRow, endRow, firstCol, endCol } = brush.window;
  context.save();
  context.beginPath();
  context.rect(0, 0, view.width, view.height);
  context.clip();
  context.scale(view.scale, view.scale);
  context.translate(-view.left, -view.top);
  context.lineCap = "round";
  context.lineJoin = "round";
  paintFrame(brush);
  if (view.scale >= LEAST_DETAILED_SCALE && (endRow - firstRow) * (endCol - firstCol) <= MOST_DETAILED_CELLS) {
    paintGround(brush);
    paintTracks(brush);
    if (look.trail) paintRecentSteps(brush, progress);
    paintProps(brush);
  } else {
    paintDistantGround(brush);
    paintLandmarks(brush);
  }
  if (look.pointer) paintPointer(brush, look.pointer);
  if (moment.event?.flight) paintFlight(brush, moment.event.flight, progress);
  paintActor(brush, progress);
  context.restore();
}

/** A border that wraps is dashed. */
function paintFrame(brush: Brush): void {
  const { rows, cols, wraps } = brush.moment.grid;
  const { firstRow, endRow, firstCol, endCol } = brush.window;
  const { fog, foggedWall } = brush.look.palette;
  const gap = brush.pixels(4);
  const frame = new Path2D();
  // Cut to just beyond the view, since dashes along a whole large map are slow.
  const [left, top] = [Math.max(0, firstCol - 1), Math.max(0, firstRow - 1)];
  const [right, bottom] = [Math.min(cols, endCol + 1), Math.min(rows, endRow + 1)];
  frame.roundRect(left - gap, top - gap, right - left + 2 * gap, bottom - top + 2 * gap, 2 * gap);
  brush.fill(frame, fog);
  brush.stroke(frame, foggedWall, brush.pixels(1.5), { dash: wraps ? [gap, 1.5 * gap] : [] });
}

function paintTracks(brush: Brush): void {
  const { palette, player, trail } = brush.look;
  if (!trail) return;
  const [walked, bumps] = [new Path2D(), new Path2D()];
  brush.eachCell((marks, x, y) => {
    addSpokes(walked, sidesIn(marks, WALKED), x, y);
    for (const heading of HEADINGS) {
      if (!hasSide(sidesIn(marks, BUMPED), heading)) continue;
      const [across, down] = [COL_STEP[heading], ROW_STEP[heading]];
      bumps.moveTo(x + 0.5 * across - 0.1 * down, y + 0.5 * down - 0.1 * across);
      bumps.lineTo(x + 0.5 * across + 0.1 * down, y + 0.5 * down + 0.1 * across);
    }
  });
  brush.stroke(walked, player, Math.min(0.16, brush.pixels(4)), { alpha: 0.4 });
  if (brush.view.scale >= 12) brush.stroke(bumps, palette.alarm, Math.min(0.1, brush.pixels(4)));
}

function paintRecentSteps(brush: Brush, progress: number): void {
  const recent = brush.moment.recent.slice(0, progress < 1 ? -1 : undefined);
  const widest = Math.min(0.28, brush.pixels(6.5));
  // Ever shorter and wider lines, laid over each other, taper the tail.
  for (const part of [1, 0.66, 0.33]) {
    const route = brush.route(recent.slice(-Math.ceil(recent.length * part)));
    brush.stroke(route, brush.look.player, widest * (1.2 - 0.6 * part), { alpha: 0.4 });
  }
}

function discAt({ x, y }: Point, radius: number): Path2D {
  const disc = new Path2D();
  disc.arc(x, y, radius, 0, 2 * Math.PI);
  return disc;
}

function paintLandmarks(brush: Brush): void {
  const { moment, look } = brush;
  for (const [kind, cell] of moment.landmarks) {
    if (look.fog === "thick" && !(moment.marksAt(cell) & SENSED)) continue;
    const at = centreOf(moment.grid, cell);
    brush.fill(discAt(at, brush.pixels(11)), look.palette.paper);
    brush.sprite(kind, at, brush.pixels(16));
  }
}

function paintActor(brush: Brush, progress: number): void {
  const { moment } = brush;
  const { heading, event, figure } = moment;
  const at = actorPoint(moment, progress);
  const inCave = sidesIn(moment.marksAt(actorOf(moment)), PASSAGES) !== 0;
  const size = Math.max(inCave ? 0.4 : 0.84, brush.pixels(15));
  const towards = (reach: number): Point =>
    heading === undefined ? at : { x: at.x + COL_STEP[heading] * reach, y: at.y + ROW_STEP[heading] * reach };
  if (event?.kind === "eaten" && progress === 1) {
    brush.sprite("burst", at, 2.3 * size);
    brush.sprite("otyugh", at, 1.5 * size);
    return;
  }
  const bumped = event?.kind === "bump";
  brush.sprite(figure, towards(bumped ? 0.2 * Math.sin(Math.PI * progress) : 0), size, heading ?? facing(moment));
  if (event?.kind === "dead") brush.sprite("burst", { x: at.x + 0.4 * size, y: at.y - 0.4 * size }, 0.7 * size);
  if (bumped) brush.sprite("burst", towards(0.6 * size), 0.6 * size);
}

/** The way that the actor last moved. */
function facing(moment: Moment): number {
  const actor = actorOf(moment);
  const { x, y } = stepBetween(moment.grid, moment.recent.findLast((cell) => cell !== actor) ?? actor, actor);
  return HEADINGS.find((heading) => COL_STEP[heading] === x && ROW_STEP[heading] === y) ?? 0;
}

function paintPointer(brush: Brush, cells: readonly Cell[]): void {
  const { moment, look } = brush;
  const route = [actorOf(moment), ...cells];
  const last = route[route.length - 1];
  const end = centreOf(moment.grid, last);
  const ring = discAt(end, 0.24);
  brush.stroke(brush.route(route), look.palette.alarm, 0.05, { dash: [0.02, 0.11] });
  brush.stroke(ring, look.palette.alarm, 0.06);
  if (moment.marksAt(last) & SENSED) return;
  brush.fill(ring, look.palette.paper);
  brush.label("?", end, 0.28, look.palette.alarm);
}

/** The cells of a route up to the first under fog, beyond which its bends would give the map away. */
export function asFarAsSensed(moment: Moment, cells: readonly Cell[]): readonly Cell[] {
  const fogged = cells.findIndex((cell) => !(moment.marksAt(cell) & SENSED));
  return fogged < 0 ? cells : cells.slice(0, fogged + 1);
}

function paintFlight(brush: Brush, flight: readonly Cell[], progress: number): void {
  const { moment, look } = brush;
  const { grid, heading = 0, event } = moment;
  const route = [actorOf(moment), ...(look.fog === "thick" ? asFarAsSensed(moment, flight) : flight)];
  const flown = (route.length - 1) * progress;
  const leg = Math.max(1, Math.ceil(flown));
  const blocked = route.length === 1;
  const step = blocked ? { x: COL_STEP[heading], y: ROW_STEP[heading] } : stepBetween(grid, route[leg - 1], route[leg]);
  const end = centreOf(grid, route[blocked ? 0 : leg]);
  const behind = blocked ? -0.35 : Math.max(leg - flown, 0.22);
  const tip = { x: end.x - step.x * behind, y: end.y - step.y * behind };
  const path = brush.route(route.slice(0, progress < 1 ? leg : undefined));
  brush.stroke(path, look.palette.alarm, Math.max(0.05, brush.pixels(2)), { dash: [0.1, 0.12] });
  if (progress === 1 && event?.kind !== "miss") brush.sprite("burst", tip, 0.45);
  // The arrow is drawn pointing north-east.
  brush.sprite("arrow", tip, 0.42, (2 * Math.atan2(step.y, step.x)) / Math.PI + 0.5);
}
