import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon, type IconName } from "./icons.js";
import { useKeys } from "./keys.js";

const KEY_CAPS: Record<string, string> = {
  ArrowUp: "↑",
  ArrowRight: "→",
  ArrowDown: "↓",
  ArrowLeft: "←",
  Escape: "Esc",
};

export const keyCap = (key: string): string =>
  KEY_CAPS[key] ?? key.replace("Control+", "Ctrl+").replace(/\b[a-z]$/, (letter) => letter.toUpperCase());

export interface ButtonProps {
  readonly label: string;
  readonly icon?: IconName;
  /** What is written on the button. With none, only the icon shows. */
  readonly children?: ComponentChildren;
  readonly keys?: readonly string[];
  /** Holding its key presses it again and again. */
  readonly repeats?: boolean;
  readonly pressed?: boolean;
  readonly disabled?: boolean;
  readonly class?: string;
  onPress(): void;
}

/** A button and its keys are one thing, so that neither can be had without the other. */
export function Button({
  label,
  icon,
  children,
  keys = [],
  repeats,
  pressed,
  disabled,
  onPress,
  ...rest
}: ButtonProps): JSX.Element {
  useKeys(disabled ? [] : keys, () => onPress(), { repeats });
  return (
    <button
      type="button"
      class={rest.class}
      aria-label={label}
      aria-pressed={pressed}
      aria-keyshortcuts={keys.join(" ") || undefined}
      title={keys.length > 0 ? `${label} (${keyCap(keys[0])})` : label}
      disabled={disabled}
      onClick={() => onPress()}
      onMouseDown={keepKeysFree}
    >
      {icon && <Icon name={icon} />}
      {children && <span>{children}</span>}
    </button>
  );
}

/** A clicked button takes no focus, or Space would repeat it. A field loses its own, so that what was typed counts. */
function keepKeysFree(event: MouseEvent): void {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

export interface TitleProps {
  readonly text: string;
  /** There is work that has not been saved. */
  readonly marked?: boolean;
  readonly children?: ComponentChildren;
}

/** Heads a screen, and names the browser's tab after it. */
export function Title({ text, marked, children }: TitleProps): JSX.Element {
  useLayoutEffect(() => {
    const before = document.title;
    document.title = `${marked ? "• " : ""}${text} · fogwalk`;
    return () => {
      document.title = before;
    };
  }, [text, marked]);
  return (
    <div class="title">
      <h1 title={text}>{text}</h1>
      {children && <span class="quiet">{children}</span>}
    </div>
  );
}

export function Notice({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <p class="notice" role="alert">
      {children}
    </p>
  );
}

/** A notice that answers something the user has just done, wherever the page is scrolled to. */
export function Refusal({ children }: { children: ComponentChildren }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.scrollIntoView({ block: "center" }), []);
  return (
    <div ref={box} class="refusal">
      <Notice>{children}</Notice>
    </div>
  );
}
