import { type Dispatch, type StateUpdater, useLayoutEffect, useRef, useState } from "preact/hooks";

/** Plain data by key, in one of the browser's storages. What that is too full for, or forbids, is held in memory. */
class Store {
  /** As JSON. */
  readonly refused = new Map<string, string>();

  constructor(
    private readonly storage: () => Storage,
    private readonly prefix: () => string,
  ) {}

  get<Value>(key: string): Value | undefined {
    return attempt(() => JSON.parse(this.refused.get(key) ?? this.storage().getItem(this.prefix() + key) ?? ""));
  }

  set(key: string, value: unknown): void {
    const json = JSON.stringify(value);
    if (json === undefined) {
      this.delete(key);
      return;
    }
    this.refused.set(key, json);
    attempt(() => {
      this.storage().setItem(this.prefix() + key, json);
      this.refused.delete(key);
    });
  }

  delete(key: string): void {
    this.refused.delete(key);
    attempt(() => this.storage().removeItem(this.prefix() + key));
  }

  keys(): string[] {
    const prefix = this.prefix();
    const stored = attempt(() => Object.keys(this.storage()))?.filter((key) => key.startsWith(prefix)) ?? [];
    return [...new Set([...stored.map((key) => key.slice(prefix.length)), ...this.refused.keys()])];
  }
}

function attempt<Value>(use: () => Value): Value | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** What a reload must not lose, and a link need not hold. Pages on one disk may share their storage. */
export const inTab = new Store(
  () => sessionStorage,
  () => `fogwalk:${location.pathname}:`,
);

/** Drawings, which outlive the tab. Later releases must still read them. */
export const inBrowser = new Store(
  () => localStorage,
  () => "fogwalk:drawing:1:",
);

/** Has the browser ask before the page is left, if that would lose anything. */
export function askIfUnkept(event: BeforeUnloadEvent): void {
  if (inTab.refused.size + inBrowser.refused.size > 0) event.preventDefault();
}

/** `useState`, for plain data that outlives a reload. The key must not change while the component lives. */
export function useKept<Value>(key: string, initial: () => Value): [Value, Dispatch<StateUpdater<Value>>] {
  const [value, setValue] = useState(() => inTab.get<Value>(key) ?? initial());
  const mounted = useRef(false);
  useLayoutEffect(() => {
    if (mounted.current) inTab.set(key, value);
    mounted.current = true;
  }, [value]);
  return [value, setValue];
}
