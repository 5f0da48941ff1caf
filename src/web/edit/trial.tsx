import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { grouped } from "../../core/text/text.js";
import { Board } from "../board/board.js";
import type { Camera, View } from "../board/camera.js";
import { championsGame, type Setup } from "../play/champion.js";
import { Timeline } from "../timeline/timeline.js";
import { Button, Notice } from "../ui/controls.js";
import { useTask } from "../ui/hooks.js";
import { usePalette } from "../ui/theme.js";
import { Outcome } from "../viewer/outcome.js";
import { usePlayback } from "../viewer/playback.js";
import { Slider } from "../viewer/transport.js";

export interface TrialProps {
  readonly setup: Setup;
  /** The draft has changed since. */
  readonly stale: boolean;
  onClose(): void;
}

/** The champion's game on the draft, beside it. */
export function Trial({ setup, stale, onClose }: TrialProps): JSX.Element {
  const { value, error } = useTask(async (signal) => new Timeline(await championsGame(setup, signal)));
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => box.current?.scrollIntoView({ block: "nearest" }), [value]);
  return (
    <section ref={box} class="trial card" aria-label="The champion's game">
      <Button icon="close" label="Close the champion's game" keys={["Escape"]} class="close" onPress={onClose} />
      {value ? (
        <Playing timeline={value} />
      ) : error ? (
        <Notice>{error}</Notice>
      ) : (
        <p role="status">The champion is playing…</p>
      )}
      {stale && <p class="quiet">You have changed the map since this game.</p>}
    </section>
  );
}

function Playing({ timeline }: { timeline: Timeline }): JSX.Element {
  const playback = usePlayback(timeline.length, 0, true);
  const { step, length, playing, speed } = playback;
  const palette = usePalette();
  const [camera, setCamera] = useState<Camera>({});
  const shown = useRef<View | undefined>(undefined);
  return (
    <>
      <Outcome timeline={timeline} side={1} onFailure={() => playback.stopAt(length)} />
      <Board
        frame={timeline.at(step)}
        style={{ palette, player: palette.players[1], fog: "thin", trail: true }}
        camera={camera}
        label={`The champion, step ${grouped(step)}`}
        shown={shown}
        pace={playing ? 1000 / speed : undefined}
        onCamera={setCamera}
      />
      <div class="spread scrubber">
        <Button icon={playing ? "pause" : "play"} label={playing ? "Pause" : "Watch"} onPress={playback.toggle} />
        <Slider playback={playback} />
        <span class="quiet">
          {grouped(step)} of {grouped(length)}
        </span>
      </div>
    </>
  );
}
