import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { grouped } from "../../core/text/text.js";
import type { Series, Timeline } from "../timeline/timeline.js";
import type { Playback } from "./playback.js";

const [WIDTH, HEIGHT] = [300, 40];

export function Plots({ timelines, playback }: { timelines: readonly Timeline[]; playback: Playback }): JSX.Element {
  return (
    <section class="card plots" aria-label="Over time">
      {timelines[0].series.map(
        ({ most }, i) => most > 0 && <Plot lines={timelines.map(({ series }) => series[i])} playback={playback} />,
      )}
    </section>
  );
}

function Plot({ lines, playback }: { lines: readonly Series[]; playback: Playback }): JSX.Element {
  const { step, length, seek } = playback;
  const [{ name }] = lines;
  const most = Math.max(...lines.map((line) => line.most));
  const paths = useMemo(() => lines.map((line) => pathOf({ ...line, most }, length)), [lines[0], length]);
  const drag = (event: PointerEvent): void => {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    if (event.buttons === 1) seek(((event.clientX - left) / width) * length);
  };
  return (
    <figure>
      <figcaption class="spread">
        {name}
        <span>
          {lines.map(({ values }, i) => (
            <b class={`player-${i}`}>{grouped(values.at(Math.min(step, values.length - 1)))}</b>
          ))}
          of {grouped(most)}
        </span>
      </figcaption>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        preserveAspectRatio="none"
        aria-hidden="true"
        onPointerDown={drag}
        onPointerMove={drag}
      >
        {paths.map((d, i) => (
          <g class={`player-${i}`}>
            <path class="area" d={`${d}V${HEIGHT}H0z`} />
            <path class="line" d={d} />
          </g>
        ))}
        <path class="cursor" d={`M${(WIDTH * step) / Math.max(1, length)} 0V${HEIGHT}`} />
      </svg>
    </figure>
  );
}

/** Keeps the least and the most of each stretch, so that a battery's teeth survive in a long game. */
function pathOf({ values, most }: Series, length: number): string {
  const stretch = Math.ceil((length + 1) / WIDTH);
  const points: string[] = [];
  for (let first = 0; first < values.length; first += stretch) {
    let [low, high] = [first, first];
    const last = Math.min(first + stretch, values.length) - 1;
    for (let step = first; step <= last; step++) {
      if (values.at(step) < values.at(low)) low = step;
      if (values.at(step) > values.at(high)) high = step;
    }
    for (const step of new Set([Math.min(low, high), Math.max(low, high), last])) {
      const [x, y] = [(WIDTH * step) / Math.max(1, length), HEIGHT * (1 - values.at(step) / most)];
      points.push(`${x.toFixed(1)} ${y.toFixed(1)}`);
    }
  }
  return `M${points.join("L")}`;
}
