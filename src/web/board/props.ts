import type { Prop } from "../../core/contract/scene.js";
import { ANY_PROP, actorOf, type Marks, PASSAGES, PROP, PROP_KINDS, SENSED, sidesIn } from "../timeline/moment.js";
import type { Brush } from "./brush.js";
import type { Point } from "./camera.js";

/** Across, down and size, in cells. */
type Spot = readonly [number, number, number];

/** Where each thing in a cave stands when it has company. */
const SIDE_SPOTS: Partial<Record<Prop["kind"], Spot>> = {
  faint: [-0.21, -0.2, 0.26],
  pungent: [-0.2, -0.2, 0.24],
  exit: [0.28, -0.26, 0.38],
  slain: [0, -0.27, 0.24],
  gems: [-0.22, 0.24, 0.32],
  arrow: [0.23, 0.23, 0.3],
};
const SMELL = PROP.faint | PROP.pungent;

export function paintProps(brush: Brush): void {
  const { context, look, moment } = brush;
  const actor = actorOf(moment);
  brush.eachCell((marks, x, y, cell) => {
    const fogged = look.fog !== "none" && !(marks & SENSED);
    if (!(marks & ANY_PROP) || (fogged && look.fog === "thick")) return;
    for (const kind of PROP_KINDS) {
      if (!(marks & PROP[kind])) continue;
      context.globalAlpha = !fogged ? 1 : kind === "dirt" ? 0.26 : 0.62;
      const [across, down, size] = spotOf(kind, marks, cell === actor);
      paintProp(brush, kind, { x: x + across, y: y + down }, size, moment.countAt(cell));
    }
  });
  context.globalAlpha = 1;
}

function spotOf(kind: Prop["kind"], marks: Marks, occupied: boolean): Spot {
  if (occupied && (kind === "dirt" || kind === "bookmark")) return [0.4, -0.4, 0.7];
  if (sidesIn(marks, PASSAGES) === 0) return [0, 0, kind === "start" ? 0.84 : 0.96];
  const alone = !occupied && (marks & ANY_PROP & ~SMELL) === PROP[kind];
  return (!alone && SIDE_SPOTS[kind]) || [0, 0, kind === "otyugh" || kind === "wounded" ? 0.56 : 0.42];
}

function paintProp(brush: Brush, kind: Prop["kind"], at: Point, size: number, count: number): void {
  if (kind === "dirt") {
    const { context, look } = brush;
    const fogged = context.globalAlpha < 1;
    brush.sprite(kind, at, size * (0.56 + 0.035 * count));
    context.globalAlpha = 1;
    brush.label(String(count), at, 0.44 * size, fogged ? look.palette.dirt : look.palette.onDirt);
    return;
  }
  brush.sprite(kind, at, size);
  if (kind !== "bookmark") return;
  const digits = String(count);
  brush.label(digits, { x: at.x, y: at.y - 0.06 }, size * Math.min(0.54, 1 / digits.length), "#ffffff");
}
