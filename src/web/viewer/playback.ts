import { useEffect, useState } from "preact/hooks";
import { clamp } from "../board/camera.js";
import { keepInAddress, readAddress } from "../ui/address.js";
import { useLatest, useWindowEvent } from "../ui/hooks.js";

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

/** Browsers refuse to have their address rewritten many times a second. */
const ADDRESS_DELAY_MS = 150;
/** The first speed is the least that shows a whole game within so many seconds. */
const SHOWING_SECONDS = 60;

export function usePlayback(length: number, firstStep: number): Playback {
  const within = (asked: number): number => clamp(Math.round(asked) || 0, 0, length);
  const addressed = (): number => within(Number(readAddress().get("step") ?? firstStep));
  const [step, setStep] = useState(addressed);
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(
    SPEEDS.find((s) => s >= 4 && s * SHOWING_SECONDS >= length) ?? Math.max(...SPEEDS),
  );
  const latest = useLatest(step);

  useWindowEvent("hashchange", () => setStep(addressed()));
  useEffect(() => {
    if (step === addressed()) return undefined;
    const { hash } = location;
    const timer = setTimeout(() => location.hash === hash && keepInAddress("step", String(step)), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [step]);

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
