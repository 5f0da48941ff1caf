import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useKeys } from "./hooks.js";
import { Icon, type IconName } from "./icons.js";

const KEY_CAPS: Record<string, string> = {
  ArrowUp: "↑",
  ArrowRight: "→",
  ArrowDown: "↓",
  ArrowLeft: "←",
  Escape: "Esc",
};

export const keyCap = (key: string): string => KEY_CAPS[key] ?? (key.length === 1 ? key.toUpperCase() : key);

export interface ButtonProps {
  readonly label: string;
  readonly icon?: IconName;
  /** What is written on the button. With none, only the icon shows. */
  readonly children?: ComponentChildren;
  readonly keys?: readonly string[];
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
  pressed,
  disabled,
  onPress,
  ...rest
}: ButtonProps): JSX.Element {
  useKeys(disabled ? [] : keys, onPress);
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
      // A click leaves the focus where it was, so that Space does not then repeat the click.
      onMouseDown={(event) => event.preventDefault()}
    >
      {icon && <Icon name={icon} />}
      {children && <span>{children}</span>}
    </button>
  );
}

/** Heads a screen, and names the browser's tab after it. */
export function Title({ text, children }: { text: string; children?: ComponentChildren }): JSX.Element {
  useLayoutEffect(() => {
    const before = document.title;
    document.title = `${text} · fogwalk`;
    return () => {
      document.title = before;
    };
  }, [text]);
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
