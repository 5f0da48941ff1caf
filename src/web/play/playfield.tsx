import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Look } from "../../core/contract/looks.js";
import type { WorldTypes } from "../../core/contract/world.js";
import { type Cell, EAST, HEADING_NAMES, HEADINGS, type Heading, NORTH, SOUTH, WEST } from "../../core/grid/grid.js";
import { Board } from "../board/board.js";
import type { Camera, Point, View } from "../board/camera.js";
import { Legend } from "../board/legend.js";
import { Zoom } from "../board/zoom.js";
import { Button, type ButtonProps, keyCap } from "../ui/controls.js";
import { usePalette } from "../ui/theme.js";
import type { Session } from "./session.js";

export interface PlayfieldProps<T extends WorldTypes> {
  readonly session: Session<T>;
  /** Pixels to a cell, until the person zooms. */
  readonly scale: number;
  readonly legend: readonly Look[];
  /** What the person knows now, by name. */
  readonly facts: Readonly<Record<string, ComponentChildren>>;
  /** What is said before the first action. */
  readonly welcome: string;
  /** What a direction does, where that is not a move. */
  readonly verb?: string;
  readonly heading?: Heading;
  readonly pointer?: readonly Cell[];
  /** The buttons beside the arrows. */
  readonly children: ComponentChildren;
  onHeading(heading: Heading): void;
  /** What a tap on the player does. */
  onStay(): void;
}

const ARROWS = ["up", "right", "down", "left"] as const;
const ARROW_KEYS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
const LEAST_SCALE = 10;
const LEAST_CELLS_ACROSS = 5.5;

/** The board under the player's own fog, and the controls that every world has. */
export function Playfield<T extends WorldTypes>(props: PlayfieldProps<T>): JSX.Element {
  const { session, facts, welcome, verb = "Move", pointer, children, onHeading, onStay } = props;
  const scale = Math.min(props.scale, innerWidth / LEAST_CELLS_ACROSS);
  const palette = usePalette();
  const [camera, setCamera] = useState<Camera>({ scale });
  const shown = useRef<View | undefined>(undefined);
  const steer = (asked: Camera): void => setCamera({ ...asked, scale: Math.max(LEAST_SCALE, asked.scale ?? scale) });
  function head(heading: Heading): void {
    steer({ scale: camera.scale });
    onHeading(heading);
  }
  function tap({ x, y }: Point): void {
    if (Math.max(Math.abs(x), Math.abs(y)) < 0.5) onStay();
    else if (Math.abs(x) > Math.abs(y)) head(x > 0 ? EAST : WEST);
    else head(y > 0 ? SOUTH : NORTH);
  }
  const [news = welcome, ...earlier] = session.log;
  return (
    <>
      <div class="stage card">
        <Board
          frame={session.tracker.now()}
          style={{ palette, player: palette.players[0], fog: "thick", trail: true, pointer }}
          camera={camera}
          label="What you have found so far"
          shown={shown}
          onCamera={steer}
          onTap={tap}
        />
        <div class="spread">
          <Legend props={props.legend} />
          <Zoom camera={camera} shown={shown} home={{ scale }} onCamera={steer} />
        </div>
      </div>
      <aside>
        <dl class="card facts">
          {Object.entries(facts).map(([name, value]) => (
            <div>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
        <div class="card log">
          <p role="status">{news}</p>
          {earlier.map((line) => (
            <p class="quiet">{line}</p>
          ))}
        </div>
        <div class="card controls">
          <div class="pad">
            {HEADINGS.map((heading) => (
              <Button
                icon={ARROWS[heading]}
                class={ARROWS[heading]}
                label={`${verb} ${HEADING_NAMES[heading]}`}
                keys={[ARROW_KEYS[heading]]}
                pressed={props.heading === undefined ? undefined : props.heading === heading}
                onPress={() => head(heading)}
              />
            ))}
            <span>{verb}</span>
          </div>
          <div class="actions">{children}</div>
        </div>
      </aside>
    </>
  );
}

/** A button that shows its key. */
export function Action({ label, shortcut, ...rest }: { shortcut: string } & Omit<ButtonProps, "keys">): JSX.Element {
  return (
    <Button label={label} keys={[shortcut]} {...rest}>
      {label} <kbd>{keyCap(shortcut)}</kbd>
    </Button>
  );
}
