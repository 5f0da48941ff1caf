// Made-up scores of two agents that are equally good, to count how often a comparison calls them different.
import { Random } from "../src/core/grid/random.js";
import { type Comparison, comparePairs } from "../src/core/results/comparison.js";

/** Where the world ranks by wins, any lower score is a win. */
export const LOST = 5000;

export const normal = (random: Random): number =>
  Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction());

/** How one agent's score on a map may be spread. */
export const SCORES: Record<string, (random: Random) => number> = {
  uniform: (random) => random.between(50, 150),
  "log-normal": (random) => Math.round(Math.exp(4 + 1.5 * normal(random))),
  "one game in ten lost": (random) => (random.chance(0.1) ? LOST : random.between(40, 60)),
  "mostly tied": (random) => (random.chance(0.1) ? 120 : 100),
  "two-valued": (random) => (random.chance(0.5) ? LOST : 100),
};

interface Maps {
  readonly ranksByWins?: boolean;
  readonly names?: readonly string[];
}

/** Each map is a pair of scores. */
export function compareScores(
  scores: [number, number][],
  { ranksByWins = false, names = [] }: Maps = {},
): Comparison | undefined {
  return comparePairs(
    scores.map(([a, b], place) => ({
      map: { name: names[place] ?? `${place}.maze`, world: "maze", ranksByWins, fingerprint: "" },
      place,
      scores: [a, b],
      wins: [Number(a < LOST), Number(b < LOST)],
    })),
  );
}

export function shareCalledDifferent(trials: number, maps: number, spread: string, options?: Maps): number {
  const random = Random.from(maps, spread);
  const pair = (): [number, number] => [SCORES[spread](random), SCORES[spread](random)];
  let different = 0;
  for (let trial = 0; trial < trials; trial++)
    if (compareScores(Array.from({ length: maps }, pair), options)?.verdict !== "unclear") different++;
  return different / trials;
}
