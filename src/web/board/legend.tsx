import type { JSX } from "preact";
import type { Prop } from "../../core/contract/scene.js";
import { grouped } from "../../core/text/text.js";
import { BUMPED, type Marks, PROP, PROP_KINDS, sidesIn } from "../timeline/moment.js";
import { usePalette } from "../ui/theme.js";
import { colourOf, type Layer, SPRITES, type SpriteName } from "./sprites.js";

export function Sprite({ name }: { name: SpriteName }): JSX.Element {
  const palette = usePalette();
  const paint = (colour?: string): string => colourOf(colour, palette, palette.players[0]);
  return (
    <svg class="sprite" viewBox="0 0 24 24" aria-hidden="true">
      {(SPRITES[name] as readonly Layer[]).map(({ d, fill, stroke, width }) => (
        <path d={d} fill={paint(fill)} stroke={paint(stroke)} stroke-width={width} />
      ))}
    </svg>
  );
}

const NAMES: Partial<Record<Prop["kind"], string>> = {
  faint: "faint smell",
  pungent: "pungent smell",
  exit: "end cave",
  otyugh: "Otyugh",
};

/** Explains the marks given, and the heat map if there is one. */
export function Legend({ marks, hottest }: { marks: Marks; hottest?: number }): JSX.Element {
  const { heat, fog, alarm } = usePalette();
  return (
    <ul class="legend" aria-label="Legend">
      {PROP_KINDS.filter((kind) => marks & PROP[kind]).map((kind) => (
        <li>
          <Sprite name={kind} /> {NAMES[kind] ?? kind}
        </li>
      ))}
      {sidesIn(marks, BUMPED) !== 0 && (
        <li>
          <i class="swatch tick" style={{ background: alarm }} /> bump
        </li>
      )}
      <li>
        <i class="swatch" style={{ background: fog }} /> fog
      </li>
      {hottest !== undefined && (
        <li>
          visits: 1 <i class="swatch ramp" style={{ background: `linear-gradient(to right, ${heat.join()})` }} />
          {grouped(Math.max(hottest, 4))}
        </li>
      )}
    </ul>
  );
}
