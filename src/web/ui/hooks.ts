import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../core/text/text.js";

/** The value of the latest render, for listeners that outlive one. */
export function useLatest<Value>(value: Value): { readonly current: Value } {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  listener: (event: WindowEventMap[Name]) => void,
  capture = false,
): void {
  const latest = useLatest(listener);
  useLayoutEffect(() => {
    const listen = (event: WindowEventMap[Name]): void => latest.current(event);
    addEventListener(name, listen, capture);
    return () => removeEventListener(name, listen, capture);
  }, [name]);
}

/** Neither is there while the task runs. */
export interface TaskResult<Value> {
  readonly value?: Value;
  readonly error?: string;
}

/** Runs a task once, after the component has first been drawn, and calls it off if the component goes. */
export function useTask<Value>(task: (signal: AbortSignal) => Promise<Value>): TaskResult<Value> {
  const [result, setResult] = useState<TaskResult<Value>>({});
  useEffect(() => {
    const leaving = new AbortController();
    task(leaving.signal).then(
      (value) => setResult({ value }),
      (error) => setResult({ error: messageOf(error) }),
    );
    return () => leaving.abort();
  }, []);
  return result;
}

const DOUBLE_TAP = { milliseconds: 500, pixels: 24 };

/** The second tap of a double one does not press a button that the first brought under the finger. */
export function useDoubleTapGuard(): void {
  const last = useRef<{ event: MouseEvent; buttons: Element[] } | undefined>(undefined);
  function check(event: MouseEvent): void {
    // A click by a key has no place.
    if (event.detail === 0 || !(event.target instanceof Element)) return;
    const [button, first] = [event.target.closest("button"), last.current];
    const soon = first && event.timeStamp - first.event.timeStamp < DOUBLE_TAP.milliseconds;
    const near = soon && Math.hypot(event.x - first.event.x, event.y - first.event.y) < DOUBLE_TAP.pixels;
    if (near && button && !first.buttons.includes(button)) {
      event.preventDefault();
      event.stopPropagation();
    } else last.current = { event, buttons: [...document.querySelectorAll("button")] };
  }
  useWindowEvent("click", check, true);
}
