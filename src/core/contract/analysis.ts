import type { Orientation } from "../grid/orientation.js";
import { actionsOf, type Replay } from "./replay.js";
import type { World, WorldTypes } from "./world.js";

/** What `match` and `compare` can use of a world. */
export interface ComparableWorld<T extends WorldTypes = WorldTypes> extends World<T> {
  /** The same map, turned or mirrored. Absent where maps have only one orientation. */
  orient?(map: T["map"], orientation: Orientation): T["map"];
  /** Call it before the first step. It tells `compare` where the steps went. */
  classifySteps?(game: T["game"]): StepClassifier<T["action"]>;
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
export function tallySteps<T extends WorldTypes>(
  world: ComparableWorld<T>,
  map: T["map"],
  replay: Replay,
): Map<string, number> {
  const game = world.start(map, replay.seed, replay.rules);
  const classifier = world.classifySteps?.(game);
  if (!classifier) return new Map();
  const tally = new Map(classifier.kinds.map((kind) => [kind, 0]));
  for (const action of actionsOf(replay)) {
    const before = game.steps;
    game.step(action);
    // An action may end the game and cost no step.
    if (game.steps === before) continue;
    const kind = classifier.kindOf(action);
    tally.set(kind, (tally.get(kind) ?? 0) + 1);
  }
  return tally;
}
