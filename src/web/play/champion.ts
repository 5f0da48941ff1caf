import { strongestAgent } from "../../core/contract/lookup.js";
import type { Replay } from "../../core/contract/replay.js";
import type { WorldTypes } from "../../core/contract/world.js";
import { Referee } from "../../core/play/referee.js";
import type { OpenReplay } from "../../core/play/replay-reader.js";

/** The page answers keys between slices of this many milliseconds. */
const SLICE_MS = 30;

/** A finished game that was recorded. */
export function gameOf<T extends WorldTypes>(referee: Referee<T>): OpenReplay<T> {
  const { world, map, game } = referee;
  return { world, map, game, replay: referee.result().replay as Replay };
}

/** The strongest agent's game on the same map, with the same luck. */
export async function championsGame({ world, map, replay }: OpenReplay, signal: AbortSignal): Promise<OpenReplay> {
  const name = strongestAgent(world);
  const referee = new Referee(world, map, { seed: replay.seed, rules: replay.rules, record: name });
  const turn = referee.attach(world.agents[name]);
  while (!referee.over) {
    await new Promise((resume) => setTimeout(resume));
    signal.throwIfAborted();
    for (const until = performance.now() + SLICE_MS; !referee.over && performance.now() < until; ) turn();
  }
  return gameOf(referee);
}
