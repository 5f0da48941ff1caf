import type { Placement, PropLook } from "../../core/contract/looks.js";
import { colourOf } from "../../core/contract/palette.js";
import { actorOf, isSensed, tileOf } from "../timeline/frame.js";
import type { Painter } from "./painter.js";

const USUAL_SIZE = 0.96;
const FOGGED_OPACITY = 0.62;

export function paintProps(painter: Painter): void {
  const { context, style, frame } = painter;
  const actor = actorOf(frame);
  painter.eachCell((state, x, y, cell) => {
    const { props } = tileOf(frame, state);
    const fogged = style.fog !== "none" && !isSensed(state);
    if (props.length === 0 || (fogged && style.fog === "thick")) return;
    const shared = cell === actor || props.filter(({ wash }) => !wash).length > 1;
    const count = frame.countAt(cell);
    for (const look of props) {
      const [across, down, least] = placementOf(look, shared);
      const at = { x: x + across, y: y + down };
      const size = least * (1 + (look.growth ?? 0) * count);
      context.globalAlpha = fogged ? (look.fogged?.opacity ?? FOGGED_OPACITY) : 1;
      painter.sprite(look.sprite, at, size);
      context.globalAlpha = 1;
      if (!look.numeral) continue;
      const colour = colourOf((fogged && look.fogged?.numeral) || look.numeral, style);
      painter.label(String(count), at, Math.min(0.8 * least, 0.46, size / String(count).length), colour);
    }
  });
}

function placementOf({ aside, wash, size = USUAL_SIZE }: PropLook, shared: boolean): Placement {
  return aside && (shared || wash) ? aside : [0, 0, size];
}
