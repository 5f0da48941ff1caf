import { Network, type Weights } from "../../../src/worlds/dungeon/agents/champion/network.js";
import { type Trainer, type Training, trainingSeed, validationSeeds } from "../trainer.js";
import { ActorCritic } from "./actor-critic.js";
import { Episode, practiceDungeon } from "./episode.js";

const UPDATES = 5500;
const GAMES_IN_UPDATE = 48;
/** It falls to 0 as training goes on. */
const LEARNING_RATE = 0.01;
const [FIRST_ENTROPY_WEIGHT, LAST_ENTROPY_WEIGHT] = [0.02, 0.004];
const REPORTS = 10;
const VALIDATION_DUNGEONS = 3000;

function train({ random, effort, log }: Training): Weights {
  const learner = new ActorCritic(random);
  const updates = Math.ceil(UPDATES * effort);
  let results: number[] = [];
  for (let update = 0; update < updates; update++) {
    const left = 1 - update / updates;
    const entropyWeight = LAST_ENTROPY_WEIGHT + (FIRST_ENTROPY_WEIGHT - LAST_ENTROPY_WEIGHT) * left * left;
    for (let game = 0; game < GAMES_IN_UPDATE; game++)
      results.push(learner.practise(practiceDungeon(trainingSeed(random)), entropyWeight));
    learner.update(LEARNING_RATE * left);
    if (results.length < (GAMES_IN_UPDATE * updates) / REPORTS && update < updates - 1) continue;
    log(`update ${update + 1} of ${updates}: ${percentOf(results).toFixed(1)}% won`);
    results = [];
  }
  const { inputs, step, shot } = learner.parameters;
  return { inputs, step, shot };
}

const percentOf = (results: number[]): number => (100 * results.reduce((sum, result) => sum + result)) / results.length;

/** The percentage of these seeds' practice dungeons that the champion wins with these weights. */
export function percentWon(weights: Weights, seeds: readonly number[]): number {
  const { policy } = new Network(weights);
  return percentOf(seeds.map((seed) => new Episode(practiceDungeon(seed)).play(policy)));
}

export const trainer: Trainer<Weights> = {
  file: "src/worlds/dungeon/agents/champion/weights.json",
  train,
  validate: (weights) => ({ "games won, %": percentWon(weights, validationSeeds(VALIDATION_DUNGEONS)) }),
};
