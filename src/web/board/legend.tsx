import type { JSX } from "preact";
import type { Look, Sprite } from "../../core/contract/looks.js";
import { colourOf } from "../../core/contract/palette.js";
import { grouped } from "../../core/text/text.js";
import { usePalette } from "../ui/theme.js";

export function SpriteImage({ sprite }: { sprite: Sprite }): JSX.Element {
  const palette = usePalette();
  const colours = { palette, player: palette.players[0] };
  return (
    <svg class="sprite" viewBox="0 0 24 24" aria-hidden="true">
      {sprite.map(({ d, fill, stroke, width }) => (
        <path d={d} fill={colourOf(fill, colours)} stroke={colourOf(stroke, colours)} stroke-width={width} />
      ))}
    </svg>
  );
}

export interface LegendProps {
  readonly props: readonly Look[];
  readonly bumps?: boolean;
  readonly fogless?: boolean;
  /** The most visits, where there is a heat map. */
  readonly hottest?: number;
}

export function Legend({ props, bumps, fogless, hottest }: LegendProps): JSX.Element {
  const { heat, fog, alarm } = usePalette();
  return (
    <ul class="legend" aria-label="Legend">
      {props.map(({ sprite, label }) => (
        <li>
          <SpriteImage sprite={sprite} /> {label}
        </li>
      ))}
      {bumps && (
        <li>
          <i class="swatch tick" style={{ background: alarm }} /> bump
        </li>
      )}
      {!fogless && (
        <li>
          <i class="swatch" style={{ background: fog }} /> fog
        </li>
      )}
      {hottest !== undefined && (
        <li>
          visits: 1 <i class="swatch ramp" style={{ background: `linear-gradient(to right, ${heat.join()})` }} />
          {grouped(Math.max(hottest, 4))}
        </li>
      )}
    </ul>
  );
}
