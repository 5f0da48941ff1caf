import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../board/camera.js";
import { keepInAddress, readAddress } from "../ui/address.js";
import { useLatest, useWindowEvent } from "../ui/hooks.js";
import { useKept } from "../ui/kept.js";

/** Steps a second. */
export const SPEEDS = [1, 2, 4, 8, 15, 30, 60, 150, 500, 2000, 10_000, 50_000];

export interface Playback {
  readonly step: number;
  readonly length: number;
  readonly playing: boolean;
  readonly speed: number;
  /** Goes to a step, and plays on from there if it was playing. */
  seek(step: number): void;
  /** Goes to a step, and stays there. */
  stopAt(step: number): void;
  toggle(): void;
  setSpeed(speed: number): void;
}

/** The first speed is the least that shows a whole game within so many seconds. */
const WHOLE_GAME_SECONDS = 60;
/** Browsers refuse to have their address rewritten more than ten times a second. */
const ADDRESS_PERIOD_MS = 120;

export function usePlayback(length: number, firstStep: number, autoplay = false): Playback {
  const within = (asked: number): number => clamp(Math.round(asked) || 0, 0, length);
  const [step, setStep] = useState(within(firstStep));
  const [playing, setPlaying] = useState(autoplay);
  const [speed, setSpeed] = useKept(
    `speed:${length}`,
    () => SPEEDS.find((s) => s >= 4 && s * WHOLE_GAME_SECONDS >= length) ?? Math.max(...SPEEDS),
  );
  const latest = useLatest(step);

  useEffect(() => {
    if (!playing) return undefined;
    let [before, owed] = [performance.now(), 1];
    let frame = requestAnimationFrame(function advance() {
      const now = performance.now();
      // A hidden tab gets no frames, and should not leap ahead when it is shown again.
      owed += (Math.min(now - before, 250) * speed) / 1000;
      before = now;
      const next = within(latest.current + Math.floor(owed));
      owed %= 1;
      setStep(next);
      if (next === length) setPlaying(false);
      else frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [playing, speed]);

  return {
    step,
    length,
    playing,
    speed,
    setSpeed,
    seek: (asked) => setStep(within(asked)),
    stopAt(asked) {
      setPlaying(false);
      setStep(within(asked));
    },
    toggle() {
      if (!playing && step === length) setStep(0);
      setPlaying(!playing);
    },
  };
}

/** A playback whose step is kept in the address, even while it plays. */
export function useAddressedPlayback(length: number, firstStep: number): Playback {
  const addressed = (): number => Number(readAddress().get("step") ?? firstStep);
  const playback = usePlayback(length, addressed());
  const written = useRef(Number.NEGATIVE_INFINITY);
  useWindowEvent("hashchange", () => playback.seek(addressed()));
  useLayoutEffect(() => {
    if (playback.step === addressed()) return undefined;
    const { hash } = location;
    function write(): void {
      written.current = performance.now();
      if (location.hash === hash) keepInAddress("step", String(playback.step));
    }
    const wait = written.current + ADDRESS_PERIOD_MS - performance.now();
    if (wait <= 0) return write();
    const timer = setTimeout(write, wait);
    return () => clearTimeout(timer);
  }, [playback.step]);
  return playback;
}
