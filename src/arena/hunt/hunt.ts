import { pMapIterable } from "p-map";
import type { Rules } from "../../core/contract/rules.js";
import type { World } from "../../core/contract/world.js";
import { UserError } from "../../system/user-error.js";
import type { Entrant } from "../agents/entrant.js";
import type { Limits } from "../agents/limits.js";
import { Pool } from "../pool.js";
import { type Counterexample, faultIn, isSlow } from "./faults.js";
import { type Shrunk, shrink } from "./shrink.js";
import { type TestCase, testCases } from "./test-cases.js";

export interface HuntOptions {
  readonly world: World;
  readonly entrant: Entrant;
  readonly games: number;
  readonly seed: number;
  readonly rules: Rules;
  readonly limits: Limits;
  readonly jobs: number;
}

export interface HuntListener {
  onGame(): void;
  /** The search is over, and these are about to be shrunk. */
  onSearched(search: Search): void;
  /** Each fault is told as soon as it is shrunk, so that Ctrl-C loses none. */
  onShrunk(shrunk: Shrunk, fault: DistinctFault): void;
}

export interface DistinctFault {
  readonly testCase: TestCase;
  readonly first: Counterexample;
  /** How many of the search's games showed it. */
  games: number;
}

export interface Search {
  readonly games: number;
  readonly faults: readonly DistinctFault[];
}

/** The search stops early at either of these, since more games would cost much and teach little. */
const MOST_FAULTS = 10;
const MOST_SLOW_GAMES = 3;
/** Shrinking waits no longer than this for an agent that hangs. Its result is then confirmed under the true limits. */
const HASTY_SECONDS = { startup: 1, step: 0.25, game: 5 };

type Play = (testCase: TestCase, limits?: Limits) => Promise<Counterexample | undefined>;

/** Looks for maps on which an agent goes wrong, and shrinks the first that shows each fault. */
export async function hunt(options: HuntOptions, listener: HuntListener): Promise<Search> {
  const { world, entrant, rules, jobs } = options;
  const pool = new Pool(jobs);
  const play: Play = async (testCase, limits = options.limits) => {
    const { replay } = await pool.play(
      { ...testCase, world: world.name, agent: entrant.label, rules, limits },
      entrant,
    );
    return faultIn(replay, world);
  };
  try {
    const search = await findFaults(options, play, listener);
    listener.onSearched(search);
    for (const fault of search.faults) listener.onShrunk(await shrinkFault(options, play, fault), fault);
    return search;
  } finally {
    await pool.close();
  }
}

async function findFaults(options: HuntOptions, play: Play, listener: HuntListener): Promise<Search> {
  const { world, entrant, seed, jobs } = options;
  const played = pMapIterable(
    testCases(world, seed, options.games),
    async (testCase) => ({ testCase, fault: await play(testCase) }),
    // Results come in order, so the other cores need room to run ahead of a long game.
    { concurrency: jobs, backpressure: 4 * jobs },
  );
  const faults = new Map<string, DistinctFault>();
  let [games, slowGames] = [0, 0];
  for await (const { testCase, fault } of played) {
    games++;
    listener.onGame();
    if (!fault) continue;
    if (fault.kind === "cannot-start") throw new UserError(`The agent ${entrant.label} cannot play. ${fault.message}`);
    const distinct = faults.get(fault.signature) ?? { testCase, first: fault, games: 0 };
    faults.set(fault.signature, distinct);
    distinct.games++;
    if (faults.size === MOST_FAULTS || (isSlow(fault) && ++slowGames === MOST_SLOW_GAMES)) break;
  }
  return { games, faults: [...faults.values()] };
}

async function shrinkFault(options: HuntOptions, play: Play, { testCase, first }: DistinctFault): Promise<Shrunk> {
  const { world, limits, jobs } = options;
  if (!isSlow(first)) return shrink(world, first, (map) => play({ ...testCase, map }), jobs);

  const hasty = { ...limits };
  for (const which of ["startup", "step", "game"] as const)
    hasty[which] = Math.min(limits[which], HASTY_SECONDS[which]);
  const { smallest, minimal } = await shrink(world, first, (map) => play({ ...testCase, map }, hasty), jobs);
  const confirmed = smallest === first ? first : await play({ ...testCase, map: smallest.replay.map });
  return confirmed?.signature === first.signature
    ? { smallest: confirmed, minimal }
    : { smallest: first, minimal: false };
}
