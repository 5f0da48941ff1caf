import { pMapIterable } from "p-map";
import type { FuzzableWorld } from "../../core/contract/fuzzing.js";
import { type Counterexample, isSlow } from "./faults.js";

/** How many games one fault's shrinking may take. A game that waits out a time limit counts as many. */
const BUDGET = 3000;
const SLOW_GAME_COST = 100;

export interface Shrunk {
  readonly smallest: Counterexample;
  /** False where the budget ran out while simpler maps were still to be tried. */
  readonly minimal: boolean;
}

/**
 * Takes the first simpler map that shows the same fault, again and again until there is none. Games are played `jobs`
 * at a time but judged in order, so the result does not depend on `jobs`.
 */
export async function shrink(
  world: FuzzableWorld,
  found: Counterexample,
  play: (map: string) => Promise<Counterexample | undefined>,
  jobs: number,
): Promise<Shrunk> {
  const judged = new Set([found.replay.map]);
  let smallest = found;
  let spent = 0;
  // After a gain the search goes on from the same place in the list, since what failed before will mostly fail again.
  for (let from = 0; ; ) {
    const candidates = simplerThan(world, smallest.replay.map, from, judged);
    const tried = pMapIterable(candidates, async (each) => ({ ...each, fault: await play(each.map) }), {
      concurrency: jobs,
    });
    let gain: number | undefined;
    for await (const { map, place, fault } of tried) {
      if (spent >= BUDGET) return { smallest, minimal: false };
      judged.add(map);
      spent += fault && isSlow(fault) ? SLOW_GAME_COST : 1;
      if (fault?.signature !== found.signature) continue;
      smallest = fault;
      gain = place;
      break;
    }
    if (gain === undefined && from === 0) return { smallest, minimal: true };
    from = gain ?? 0;
  }
}

/** The texts of the valid maps among the world's proposals, each once, with its place in their list. */
function* simplerThan(
  world: FuzzableWorld,
  text: string,
  from: number,
  judged: ReadonlySet<string>,
): Generator<{ map: string; place: number }> {
  const current = world.parse(text);
  if (!current.ok || !world.fuzzing) return;
  const offered = new Set<string>();
  let place = -1;
  for (const proposal of world.fuzzing.shrink(current.map)) {
    if (++place < from) continue;
    const parsed = world.parse(world.print(proposal));
    if (!parsed.ok || parsed.warnings.length > 0) continue;
    const map = world.print(parsed.map);
    if (judged.has(map) || offered.has(map)) continue;
    offered.add(map);
    yield { map, place };
  }
}
