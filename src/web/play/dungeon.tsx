import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Cell, HEADINGS, type Heading, hasSide, sidesOf } from "../../core/grid/grid.js";
import { counted, grouped } from "../../core/text/text.js";
import { Adviser } from "../../worlds/dungeon/agents/adviser.js";
import { landing } from "../../worlds/dungeon/arrow.js";
import { type DungeonAction, type DungeonSettings, MIN_SIDE, MOVES, shot } from "../../worlds/dungeon/dungeon.js";
import { type DungeonTypes, dungeon } from "../../worlds/dungeon/index.js";
import { ARROW, END, FAINT, GEMS, OTYUGH, PUNGENT, SLAIN, START } from "../../worlds/dungeon/looks.js";
import { describeAction, describeEffect, describePlace, describeSigns } from "../../worlds/dungeon/narration.js";
import { clamp } from "../board/camera.js";
import { SpriteImage } from "../board/legend.js";
import { asFarAsSensed } from "../board/paint.js";
import { Button } from "../ui/controls.js";
import { useKeys } from "../ui/hooks.js";
import type { Pastime, Settings } from "./pastime.js";
import { Action, Playfield } from "./playfield.js";
import type { Session } from "./session.js";

interface Aim {
  readonly heading: Heading;
  readonly distance: number;
}

function seatAdviser({ referee }: Session<DungeonTypes>): Adviser {
  const adviser = new Adviser(referee.briefing, referee.agentSeed);
  adviser.observe(referee.game.observation);
  referee.addSpectator({ follow: (action) => referee.over || adviser.observe(referee.game.observation, action) });
  return adviser;
}

function Game({ session }: { session: Session<DungeonTypes> }): JSX.Element {
  const { game, map, briefing } = session.referee;
  const [adviser] = useState(() => seatAdviser(session));
  const [aim, setAim] = useState<Aim>();
  const { observation } = session;
  const { exits, smell, quiver, arrows, diamonds, row, col } = observation;
  const hunt = briefing.otyughs === 0;

  function take(action: DungeonAction): void {
    const before = session.observation;
    setAim(undefined);
    session.take(action, () =>
      [describeEffect(action, before, game), game.outcome ? "" : describeSigns(session.observation)].join(" "),
    );
  }
  function hint(): void {
    const { action, risk } = adviser.hint();
    const danger = risk === 0 ? "" : ` The risk of being eaten is about ${Math.ceil(100 * risk)}%.`;
    session.tell(`Hint: ${describeAction(action)}.${danger}`);
  }
  const draw = (): void =>
    setAim({ heading: HEADINGS.find((heading) => hasSide(sidesOf(exits), heading)) ?? 0, distance: 1 });
  const range = (distance: number): void => setAim(aim && { ...aim, distance: clamp(distance, 1, map.grid.size) });
  const fire = (): void => aim && take(shot(aim.heading, aim.distance));
  useKeys(aim ? [..."123456789"] : [], (key) => range(Number(key)));

  const flight: Cell[] = [];
  if (aim) landing(map, game.cell, aim.heading, aim.distance, (place) => flight.push(place));
  return (
    <Playfield
      session={session}
      scale={88}
      legend={hunt ? [START, END, GEMS] : [START, FAINT, PUNGENT, GEMS, ARROW, SLAIN]}
      facts={{
        ...(!hunt && {
          Arrows: (
            <>
              <SpriteImage sprite={ARROW.sprite} /> {quiver}
            </>
          ),
        }),
        Gems: (
          <>
            <SpriteImage sprite={GEMS.sprite} /> {game.gems}
          </>
        ),
        ...(!hunt && {
          Smell: (
            <>
              {smell !== "none" && <SpriteImage sprite={(smell === "faint" ? FAINT : PUNGENT).sprite} />} {smell}
            </>
          ),
        }),
        "Row, col": `${row}, ${col}`,
        Actions: grouped(game.steps),
      }}
      welcome={`${describePlace(observation)} ${describeSigns(observation)}`}
      verb={aim ? "Aim" : "Move"}
      heading={aim?.heading}
      pointer={aim && asFarAsSensed(session.tracker.now(), flight)}
      onHeading={(heading) => (aim ? setAim({ ...aim, heading }) : take(MOVES[heading]))}
      onStay={() => (aim ? setAim(undefined) : take("p"))}
    >
      {aim ? (
        <>
          <div class="group stepper">
            <Button icon="minus" label="Nearer" keys={["["]} onPress={() => range(aim.distance - 1)} />
            <span aria-live="polite">{counted(aim.distance, "cave")}</span>
            <Button icon="plus" label="Farther" keys={["]"]} onPress={() => range(aim.distance + 1)} />
          </div>
          <Action label="Fire" shortcut="s" class="primary" onPress={fire} />
          <Action label="Cancel" shortcut="Escape" onPress={() => setAim(undefined)} />
        </>
      ) : (
        <>
          <Action label="Pick up" shortcut="p" disabled={arrows + diamonds === 0} onPress={() => take("p")} />
          {!hunt && (
            <Action
              label="Shoot"
              shortcut="s"
              onPress={() => (quiver > 0 ? draw() : session.tell("Your quiver is empty."))}
            />
          )}
          <Action label="Hint" shortcut="h" disabled={session.referee.over} onPress={hint} />
          <Action label="Give up" shortcut="q" onPress={() => take("q")} />
        </>
      )}
    </Playfield>
  );
}

/** Enough for a long evening, and small enough that the champion's game soon follows. */
const MOST_SIDE = 100;

const NUMBERS = {
  rows: { label: "Rows", usual: 6, min: MIN_SIDE, max: MOST_SIDE },
  cols: { label: "Columns", usual: 8, min: MIN_SIDE, max: MOST_SIDE },
  interconnectivity: { label: "Extra passages", usual: 6, min: 0, max: undefined },
  percent: { label: "Treasure and arrows, %", usual: 30, min: 0, max: 100 },
  otyughs: { label: "Otyughs", usual: 3, min: 0, max: undefined },
};

function Fields({ settings }: { settings: Settings }): JSX.Element {
  return (
    <>
      {Object.entries(NUMBERS).map(([name, { label, usual, min, max }]) => (
        <label>
          {label}
          <input
            type="number"
            name={name}
            required
            min={min}
            max={max}
            defaultValue={settings[name] ?? String(usual)}
          />
        </label>
      ))}
      <label>
        Borders
        <select name="wrap">
          <option value="">are solid</option>
          <option selected={Boolean(settings.wrap)}>wrap around</option>
        </select>
      </label>
    </>
  );
}

export const dungeonPastime: Pastime<DungeonTypes> = {
  world: dungeon,
  title: "Dungeon",
  place: "dungeon",
  emblem: OTYUGH.sprite,
  goal: "Gather gems and reach the end cave, where an Otyugh waits. A faint smell means one is two moves away; a pungent one, that it is next door or has company. Two arrows kill it. They follow tunnels, and their distance counts only caves.",
  Fields,
  makeMap(settings, seed) {
    const numbers = Object.entries(NUMBERS).map(([name, { usual }]) => [name, Number(settings[name] ?? usual)]);
    return dungeon.build({ ...Object.fromEntries(numbers), wrap: Boolean(settings.wrap) } as DungeonSettings, seed);
  },
  sceneOf: (game) => dungeon.watch(game),
  Game,
};
