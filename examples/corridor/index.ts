import type { EquippedWorld } from "../../src/core/contract/equipped.js";
import { checkedSize, oneOf } from "../../src/core/contract/generation.js";
import { changedRules } from "../../src/core/contract/rules.js";
import { ActionSpace, BOOLEAN } from "../../src/core/contract/spaces.js";
import { Random } from "../../src/core/grid/random.js";
import { linesOf } from "../../src/core/text/text.js";
import { baseline, random } from "./agents.js";
import {
  ACTIONS,
  BUDGET,
  type Corridor,
  type CorridorAction,
  type CorridorBriefing,
  CorridorGame,
  type CorridorObservation,
} from "./game.js";
import { CorridorScene } from "./scene.js";

interface CorridorTypes {
  map: Corridor;
  briefing: CorridorBriefing;
  observation: CorridorObservation;
  action: CorridorAction;
  game: CorridorGame;
}

/** The model of a world: find the door in a corridor. "Adding a world" in CONTRIBUTING.md goes through it. */
export const corridor: EquippedWorld<CorridorTypes> = {
  name: "corridor",
  formats: { corridor: ".corridor" },
  families: ["straight"],
  agents: { baseline, random },
  ranksByWins: false,
  rules: { budget: BUDGET },
  spaces: { briefing: {}, observation: { atEnd: BOOLEAN }, actions: new ActionSpace(...ACTIONS) },
  recognises: (text) => /^[.@D]+\s*$/.test(text),
  parse(text) {
    const line = linesOf(text).next().value ?? "";
    if (!/^\.*(@\.*D|D\.*@)\.*$/.test(line))
      return { ok: false, problems: [{ message: "A corridor is a line of dots, with one @ and one D.", line: 1 }] };
    return { ok: true, map: { length: line.length, start: line.indexOf("@"), door: line.indexOf("D") }, warnings: [] };
  },
  print: ({ length, start, door }) =>
    `${Array.from({ length }, (_, cell) => (cell === start ? "@" : cell === door ? "D" : ".")).join("")}\n`,
  generate({ seed, family = "straight", size = 12 }) {
    oneOf("family", family, corridor.families);
    const [start, door] = Random.from(seed).shuffle([...Array(checkedSize(size, 2)).keys()]);
    return { length: size, start, door };
  },
  brief: (_map, rules) => changedRules(corridor, rules),
  start: (map, _seed, rules) => new CorridorGame(map, corridor.brief(map, rules).budget),
  explain: (game) => (game.won ? "The walker found the door." : "The walker is still inside."),
  watch: (game) => new CorridorScene(game),
};
