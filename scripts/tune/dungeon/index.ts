import { Random } from "../../../src/core/grid/random.js";
import { FeatureExtractor } from "../../../src/worlds/dungeon/agents/champion/features.js";
import {
  DOOR_ROWS,
  doorOfChoice,
  HIDDEN,
  isShot,
  Network,
  OUTPUT_ROWS,
  PARAMETERS,
  parametersOf,
  type Weights,
} from "../../../src/worlds/dungeon/agents/champion/network.js";
import { SUBGRID_PLACES } from "../../../src/worlds/dungeon/agents/champion/subgrid.js";
import { type Trainer, type Training, trainingSeed, validationSeeds } from "../trainer.js";
import { ActorCritic } from "./actor-critic.js";
import { Adam } from "./adam.js";
import { drawSettings, Episodes } from "./episodes.js";

const UPDATES = 7000;
/** An update plays one game in each dungeon of a pool, and then replaces some: building costs more than playing. */
const POOL = 64;
const REPLACED = 8;
const LEARNING_RATE = 0.012;
/** The entropy bonus falls from the first of these to the second. */
const ENTROPY = [0.02, 0.004];
const FIRST_SPREAD = 0.3;
const REPORTS = 10;
const VALIDATION_DUNGEONS = 3000;

const episodesOf = (seed: number): Episodes => new Episodes(drawSettings(seed), seed);

function train({ random, effort, log }: Training): Weights {
  const parameters = new Float64Array(PARAMETERS).map((_, index) =>
    index < OUTPUT_ROWS ? FIRST_SPREAD * (2 * random.fraction() - 1) : 0,
  );
  const learner = new ActorCritic(parameters);
  const adam = new Adam(parameters);
  const pool = Array.from({ length: POOL }, () => episodesOf(trainingSeed(random)));
  const updates = Math.ceil(UPDATES * effort);
  let [won, games] = [0, 0];
  for (let update = 0; update < updates; update++) {
    const left = 1 - update / updates;
    const entropyWeight = ENTROPY[1] + (ENTROPY[0] - ENTROPY[1]) * left * left;
    for (const episodes of pool) won += learner.learn(episodes.begin(random), entropyWeight, random);
    games += POOL;
    adam.step(learner.gradient, LEARNING_RATE * left);
    for (let i = 0; i < REPLACED; i++) pool[(update * REPLACED + i) % POOL] = episodesOf(trainingSeed(random));
    if (games < (POOL * updates) / REPORTS && update < updates - 1) continue;
    log(`update ${update + 1} of ${updates}: ${((100 * won) / games).toFixed(1)}% won`);
    [won, games] = [0, 0];
  }
  const matrix = (from: number, to: number): number[][] =>
    Array.from({ length: (to - from) / HIDDEN }, (_, row) => [
      ...parameters.subarray(from + row * HIDDEN).slice(0, HIDDEN),
    ]);
  return { state: matrix(0, DOOR_ROWS), door: matrix(DOOR_ROWS, OUTPUT_ROWS), output: matrix(OUTPUT_ROWS, PARAMETERS) };
}

/** The network's own play, with no search: its mean chance of winning, and what it foretold at the first choice. */
export function playAlone(weights: Weights, dungeons: Iterable<Episodes>): { won: number; foretold: number } {
  const features = new FeatureExtractor();
  const network = new Network(parametersOf(weights), SUBGRID_PLACES);
  const rng = Random.from(1, "validation");
  let [won, foretold, games] = [0, 0, 0];
  for (const episodes of dungeons) {
    const simulation = episodes.begin(rng);
    for (let first = true; !simulation.isOver; first = false) {
      features.update(simulation);
      network.evaluate(features);
      if (first) foretold += network.value;
      simulation.take(simulation.doors[doorOfChoice(network.best)], isShot(network.best));
    }
    won += simulation.result;
    games++;
  }
  return { won: won / games, foretold: foretold / games };
}

export const trainer: Trainer<Weights> = {
  file: "src/worlds/dungeon/agents/champion/weights.json",
  train,
  validate(weights) {
    const { won, foretold } = playAlone(weights, validationSeeds(VALIDATION_DUNGEONS).map(episodesOf));
    return { "won by the network alone, %": 100 * won, "foretold by its value, %": 100 * foretold };
  },
};
