// What each part of the maze's champion is worth: it is taken out through the weights, and the same mazes are played.
import { KINDS, mazeOf, SOURCES } from "../scripts/tune/maze/kinds.js";
import { averagePolicy, NEUTRAL_POLICY } from "../scripts/tune/maze/policy-search.js";
import { collect, fitWalls, NEUTRAL_WALLS } from "../scripts/tune/maze/regression.js";
import { Random } from "../src/core/grid/random.js";
import { championWith, type KindWeights, kindOf } from "../src/worlds/maze/agents/champion/index.js";
import type { Policy } from "../src/worlds/maze/agents/champion/policy.js";
import shipped from "../src/worlds/maze/agents/champion/weights.json" with { type: "json" };
import { tour } from "./maze-tour.js";

const MAZES = 3000;
const EXAMPLES_A_KIND = 100_000;

const random = Random.from(1);
const mazes = Array.from({ length: MAZES }, (_, seed) => mazeOf(SOURCES, seed));
const kinds = shipped.map(kindOf);
const examples = shipped.map(({ description }) => collect(KINDS[description], kinds, EXAMPLES_A_KIND, random));

/** The walls are fitted again, so that the other features can make up for these. */
const withoutFeatures = (...names: string[]): KindWeights[] =>
  shipped.map((kind, index) => ({ ...kind, walls: fitWalls(examples[index], random, names) }));
const withPolicy = (changes: Partial<Policy>): KindWeights[] =>
  shipped.map((kind) => ({ ...kind, policy: { ...kind.policy, ...changes } }));
const withNeutral = (...names: (keyof Policy)[]): KindWeights[] =>
  withPolicy(Object.fromEntries(names.map((name) => [name, NEUTRAL_POLICY[name]])));

const meanPolicy = averagePolicy(shipped.map(({ policy }) => policy));
const wallsOfAll = fitWalls(collect(SOURCES, kinds, EXAMPLES_A_KIND, random), random);

const WITHOUT: Record<string, KindWeights[]> = {
  "The wall model": [{ description: "", policy: meanPolicy, walls: NEUTRAL_WALLS }],
  "Its window": withoutFeatures("flank", "origin"),
  "Its lattice": withoutFeatures("lattice"),
  "Its counts of walls": withoutFeatures("line", "extent", "density"),
  "Kinds of maze": [{ description: "", policy: meanPolicy, walls: wallsOfAll }],
  "A policy for each kind": withPolicy(meanPolicy),
  "Avoiding aliases": withPolicy({ alias: 0 }),
  "Assuming a wrap": withPolicy({ wrapOdds: Number.POSITIVE_INFINITY }),
  "Bookmarks after aliases": withPolicy({ aliasesPerBookmark: Number.POSITIVE_INFINITY }),
  "Walking on to avoid a risk": withPolicy({ risk: 0 }),
  "Preferring cells that are hemmed in": withNeutral("knownSide", "knownCorner"),
  "Shaping the course": withNeutral("straight", "newLine", "outward"),
};

function logSteps(weights: KindWeights[]): number[] {
  const champion = championWith(weights.map(kindOf));
  return mazes.map((maze) => Math.log(tour(maze, champion).mean));
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;
const percent = (logRatio: number): string => `${(100 * Math.expm1(logRatio)).toFixed(1)}%`;

console.log(`The extra steps without each part, and their standard error, on ${MAZES} mazes`);
const whole = logSteps(shipped);
for (const [part, weights] of Object.entries(WITHOUT)) {
  const losses = logSteps(weights).map((value, maze) => value - whole[maze]);
  const loss = mean(losses);
  const error = Math.sqrt(mean(losses.map((value) => (value - loss) ** 2)) / MAZES);
  console.log(`${part.padEnd(40)}${percent(loss).padStart(7)} ± ${percent(error)}`);
}
