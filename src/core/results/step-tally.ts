import { actionsOf, type Replay } from "../contract/replay.js";
import type { World, WorldTypes } from "../contract/world.js";

/** How many of a game's steps were of each of its world's kinds. The replay must be one that `readReplay` has opened. */
export function tallySteps<T extends WorldTypes>(world: World<T>, map: T["map"], replay: Replay): Map<string, number> {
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
