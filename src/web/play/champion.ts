import type { PageWorld } from "../../core/contract/controls.js";
import { REPLAY_VERSION, type Replay } from "../../core/contract/replay.js";
import type { Rules } from "../../core/contract/rules.js";
import type { WorldTypes } from "../../core/contract/world.js";
import { strongestAgent } from "../../core/contract/world.js";
import { MAX_REPLAY_STEPS } from "../../core/limits.js";
import { Referee } from "../../core/play/referee.js";
import type { OpenReplay } from "../../core/play/replay-reader.js";

/** The page answers keys between slices of this many milliseconds. */
const SLICE_MS = 30;
/** A map with no way to its goal may allow billions of steps. The champion gives up after this many for each cell. */
const MOST_STEPS_A_CELL = 1000;

/** All that decides a game, but for its player. */
export interface Setup {
  readonly world: PageWorld;
  readonly map: unknown;
  readonly seed: number;
  readonly rules?: Rules;
}

/** A finished game that was recorded. */
export function gameOf<T extends WorldTypes>(
  world: PageWorld<T>,
  referee: Referee<T>,
  gaveUp = false,
): OpenReplay<PageWorld<T>> {
  const { map, game } = referee;
  const replay = referee.result().replay as Replay;
  return { world, map, game, replay: gaveUp ? { ...replay, version: REPLAY_VERSION, gaveUp } : replay };
}

/** The strongest agent's game. */
export async function championsGame(
  { world, map, seed, rules }: Setup,
  signal: AbortSignal,
): Promise<OpenReplay<PageWorld>> {
  const name = strongestAgent(world);
  const referee = new Referee(world, map, { seed, agentSeed: world.controls?.agentSeed, rules, record: name });
  const { game } = referee;
  const most = Math.min(MAX_REPLAY_STEPS, MOST_STEPS_A_CELL * world.watch(game).grid.size);
  const playing = (): boolean => !referee.over && game.steps < most;
  const turn = referee.attach(world.agents[name]);
  while (playing()) {
    await new Promise((resume) => setTimeout(resume));
    signal.throwIfAborted();
    for (const until = performance.now() + SLICE_MS; playing() && performance.now() < until; ) turn();
  }
  const gaveUp = !referee.over;
  if (gaveUp) game.giveUp();
  return gameOf(world, referee, gaveUp);
}
