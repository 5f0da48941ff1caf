import type { Controls, PageWorld } from "../../core/contract/controls.js";
import { PLAYER } from "../../core/contract/looks.js";
import type { WorldTypes } from "../../core/contract/world.js";
import { familyField } from "../../core/play/hidden-size.js";
import { grouped } from "../../core/text/text.js";

/** The actions that the arrow keys take, where a world has them, in the order of the headings. */
const MOVE_WORDS = [
  ["up", "north"],
  ["right", "east"],
  ["down", "south"],
  ["left", "west"],
];
/** An action with a number gets a button for each value up to this. */
const LARGEST_NUMBER = 3;

const wordFor = (value: unknown): string =>
  typeof value === "boolean" ? (value ? "yes" : "no") : String(value) || "none";

/** A world's own controls. What they leave out follows from its spaces: a button an action, and a fact a field. */
export function controlsOf(world: PageWorld): Controls<WorldTypes> {
  const actions = world.spaces.actions.list(LARGEST_NUMBER);
  const moves = world.controls?.moves ?? MOVE_WORDS.map((words) => actions.find((action) => words.includes(action)));
  return {
    mapNoun: "map",
    emblem: PLAYER.sprite,
    goal: "Reach the end of the game with as low a score as you can.",
    form: {
      fields: [familyField(world.families)],
      build: ({ family }, seed) => world.generate({ seed, family: family || undefined }),
    },
    scale: 48,
    moves,
    watch: (game) => world.watch(game),
    facts: (game) => [
      { name: "Steps", value: grouped(game.steps) },
      ...Object.entries(game.observation as object).map(([name, value]) => ({ name, value: wordFor(value) })),
    ],
    commands: () =>
      actions
        .filter((action) => !moves.includes(action))
        .map((action, i) => ({ label: action, key: i < 9 ? String(i + 1) : undefined, action })),
    repeats: (action) => moves.includes(action),
    welcome: () => "You know only what an agent knows.",
    narrate: (action, _before, game) => (game.outcome ? world.explain(game) : `You chose ${action}.`),
    describe: (action) => action,
    ...world.controls,
  };
}
