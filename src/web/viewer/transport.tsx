import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { BUMP } from "../../core/contract/scene.js";
import { grouped } from "../../core/text/text.js";
import type { Column } from "../timeline/column.js";
import { LOG, type Timeline } from "../timeline/timeline.js";
import { Button } from "../ui/controls.js";
import { useKept } from "../ui/kept.js";
import { KeyNote } from "../ui/key-help.js";
import { useKeys } from "../ui/keys.js";
import { type Playback, SPEEDS } from "./playback.js";

/** The kind of event to jump to that stands for all but bumps and the log, which may come at every step. */
const NOTABLE = "";
const TICKS = 300;

export function Transport({
  playback,
  timelines,
}: {
  playback: Playback;
  timelines: readonly Timeline[];
}): JSX.Element {
  const { step, length, playing, speed, seek, stopAt, toggle, setSpeed } = playback;
  const [asked, setKind] = useKept("events", () => NOTABLE);
  const kinds = [...new Set(timelines.flatMap(({ events }) => [...events.keys()]))].sort();
  const kind = kinds.includes(asked) ? asked : NOTABLE;
  const events = useMemo(() => timelines.map((timeline) => eventsOf(timeline, kind)), [timelines, kind]);
  const ticks = useMemo(() => events.map((columns) => ticksOf(columns, length)), [events]);
  const ends = timelines.map((timeline) => timeline.length);
  const later = Math.min(length, ...ends.filter((end) => end > step), ...events.flat().flatMap((c) => after(c, step)));
  const earlier = Math.max(0, ...ends.filter((end) => end < step), ...events.flat().flatMap((c) => before(c, step)));
  const gear = SPEEDS.indexOf(speed);
  useKeys(["PageUp", "PageDown"], (key) => seek(step + (key === "PageUp" ? 1 : -1) * Math.ceil(length / 10)), {
    repeats: true,
  });

  return (
    <div class="transport card">
      <div class="scrubber">
        <svg viewBox={`0 0 ${TICKS} ${ticks.length}`} preserveAspectRatio="none" aria-hidden="true">
          {ticks.map((line, i) => (
            <path class={`player-${i}`} d={line.map((x) => `M${x} ${i}v0.8`).join("")} />
          ))}
        </svg>
        <Slider playback={playback} />
      </div>
      <div class="group buttons">
        <Button icon="first" label="Go to the start" keys={["Home"]} onPress={() => stopAt(0)} />
        <Button icon="back" label="Step back" keys={["ArrowLeft"]} repeats onPress={() => stopAt(step - 1)} />
        <Button
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          keys={["Space"]}
          class="primary"
          onPress={toggle}
        />
        <Button icon="forward" label="Step forward" keys={["ArrowRight"]} repeats onPress={() => stopAt(step + 1)} />
        <Button icon="last" label="Go to the end" keys={["End"]} onPress={() => stopAt(length)} />
      </div>
      <StepField playback={playback} />
      <KeyNote use="Back or forward by a tenth" keys="PageDown PageUp" />
      <div class="group events">
        <Button icon="earlier" label="Previous event" keys={["p"]} repeats onPress={() => stopAt(earlier)} />
        <select aria-label="Kind of event" value={kind} onChange={(event) => setKind(event.currentTarget.value)}>
          <option value={NOTABLE}>Events</option>
          {kinds.map((name) => (
            <option>{name}</option>
          ))}
        </select>
        <Button icon="later" label="Next event" keys={["n"]} repeats onPress={() => stopAt(later)} />
      </div>
      <div class="group speed">
        <Button
          icon="minus"
          label="Slower"
          keys={["["]}
          disabled={gear === 0}
          onPress={() => setSpeed(SPEEDS[gear - 1])}
        />
        <span title="Steps a second">{grouped(speed)}/s</span>
        <Button
          icon="plus"
          label="Faster"
          keys={["]"]}
          disabled={gear === SPEEDS.length - 1}
          onPress={() => setSpeed(SPEEDS[gear + 1])}
        />
      </div>
    </div>
  );
}

export function Slider({ playback: { step, length, seek } }: { playback: Playback }): JSX.Element {
  return (
    <input
      type="range"
      aria-label="Step"
      min={0}
      max={length}
      value={step}
      style={{ "--played": `${(100 * step) / Math.max(1, length)}%` }}
      onInput={(event) => seek(event.currentTarget.valueAsNumber)}
    />
  );
}

function eventsOf({ events }: Timeline, kind: string): Column[] {
  return [...events]
    .filter(([name]) => (kind === NOTABLE ? name !== BUMP && name !== LOG : name === kind))
    .map(([, steps]) => steps);
}

function after(steps: Column, step: number): number[] {
  const index = steps.countUpTo(step);
  return index < steps.length ? [steps.at(index)] : [];
}

function before(steps: Column, step: number): number[] {
  const index = steps.countUpTo(step - 1) - 1;
  return index >= 0 ? [steps.at(index)] : [];
}

/** Where along the scrubber there are events. */
function ticksOf(columns: readonly Column[], length: number): number[] {
  const stepAt = (tick: number): number => (tick * length) / TICKS;
  return Array.from({ length: TICKS + 1 }, (_, tick) => tick).filter((tick) =>
    columns.some((steps) => steps.countUpTo(stepAt(tick + 0.5)) > steps.countUpTo(stepAt(tick - 0.5))),
  );
}

/** "Step 7 of 90", where the 7 can be typed. */
function StepField({ playback: { step, length, stopAt } }: { playback: Playback }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string>();
  useKeys(["j"], () => input.current?.focus());
  function commit(): void {
    // A number copied from a message has commas in it.
    const digits = input.current?.value.replace(/[,\s]/g, "") ?? "";
    if (typed !== undefined && /^\d+$/.test(digits)) stopAt(Number(digits));
    setTyped(undefined);
  }
  function leave({ key }: KeyboardEvent): void {
    const field = input.current as HTMLInputElement;
    if (key === "Escape") field.value = grouped(step);
    if (key === "Enter" || key === "Escape") field.blur();
  }
  return (
    <label class="counter">
      <span class="word">Step</span>
      <input
        ref={input}
        aria-label="Go to step"
        title="Go to step (J)"
        inputMode="numeric"
        value={typed ?? grouped(step)}
        style={{ width: `${grouped(length).length + 2}ch` }}
        onFocus={({ currentTarget }) => {
          stopAt(step);
          currentTarget.select();
        }}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onKeyDown={leave}
        onBlur={commit}
      />
      of {grouped(length)}
      <KeyNote use="Go to step" keys="J" />
    </label>
  );
}
