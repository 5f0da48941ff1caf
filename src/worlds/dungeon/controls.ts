import type { AimedCommand, Controls, Fact } from "../../core/contract/controls.js";
import { choiceField, numberField } from "../../core/contract/form.js";
import { type Cell, HEADINGS, hasSide, sidesOf } from "../../core/grid/grid.js";
import { grouped } from "../../core/text/text.js";
import { Adviser } from "./agents/adviser.js";
import { buildDungeon } from "./builder.js";
import { AGENT_SEED, type Dungeon, type DungeonAction, MIN_SIDE, MOVES, shot } from "./dungeon.js";
import type { DungeonGame } from "./game.js";
import { ARROW, END, FAINT, GEMS, OTYUGH, PUNGENT, SLAIN, START } from "./looks.js";
import { describeAction, describeEffect, describePlace, describeRisk, describeSigns } from "./narration.js";
import { landing } from "./rules.js";
import { DungeonScene } from "./scene.js";
import type { DungeonTypes } from "./world.js";

/** Enough for a long evening, and small enough that the champion's game soon follows. */
const MOST_SIDE = 100;
const SMELL_SPRITES = { none: undefined, faint: FAINT.sprite, pungent: PUNGENT.sprite };

export const WRAP_FIELD = choiceField("wrap", "Borders", ["", "are solid"], ["wrap", "wrap around"]);

const isHunt = ({ settings }: Dungeon): boolean => settings.otyughs === 0;

const shooting = ({ map, cell, observation }: DungeonGame): AimedCommand<DungeonAction> => ({
  label: "Shoot",
  key: "s",
  disabled: observation.quiver === 0,
  confirm: "Fire",
  unit: "cave",
  firstHeading: HEADINGS.find((heading) => hasSide(sidesOf(observation.exits), heading)) ?? 0,
  farthest: map.grid.size,
  actionFor: shot,
  pathOf(heading, distance) {
    const flight: Cell[] = [];
    landing(map, cell, heading, distance, (place) => flight.push(place));
    return flight;
  },
});

export const controls: Controls<DungeonTypes> = {
  mapNoun: "dungeon",
  emblem: OTYUGH.sprite,
  goal: "Gather gems and reach the end cave, where an Otyugh waits. A faint smell means one is two moves away; a pungent one, that it is next door or has company. Two arrows kill it. They follow tunnels, and their distance counts only caves.",
  form: {
    fields: [
      numberField("rows", "Rows", 6, MIN_SIDE, MOST_SIDE),
      numberField("cols", "Columns", 8, MIN_SIDE, MOST_SIDE),
      numberField("interconnectivity", "Interconnectivity (loops)", 6, 0),
      numberField("percent", "Percent (loot)", 30, 0, 100),
      numberField("otyughs", "Otyughs", 3, 0),
      WRAP_FIELD,
    ],
    build({ rows, cols, interconnectivity, percent, otyughs, wrap }, seed) {
      const shape = { rows: Number(rows), cols: Number(cols), interconnectivity: Number(interconnectivity) };
      return buildDungeon({ ...shape, percent: Number(percent), wrap: wrap !== "", otyughs: Number(otyughs) }, seed);
    },
  },
  agentSeed: AGENT_SEED,
  scale: 88,
  moves: MOVES,
  watch: (game) => new DungeonScene(game),
  legend: ({ map }) => (isHunt(map) ? [START, END, GEMS] : [START, FAINT, PUNGENT, GEMS, ARROW, SLAIN]),
  facts({ map, gems, steps, observation: { quiver, smell, row, col } }) {
    const danger: Fact[] = [
      { name: "Arrows", value: quiver, sprite: ARROW.sprite },
      { name: "Smell", value: smell, sprite: SMELL_SPRITES[smell] },
    ];
    return [
      { name: "Gems", value: gems, sprite: GEMS.sprite },
      ...(isHunt(map) ? [] : danger),
      { name: "Row, col", value: `${row}, ${col}` },
      { name: "Actions", value: grouped(steps) },
    ];
  },
  commands: (game) => [
    { label: "Pick up", key: "p", action: "p", disabled: game.observation.arrows + game.observation.diamonds === 0 },
    ...(isHunt(game.map) ? [] : [shooting(game)]),
    { label: "Give up", key: "q", action: "q", final: true },
  ],
  repeats: (action, { observation: { smell, event } }) =>
    MOVES.includes(action) && smell === "none" && event !== "bumped",
  welcome: ({ observation }) => `${describePlace(observation)} ${describeSigns(observation)}`,
  narrate: (action, before, game) =>
    [describeEffect(action, before, game), game.outcome ? "" : describeSigns(game.observation)].join(" "),
  describe: describeAction,
  hints(briefing) {
    const adviser = new Adviser(briefing);
    return {
      observe: (observation, action) => adviser.observe(observation, action),
      hint() {
        const { action, risk } = adviser.hint();
        return { action, caveat: risk === 0 ? undefined : `The risk of being eaten is ${describeRisk(risk)}.` };
      },
    };
  },
  incomparable: (map) =>
    isHunt(map)
      ? "A treasure hunt shows you the whole map, which no agent sees, so none is set against you."
      : undefined,
};
