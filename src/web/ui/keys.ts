import { useRef } from "preact/hooks";
import { useWindowEvent } from "./hooks.js";

/** In the order of the headings. */
export const ARROW_KEYS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];

/** The one key that works inside a field too. */
export const SAVE_KEY = "Control+s";

/** The characters that shortcuts are made of, and names such as "Enter". */
const KNOWN_KEY = /^([a-z\d]+|[ ,?[\]+=-])$/i;
const PUNCTUATION_AT: Record<string, string> = { Comma: ",", BracketLeft: "[", BracketRight: "]" };

/**
 * A key as `aria-keyshortcuts` spells it, with letters in lower case, and with Command as Control. One that types
 * anything else, as under a Hebrew or Russian layout, goes by its place on an English keyboard.
 */
export function nameOf(event: KeyboardEvent): string {
  const { code, shiftKey, ctrlKey, metaKey, altKey } = event;
  // A browser's autofill sends a keydown with no key.
  if (event.key === undefined) return "";
  const key = KNOWN_KEY.test(event.key)
    ? event.key
    : (/^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? PUNCTUATION_AT[code] ?? "");
  const name = key === " " ? "Space" : key.length === 1 ? key.toLowerCase() : key;
  if (event.getModifierState("AltGraph")) return name;
  const control = ctrlKey || metaKey;
  const shift = shiftKey && (control || key.length > 1);
  return `${altKey ? "Alt+" : ""}${control ? "Control+" : ""}${shift ? "Shift+" : ""}${name}`;
}

const PRESSABLE = "button, a, summary";

/** Whether the focused element has a use of its own for the key. */
function isTaken(target: Element, key: string): boolean {
  if (key === SAVE_KEY) return false;
  if (document.querySelector("dialog[open]") || target.closest("input:not([type=range])")) return true;
  if (target.closest("select")) return key === "ArrowUp" || key === "ArrowDown" || key === "Enter";
  return (key === "Space" || key === "Enter") && target.closest(PRESSABLE) !== null;
}

/** The browser would press the focused button again and again, with no look at where that leads. */
export function ignoreHeldEnter(event: KeyboardEvent): void {
  if (event.repeat && event.key === "Enter") event.preventDefault();
}

export const focusBoard = (): void => document.querySelector("canvas")?.focus();

/** A key that is held acts once, unless it `repeats`. Then it goes on only with what its first press did. */
export function useKeys(keys: readonly string[], act: (key: string) => void, { repeats = false } = {}): void {
  const held = useRef<string | undefined>(undefined);
  useWindowEvent("keydown", (event) => {
    const key = nameOf(event);
    const target = event.target instanceof Element ? event.target : document.body;
    if (!event.repeat) held.current = undefined;
    if (event.defaultPrevented || !keys.includes(key) || isTaken(target, key)) return;
    event.preventDefault();
    if (event.repeat && !(repeats && held.current === event.code)) return;
    held.current = event.code;
    // Whoever steers by the arrows means the next Space for the board, and not for a button that Tab once reached.
    if (key.includes("Arrow") && target.closest(PRESSABLE)) focusBoard();
    act(key);
  });
}
