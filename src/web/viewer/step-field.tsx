import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { grouped } from "../../core/text/text.js";
import { KeyNote } from "../ui/key-help.js";
import { useKeys } from "../ui/keys.js";
import type { Playback } from "./playback.js";

/** "Step 7 of 90", where the 7 can be typed. */
export function StepField({ playback: { step, length, stopAt } }: { playback: Playback }): JSX.Element {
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
