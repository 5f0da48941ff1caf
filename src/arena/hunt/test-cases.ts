import type { FuzzableWorld } from "../../core/contract/fuzzing.js";
import { deriveSeed, Random } from "../../core/grid/random.js";
import type { TestCase } from "../runner.js";

/** The length of a hunt, unless its user says otherwise. */
export const DEFAULT_GAMES = 1500;

/** Every generator can make a map with this side. */
const LEAST_GENERATED_SIDE = 5;
const LARGEST_SIDE = 24;
/** Odd maps are worth most while they are small. */
const LARGEST_ARBITRARY_SIDE = 7;
const TINY_SIDE = 3;
/** The first games are all on maps smaller than a generator makes. */
const TINY_GAMES = 24;
/** Of every so many games, one is on a generated map and one on a degenerate map. The rest are on tiny ones. */
const CYCLE = 24;

/** A hunt's games, the small ones first. A longer hunt only adds to a shorter one. */
export function* testCases(world: FuzzableWorld, seed: number, games: number): Generator<TestCase> {
  const { fuzzing } = world;
  const sweep = fuzzing?.sweep?.(Random.from(seed, "sweep"))[Symbol.iterator]();
  for (let index = 0; index < games; index++) {
    const own = deriveSeed(seed, index);
    const rng = Random.from(own, "map");
    const cycle = fuzzing ? Math.floor(index / CYCLE) : index;
    const side = Math.min(LARGEST_SIDE, 2 + Math.floor(Math.sqrt(cycle)));
    const place = index < TINY_GAMES ? -1 : index % CYCLE;
    const map =
      !fuzzing || place === 0
        ? generated(world, cycle, Math.max(side, LEAST_GENERATED_SIDE), rng)
        : place === CYCLE / 2
          ? fuzzing.arbitrary(rng, Math.min(side, LARGEST_ARBITRARY_SIDE))
          : (index % 2 === 1 && sweep?.next().value) || fuzzing.arbitrary(rng, TINY_SIDE);
    yield { map: world.print(map), seed: deriveSeed(own, "game"), agentSeed: deriveSeed(own, "agent") };
  }
}

/** The ordinary and the hard families, in turn. */
function generated(world: FuzzableWorld, turn: number, size: number, rng: Random): unknown {
  const { hardFamilies = [] } = world;
  const hard = turn % 2 === 1 && hardFamilies.length > 0;
  const families = hard ? hardFamilies : world.families;
  const family = families[Math.floor(turn / 2) % families.length];
  return world.generate({ seed: rng.below(2 ** 31), hard, family, format: rng.pick(Object.keys(world.formats)), size });
}
