import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { AimedCommand, Command, Fact } from "../../core/contract/controls.js";
import type { Heading } from "../../core/grid/grid.js";
import { Board } from "../board/board.js";
import { type Camera, headingFrom, type Point, type View } from "../board/camera.js";
import { Legend, SpriteImage } from "../board/legend.js";
import { actorPoint, asFarAsSensed } from "../board/paint.js";
import { Zoom } from "../board/zoom.js";
import { usePalette } from "../ui/theme.js";
import { type Aim, Aiming, KeyedButton, Pad } from "./commands.js";
import type { Session } from "./session.js";

const LEAST_SCALE = 10;
const LEAST_CELLS_ACROSS = 5.5;

/** The board under the player's own fog, and the world's controls. */
export function Playfield({ session }: { session: Session }): JSX.Element {
  const { controls, referee } = session;
  const { game } = referee;
  const scale = Math.min(controls.scale, Math.min(innerWidth, innerHeight) / LEAST_CELLS_ACROSS);
  const palette = usePalette();
  const [camera, setCamera] = useState<Camera>({ scale });
  const [aim, setAim] = useState<Aim>();
  /** The last shot, which the next repeats as long as the player stays where it was taken. */
  const lastAim = useRef<Aim | undefined>(undefined);
  const shown = useRef<View | undefined>(undefined);
  const frame = session.tracker.now();
  const commands = controls.commands(game).filter((command) => !("final" in command && command.final));

  const repeats = (action: string): boolean => controls.repeats(action, game);
  const steer = (asked: Camera): void => setCamera({ ...asked, scale: Math.max(LEAST_SCALE, asked.scale ?? scale) });
  function head(heading: Heading): void {
    const move = controls.moves[heading];
    steer({ scale: camera.scale });
    if (aim) setAim({ ...aim, heading });
    else if (move !== undefined) {
      lastAim.current = undefined;
      session.take(move);
    }
  }
  function press(command: Command<string> | AimedCommand<string>): void {
    if ("action" in command) session.take(command.action);
    else setAim({ heading: command.firstHeading, distance: 1, ...lastAim.current, command });
  }
  function tap(point: Point): void {
    const actor = actorPoint(frame, 1);
    if (Math.max(Math.abs(point.x - actor.x), Math.abs(point.y - actor.y)) >= 0.5) head(headingFrom(actor, point));
    else if (aim) setAim(undefined);
    else if (commands[0] && !commands[0].disabled) press(commands[0]);
  }
  function confirm({ command, heading, distance }: Aim): void {
    setAim(undefined);
    lastAim.current = aim;
    session.take(command.actionFor(heading, distance));
  }

  const pointer = aim && asFarAsSensed(frame, aim.command.pathOf(aim.heading, aim.distance));
  const [news = controls.welcome(game), ...earlier] = session.log;
  return (
    <>
      <div class="stage card">
        <Board
          frame={frame}
          style={{ palette, player: palette.players[0], fog: "thick", trail: true, pointer }}
          camera={camera}
          label="What you have found so far"
          shown={shown}
          onCamera={steer}
          onTap={tap}
        />
        <div class="spread">
          <Legend props={controls.legend?.(game) ?? frame.looks.props} />
          <Zoom camera={camera} shown={shown} home={{ scale }} onCamera={steer} />
        </div>
      </div>
      <aside>
        <Facts facts={controls.facts(game)} />
        <div class="card log">
          <p role="status">{news}</p>
          {earlier.map((line) => (
            <p class="quiet">{line}</p>
          ))}
        </div>
        <div class="card controls">
          <Pad aim={aim} moves={controls.moves} repeats={repeats} onHeading={head} />
          {aim ? (
            <Aiming aim={aim} onAim={setAim} onConfirm={() => confirm(aim)} />
          ) : (
            <div class="actions">
              {commands.map((command) => (
                <KeyedButton
                  label={command.label}
                  shortcut={command.key}
                  disabled={command.disabled || referee.over}
                  repeats={"action" in command && repeats(command.action)}
                  onPress={() => press(command)}
                />
              ))}
              {session.canHint && (
                <KeyedButton label="Hint" shortcut="h" disabled={referee.over} onPress={() => session.hint()} />
              )}
            </div>
          )}
        </div>
      </aside>
    </>
  );
}

function Facts({ facts }: { facts: readonly Fact[] }): JSX.Element {
  return (
    <dl class="card facts">
      {facts.map(({ name, value, sprite, most }) => (
        <div>
          <dt>{name}</dt>
          <dd>
            {sprite && <SpriteImage sprite={sprite} />}
            {value}
            {most !== undefined && <progress value={value} max={most} aria-hidden="true" />}
          </dd>
        </div>
      ))}
    </dl>
  );
}
