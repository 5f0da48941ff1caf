import { centreOf, type Painter } from "./painter.js";
import type { Annotations } from "./style.js";

/** With smaller cells than this, in pixels, marks give way to plain squares. */
const LEAST_MARKED_SCALE = 8;
const HATCH_PIXELS = 12;

export function paintAnnotations(painter: Painter, { cursor, flagged, isHatched }: Annotations): void {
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
