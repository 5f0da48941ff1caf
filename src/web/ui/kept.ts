import { type Dispatch, type StateUpdater, useLayoutEffect, useRef, useState } from "preact/hooks";

// What a reload must not lose, and a link need not hold, is kept for as long as the tab is open.

/** Pages on one disk may share their storage. */
const slotOf = (key: string): string => `fogwalk:${location.pathname}:${key}`;

export function recall<Value>(key: string): Value | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(slotOf(key)) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Where storage is full or forbidden, the browser asks before the page is left. */
export function keep(key: string, value: unknown): void {
  try {
    sessionStorage.setItem(slotOf(key), JSON.stringify(value ?? null));
  } catch {
    window.onbeforeunload = (event) => event.preventDefault();
  }
}

/**
 * `useState`, for plain data that outlives a reload. The key must not change while the component lives.
 * @param shorten Leaves out what is too large to keep.
 */
export function useKept<Value>(
  key: string,
  initial: () => Value,
  shorten: (value: Value) => Value = (value) => value,
): [Value, Dispatch<StateUpdater<Value>>] {
  const [value, setValue] = useState(() => recall<Value>(key) ?? initial());
  const mounted = useRef(false);
  useLayoutEffect(() => {
    if (mounted.current) keep(key, shorten(value));
    mounted.current = true;
  }, [value]);
  return [value, setValue];
}
