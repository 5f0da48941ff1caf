import type { Orientation } from "../grid/orientation.js";
import { actionsOf, type Replay } from "./replay.js";
import type { Rules } from "./rules.js";
import type { World, WorldTypes } from "./world.js";

/** What `match` and `compare` can use of a world. */
export interface Analysis<T extends WorldTypes> {
  /** The same map, turned or mirrored. Absent where maps have only one orientation. */
  orient?(map: T["map"], orientation: Orientation): T["map"];
  /** Call it before the first step. It tells `compare` where the steps went. */
  classifySteps?(game: T["game"]): StepClassifier<T["action"]>;
  /** The parts of a finished game's score, by name. What they leave is penalties. By default there are just the steps. */
  splitScore?(game: T["game"]): Tally;
  /** How a game was lost in which the agent broke no rule, as a short phrase. By default it is the outcome. */
  lossOf?(game: T["game"]): string;
  /** A sentence on how to take the luck out of a match under these rules, where there is a way. */
  adviseOnLuck?(rules: Rules): string | undefined;
}

export interface ComparableWorld<T extends WorldTypes = WorldTypes> extends World<T>, Analysis<T> {}

export type Tally = Record<string, number>;

/** Where the score of a finished game went. */
export interface Breakdown {
  /** These add up to the score. */
  readonly score: Tally;
  /** Absent where the game was won. */
  readonly loss?: string;
}

export function breakdownOf<T extends WorldTypes>(world: ComparableWorld<T>, game: T["game"]): Breakdown {
  const parts = world.splitScore?.(game) ?? { steps: game.steps };
  const score = { ...parts, penalties: Object.values(parts).reduce((rest, part) => rest - part, game.score) };
  if (game.won) return { score };
  return { score, loss: game.failure ? `failed: ${game.failure.kind}` : (world.lossOf?.(game) ?? game.outcome) };
}

/** Sorts the steps of a game by what they were spent on. */
export interface StepClassifier<Action extends string = string, Kind extends string = string> {
  /** Every kind of step, in the order in which to show them. */
  readonly kinds: readonly Kind[];
  /** The kind of the step that the game has just taken. It must be told of every step. */
  kindOf(action: Action): Kind;
}

/** The kinds that every world has, in which an agent walks about. */
export const MOVE_KINDS = ["new ground", "retracing"] as const;

/** Returns what tells a move to a new cell from a move to one that was visited before. */
export function moveClassifier(cells: number, start: number): (to: number) => (typeof MOVE_KINDS)[number] {
  const visited = new Uint8Array(cells);
  visited[start] = 1;
  return (to) => {
    const kind = MOVE_KINDS[visited[to]];
    visited[to] = 1;
    return kind;
  };
}

/** How many of a game's steps were of each of its world's kinds. The replay must be one that `readReplay` has opened. */
export function tallySteps<T extends WorldTypes>(world: ComparableWorld<T>, map: T["map"], replay: Replay): Tally {
  const game = world.start(map, replay.seed, replay.rules);
  const classifier = world.classifySteps?.(game);
  if (!classifier) return {};
  const tally = Object.fromEntries(classifier.kinds.map((kind) => [kind, 0]));
  for (const action of actionsOf(replay)) {
    const before = game.steps;
    game.step(action);
    // An action may end the game and cost no step.
    if (game.steps === before) continue;
    tally[classifier.kindOf(action)]++;
  }
  return tally;
}
