import { useLayoutEffect, useRef } from "preact/hooks";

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

/** A key as `aria-keyshortcuts` spells it, with letters in lower case. */
function nameOf({ key, shiftKey }: KeyboardEvent): string {
  if (key === " ") return "Space";
  return key.length === 1 ? key.toLowerCase() : `${shiftKey ? "Shift+" : ""}${key}`;
}

/** Whether the focused element has a use of its own for the key. */
function isTaken(target: EventTarget | null, key: string): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog, select, input:not([type=range])")) return true;
  return (key === "Space" || key === "Enter") && target.closest("button, a, summary") !== null;
}

export function useKeys(keys: readonly string[], act: (key: string) => void): void {
  useWindowEvent("keydown", (event) => {
    const key = nameOf(event);
    const modified = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (modified || event.defaultPrevented || !keys.includes(key) || isTaken(event.target, key)) return;
    event.preventDefault();
    act(key);
  });
}
