import type { Fault, FuzzableWorld } from "../../core/contract/fuzzing.js";
import type { Replay } from "../../core/contract/replay.js";
import { HEADING_NAMES } from "../../core/grid/grid.js";
import type { OpenReplay } from "../../core/play/replay-reader.js";
import type { Runner, TestCase } from "../runner.js";
import { shrink } from "./shrink.js";

/** A game in which the agent went wrong. */
export interface Counterexample extends Fault {
  /** The same for all games that show one fault. */
  readonly signature: string;
  readonly replay: Replay;
}

/** One fault, and the games of a search that showed it. */
export interface FoundFault {
  /** It has been seen in a new process. */
  readonly first: Counterexample;
  games: number;
}

export interface Search {
  /** Fewer than were asked for where the search stopped early. */
  readonly games: number;
  readonly faults: readonly FoundFault[];
}

export interface ShrunkFault {
  readonly smallest: Counterexample;
  /** False where simpler maps may still show it. */
  readonly minimal: boolean;
  /** How often it came again on that map, each time in a new process. Absent where it always did. */
  readonly repeats?: { readonly times: number; readonly trials: number };
}

type Hunter = Runner<FuzzableWorld>;

/** The search stops early at any of these, since more games would cost much and teach little. */
const MOST_FAULTS = 10;
const MOST_SLOW_GAMES = 3;
const MOST_FAILED_GAMES = 50;
/** Shrinking waits no longer than this for an agent that hangs. Its result is then confirmed under the true limits. */
const HASTY_SECONDS = { startup: 1, step: 0.25, game: 5 };
/** How many games one fault's shrinking may take, and what a game counts as that needs a process or waits out a limit. */
const BUDGET = 6000;
const PROCESS_COST = 8;
const SLOW_COST = 200;
/** How many games measure how often a fault repeats. */
const TRIALS = 20;
const SLOW_TRIALS = 4;

export function faultIn({ world, replay, game }: OpenReplay<FuzzableWorld>): Counterexample | undefined {
  const { failure } = replay.ending;
  if (failure) return { ...failure, signature: signatureOf(failure), replay };
  const fault = replay.cut ? undefined : world.fuzzing?.faultOf(game);
  return fault && { ...fault, signature: fault.kind, replay };
}

/** Python prints its innermost frame last, and those of its libraries say nothing of the agent. */
const PYTHON_FRAME = /File "(?!<|.*[\\/]lib[\\/]python|.*\\Lib\\).*", line \d+/g;
/** Java, JavaScript, our plug-in hosts and C's `assert` print it first. */
const OTHER_FRAME = /^\s+at .*(?::\d|\+0x).*|\S+\.(?:c|cc|cpp|h|hpp|rs):\d+/m;
const PARTICULARS = new RegExp(`".*"|\\d[\\d,]*|${HEADING_NAMES.join("|")}`, "g");

/** Crashes are told apart by their innermost frame, as fuzzers do, and other failures by their first line. */
export function signatureOf({ kind, message }: Fault): string {
  const frame = kind === "crashed" && (message.match(PYTHON_FRAME)?.at(-1) ?? message.match(OTHER_FRAME)?.[0]);
  return `${kind} ${frame || message.split("\n", 1)[0].replace(PARTICULARS, "")}`;
}

/** Whether a fault shows only once a time limit has run out, so that each game with it is dear. */
export const isSlow = ({ kind }: Fault): boolean => ["timeout", "too-slow", "unflushed", "flooded"].includes(kind);

const caseOf = ({ map, seed, agentSeed = 0 }: Replay): TestCase => ({ map, seed, agentSeed });

/** Looks for the games in which an agent goes wrong. One that cannot start has that fault alone. */
export async function findFaults(runner: Hunter, testCases: Iterable<TestCase>, onGame?: () => void): Promise<Search> {
  const faults = new Map<string, FoundFault>();
  let [games, failedGames, slowGames] = [0, 0, 0];
  for await (const played of runner.playAll(testCases)) {
    games++;
    onGame?.();
    let fault = faultIn(played);
    // The runner has already seen each failure in a new process.
    if (fault && !faults.has(fault.signature) && !played.game.failure && !played.wasFirst) {
      const again = await runner.play(caseOf(played.replay));
      runner.persistent &&= again.replay.actions === played.replay.actions;
      fault = faultIn(again);
    }
    if (!fault) continue;
    const found = faults.get(fault.signature) ?? { first: fault, games: 0 };
    faults.set(fault.signature, found);
    found.games++;
    if (fault.replay.ending.failure) failedGames++;
    if (isSlow(fault)) slowGames++;
    const isEnough = faults.size === MOST_FAULTS || slowGames === MOST_SLOW_GAMES || failedGames === MOST_FAILED_GAMES;
    if (isEnough || fault.kind === "cannot-start") break;
  }
  return { games, faults: [...faults.values()] };
}

/** Finds a smallest map that shows the same fault, and confirms it in new processes. */
export async function shrinkFault(runner: Hunter, { first }: FoundFault): Promise<ShrunkFault> {
  if (first.kind === "cannot-start") return { smallest: first, minimal: true };
  const limits = { ...runner.options.limits };
  for (const which of isSlow(first) ? (["startup", "step", "game"] as const) : [])
    limits[which] = Math.min(limits[which], HASTY_SECONDS[which]);
  const seeds = caseOf(first.replay);
  function* casesOf(maps: Iterable<string>): Generator<TestCase> {
    for (const map of maps) yield { ...seeds, map };
  }
  let spent = 0;
  async function* showsIt(maps: Iterable<string>): AsyncGenerator<boolean> {
    for await (const played of runner.playAll(casesOf(maps), limits)) {
      const fault = faultIn(played);
      spent += fault && isSlow(fault) ? SLOW_COST : runner.persistent && !played.game.failure ? 1 : PROCESS_COST;
      yield fault?.signature === first.signature;
    }
  }
  const { map, minimal } = await shrink(runner.options.world, seeds.map, showsIt, () => spent >= BUDGET);
  const shrunk = await repeat(runner, { ...seeds, map }, first);
  if (shrunk.seen || map === seeds.map)
    return { smallest: shrunk.seen ?? first, minimal: minimal && !shrunk.repeats, repeats: shrunk.repeats };
  return { smallest: first, minimal: false, repeats: (await repeat(runner, seeds, first)).repeats };
}

/** Plays a game again and again, unless the first few show that it always has this fault. */
async function repeat(
  runner: Hunter,
  testCase: TestCase,
  fault: Counterexample,
): Promise<Pick<ShrunkFault, "repeats"> & { seen?: Counterexample }> {
  const trials = isSlow(fault) ? SLOW_TRIALS : TRIALS;
  const alike = runner.persistent ? 2 : trials / 2;
  const seen: Counterexample[] = [];
  for (let trial = 1; trial <= trials; trial++) {
    const again = faultIn(await runner.play(testCase));
    if (again?.signature === fault.signature) seen.push(again);
    if (trial === alike && seen.filter(({ replay }) => replay.actions === seen[0].replay.actions).length === trial)
      return { seen: seen[0] };
  }
  return { seen: seen[0], repeats: seen.length < trials ? { times: seen.length, trials } : undefined };
}
