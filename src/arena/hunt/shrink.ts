import type { FuzzableWorld } from "../../core/contract/fuzzing.js";

/**
 * Takes the first simpler map that shows the fault, again and again until there is none or the budget is spent.
 * @param showsIt Says of each map, in order, whether it shows the fault. It may read ahead.
 */
export async function shrink(
  world: FuzzableWorld,
  start: string,
  showsIt: (maps: Iterable<string>) => AsyncIterable<boolean>,
  isSpent: () => boolean,
): Promise<{ map: string; minimal: boolean }> {
  const judged = new Set([start]);
  let smallest = start;
  // After a gain the search goes on from the same place in the list, since what failed before will mostly fail again.
  for (let from = 0; ; ) {
    const offered = new Map<string, number>();
    const pending = offered.entries();
    let gain: number | undefined;
    for await (const shows of showsIt(simplerThan(world, smallest, from, judged, offered))) {
      const [map, place] = pending.next().value as [string, number];
      judged.add(map);
      if (shows) [smallest, gain] = [map, place];
      if (isSpent()) return { map: smallest, minimal: false };
      if (shows) break;
    }
    if (gain === undefined && from === 0) return { map: smallest, minimal: true };
    from = gain ?? 0;
  }
}

/** The texts of the valid maps among the world's proposals, each once. `offered` gets each one's place in their list. */
function* simplerThan(
  world: FuzzableWorld,
  text: string,
  from: number,
  judged: ReadonlySet<string>,
  offered: Map<string, number>,
): Generator<string> {
  const current = world.parse(text);
  if (!current.ok || !world.fuzzing) return;
  let place = -1;
  for (const proposal of world.fuzzing.shrink(current.map)) {
    if (++place < from) continue;
    const parsed = world.parse(world.print(proposal));
    if (!parsed.ok || parsed.warnings.length > 0) continue;
    const map = world.print(parsed.map);
    if (judged.has(map) || offered.has(map)) continue;
    offered.set(map, place);
    yield map;
  }
}
