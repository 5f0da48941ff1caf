import type { FuzzableWorld } from "../../core/contract/fuzzing.js";
import { deriveSeed, Random } from "../../core/grid/random.js";

/** One game to try an agent in. */
export interface TestCase {
  /** The text of the map. */
  readonly map: string;
  readonly seed: number;
  readonly agentSeed: number;
}

/** Every generator can make a map with this side. */
const LEAST_GENERATED_SIDE = 5;
const LARGEST_SIDE = 24;
/** Odd maps are worth most while they are small. */
const LARGEST_ARBITRARY_SIDE = 7;
/** The first games are all on maps smaller than a generator makes. */
const TINY_GAMES = 24;

/** A hunt's games, the small ones first. A longer hunt only adds to a shorter one. */
export function* testCases(world: FuzzableWorld, seed: number, games: number): Generator<TestCase> {
  for (let index = 0; index < games; index++) {
    const own = deriveSeed(seed, index);
    const map = world.print(mapFor(world, index, deriveSeed(own, "map")));
    yield { map, seed: deriveSeed(own, "game"), agentSeed: deriveSeed(own, "agent") };
  }
}

/** Every other map is degenerate, and the rest are ordinary and hard in turn. */
function mapFor(world: FuzzableWorld, index: number, seed: number): unknown {
  const side = Math.min(LARGEST_SIDE, 2 + Math.floor(Math.sqrt(index / 2)));
  if (world.fuzzing && (index < TINY_GAMES || index % 2 === 0))
    return world.fuzzing.arbitrary(Random.from(seed), Math.min(side, LARGEST_ARBITRARY_SIDE));
  const { hardFamilies = [] } = world;
  const hard = index % 4 === 3 && hardFamilies.length > 0;
  const families = hard ? hardFamilies : world.families;
  const family = families[Math.floor(index / 4) % families.length];
  const format = Random.from(seed, "format").pick(Object.keys(world.formats));
  return world.generate({ seed, hard, family, format, size: Math.max(side, LEAST_GENERATED_SIDE) });
}
