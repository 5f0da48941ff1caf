import { useLayoutEffect, useRef } from "preact/hooks";

/** In the order of the headings. */
export const ARROW_KEYS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];

/** The one key that works inside a field too. */
export const SAVE_KEY = "Control+s";

/** The value of the latest render, for listeners that outlive one. */
export function useLatest<Value>(value: Value): { readonly current: Value } {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  listener: (event: WindowEventMap[Name]) => void,
): void {
  const latest = useLatest(listener);
  useLayoutEffect(() => {
    const listen = (event: WindowEventMap[Name]): void => latest.current(event);
    addEventListener(name, listen);
    return () => removeEventListener(name, listen);
  }, [name]);
}

/** A key as `aria-keyshortcuts` spells it, with letters in lower case, and with Command as Control. */
export function nameOf(event: KeyboardEvent): string {
  const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
  // A browser's autofill sends a keydown with no key.
  if (key === undefined) return "";
  const name = key === " " ? "Space" : key.length === 1 ? key.toLowerCase() : key;
  if (event.getModifierState("AltGraph")) return name;
  const control = ctrlKey || metaKey;
  const shift = shiftKey && (control || key.length > 1);
  return `${altKey ? "Alt+" : ""}${control ? "Control+" : ""}${shift ? "Shift+" : ""}${name}`;
}

/** Whether the focused element has a use of its own for the key. */
function isTaken(target: EventTarget | null, key: string): boolean {
  if (!(target instanceof Element) || key === SAVE_KEY) return false;
  if (document.querySelector("dialog[open]") || target.closest("input:not([type=range])")) return true;
  if (target.closest("select")) return key === "ArrowUp" || key === "ArrowDown" || key === "Enter";
  return (key === "Space" || key === "Enter") && target.closest("button, a, summary") !== null;
}

/** A key that is held acts once, unless it `repeats`. */
export function useKeys(keys: readonly string[], act: (key: string) => void, { repeats = false } = {}): void {
  useWindowEvent("keydown", (event) => {
    const key = nameOf(event);
    if (event.defaultPrevented || !keys.includes(key) || isTaken(event.target, key)) return;
    event.preventDefault();
    if (repeats || !event.repeat) act(key);
  });
}
