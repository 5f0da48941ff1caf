import type { JSX } from "preact";
import type { AimedCommand } from "../../core/contract/controls.js";
import { HEADING_NAMES, HEADINGS, type Heading } from "../../core/grid/grid.js";
import { counted } from "../../core/text/text.js";
import { clamp } from "../board/camera.js";
import { Button, type ButtonProps, keyCap } from "../ui/controls.js";
import { ARROW_KEYS, useKeys } from "../ui/keys.js";

export interface Aim {
  readonly command: AimedCommand<string>;
  readonly heading: Heading;
  readonly distance: number;
}

const ARROWS = ["up", "right", "down", "left"] as const;

export interface PadProps {
  readonly aim: Aim | undefined;
  readonly moves: readonly (string | undefined)[];
  repeats(move: string): boolean;
  onHeading(heading: Heading): void;
}

/** The four arrows, which move or aim. */
export function Pad({ aim, moves, repeats, onHeading }: PadProps): JSX.Element {
  const verb = aim ? "Aim" : "Move";
  return (
    <div class="pad">
      {HEADINGS.map((heading) => (
        <Button
          icon={ARROWS[heading]}
          class={ARROWS[heading]}
          label={`${verb} ${HEADING_NAMES[heading]}`}
          keys={[ARROW_KEYS[heading]]}
          repeats={repeats(moves[heading] ?? "")}
          disabled={!aim && moves[heading] === undefined}
          pressed={aim && aim.heading === heading}
          onPress={() => onHeading(heading)}
        />
      ))}
      <span>{verb}</span>
    </div>
  );
}

/** A button that shows its key. */
export function KeyedButton({
  label,
  shortcut,
  ...rest
}: { shortcut?: string } & Omit<ButtonProps, "keys">): JSX.Element {
  return (
    <Button label={label} keys={shortcut ? [shortcut] : []} {...rest}>
      {label} {shortcut && <kbd>{keyCap(shortcut)}</kbd>}
    </Button>
  );
}

export interface AimingProps {
  readonly aim: Aim;
  onAim(aim: Aim | undefined): void;
  onConfirm(): void;
}

/** Cancel stands second, where the button that takes aim does, so that a double tap on either spends nothing. */
export function Aiming({ aim, onAim, onConfirm }: AimingProps): JSX.Element {
  const { command, distance } = aim;
  const reach = (asked: number): void => onAim({ ...aim, distance: clamp(asked, 1, command.farthest) });
  useKeys([..."123456789"], (key) => reach(Number(key)));
  return (
    <div class="actions">
      <div class="group stepper">
        <Button icon="minus" label="Nearer" keys={["["]} repeats onPress={() => reach(distance - 1)} />
        <span aria-live="polite">{counted(distance, command.unit)}</span>
        <Button icon="plus" label="Farther" keys={["]"]} repeats onPress={() => reach(distance + 1)} />
      </div>
      <KeyedButton label="Cancel" shortcut="Escape" onPress={() => onAim(undefined)} />
      <KeyedButton label={command.confirm} shortcut={command.key} class="primary" onPress={onConfirm} />
    </div>
  );
}
