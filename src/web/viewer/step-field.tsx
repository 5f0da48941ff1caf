import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { grouped } from "../../core/text/text.js";
import { useKeys } from "../ui/hooks.js";
import { KeyNote } from "../ui/key-help.js";
import type { Playback } from "./playback.js";

/** "Step 7 of 90", where the 7 can be typed. */
export function StepField({ playback: { step, length, stopAt } }: { playback: Playback }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string>();
  useKeys(["j"], () => input.current?.focus());
  function commit(): void {
    // A number copied from a message has commas in it.
    const digits = typed?.replace(/[,\s]/g, "") ?? "";
    if (/^\d+$/.test(digits)) stopAt(Number(digits));
    setTyped(undefined);
  }
  return (
    <label class="counter">
      Step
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
        onKeyDown={({ key, currentTarget }) => (key === "Enter" || key === "Escape") && currentTarget.blur()}
        onBlur={commit}
      />
      of {grouped(length)}
      <KeyNote use="Go to step" keys="J" />
    </label>
  );
}
