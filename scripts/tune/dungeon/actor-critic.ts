import type { Random } from "../../../src/core/grid/random.js";
import { exp, log, logistic } from "../../../src/core/math.js";
import { FEATURES, featuresOf } from "../../../src/worlds/dungeon/agents/champion/features.js";
import type { Frontier } from "../../../src/worlds/dungeon/agents/champion/frontier.js";
import { choiceAt, dot, Network, type Weights } from "../../../src/worlds/dungeon/agents/champion/network.js";
import type { Dungeon } from "../../../src/worlds/dungeon/dungeon.js";
import { Adam } from "./adam.js";
import { Episode } from "./episode.js";

const HIDDEN_UNITS = 20;
const FIRST_SPREAD = 0.3;
/** How far a return trusts the rest of the game, against the critic's value of the next choice. */
const LAMBDA = 0.5;
const VALUE_WEIGHT = 0.5;
/** A doorway that the policy takes less often than this adds next to nothing to the gradient, and is skipped. */
const LEAST_PROBABILITY = 0.004;

/** One choice of a game, with all that its gradient needs. */
interface Turn {
  /** For each doorway. */
  readonly inputs: number[][];
  readonly layers: number[][];
  /** In the order of the network's scores. */
  readonly probabilities: number[];
  readonly chosen: number;
  /** The episode's weight at the time, and the critic's estimate of its result. */
  readonly playing: number;
  readonly estimate: number;
  /** What a step gained by being safer than its stated risk. That is no merit of the choice, and only adds noise. */
  readonly luck: number;
}

/** The critic is a third output of the network. Play has no use for it, so it is not shipped. */
function newParameters(draw: () => number): Weights & { readonly value: number[]; readonly rows: number[][] } {
  const row = (weight: () => number): number[] => Array.from({ length: HIDDEN_UNITS }, weight);
  const inputs = Object.fromEntries(FEATURES.map((feature) => [feature, row(draw)])) as Weights["inputs"];
  const [step, shot, value] = [1, 2, 3].map(() => row(() => 0));
  return { inputs, step, shot, value, rows: [...Object.values(inputs), step, shot, value] };
}

/** Advantage actor-critic, with λ-returns and an entropy bonus. */
export class ActorCritic {
  readonly parameters;
  private readonly gradient = newParameters(() => 0);
  private network: Network;
  private readonly adam: Adam;

  constructor(private readonly random: Random) {
    this.parameters = newParameters(() => FIRST_SPREAD * (2 * random.fraction() - 1));
    this.network = new Network(this.parameters);
    this.adam = new Adam(this.parameters.rows);
  }

  /** Plays a game by drawing from the policy, and adds its gradient. Returns its chance of having been won. */
  practise(map: Dungeon, entropyWeight: number): number {
    const episode = new Episode(map);
    const turns: Turn[] = [];
    const result = episode.play((frontier) => {
      const inputs = featuresOf(frontier);
      const layers = inputs.map((features) => this.network.hiddenLayer(features));
      const probabilities = softmax(this.network.scores(layers, frontier.knowledge.chart.quiver > 0));
      const chosen = draw(probabilities, this.random);
      const { playing, won } = episode;
      const value = this.valueOf(layers, probabilities);
      const choice = choiceAt(frontier, chosen);
      const surprise = choice.shoots ? 0 : choice.doorway.risk - episode.trueRisk(choice.doorway.place);
      const luck = surprise * playing * Math.min(1, value / survivalChance(frontier, probabilities));
      turns.push({ inputs, layers, probabilities, chosen, playing, estimate: won + playing * value, luck });
      return choice;
    });
    let target = result;
    for (const turn of turns.reverse()) {
      target -= turn.luck;
      this.backpropagate(turn, target - turn.estimate, entropyWeight * turn.playing);
      target = LAMBDA * target + (1 - LAMBDA) * turn.estimate;
    }
    return result;
  }

  /** Learns from the games since the last update. */
  update(learningRate: number): void {
    this.adam.step(this.gradient.rows, learningRate);
    this.network = new Network(this.parameters);
  }

  /** The chance of winning: the doorways' values, weighted by the policy. */
  private valueOf(layers: number[][], probabilities: number[]): number {
    const values = layers.map((layer) => dot(layer, this.parameters.value));
    return logistic(probabilities.reduce((sum, probability, index) => sum + probability * values[index >> 1], 0));
  }

  private backpropagate(
    { inputs, layers, probabilities, chosen }: Turn,
    advantage: number,
    entropyWeight: number,
  ): void {
    const { gradient, parameters } = this;
    const surprises = probabilities.map((probability) => (probability > 0 ? -log(probability) : 0));
    const entropy = dot(probabilities, surprises);
    /** The objective's derivative by one score. */
    const slope = (index: number): number =>
      advantage * (Number(index === chosen) - probabilities[index]) +
      entropyWeight * probabilities[index] * (surprises[index] - entropy);

    for (const [doorway, layer] of layers.entries()) {
      const probability = probabilities[2 * doorway] + probabilities[2 * doorway + 1];
      if (probability < LEAST_PROBABILITY && doorway !== chosen >> 1) continue;
      const [step, shot, value] = [slope(2 * doorway), slope(2 * doorway + 1), VALUE_WEIGHT * advantage * probability];
      const features = inputs[doorway];
      for (let unit = 0; unit < HIDDEN_UNITS; unit++) {
        if (layer[unit] === 0) continue;
        gradient.step[unit] += step * layer[unit];
        gradient.shot[unit] += shot * layer[unit];
        gradient.value[unit] += value * layer[unit];
        const error = step * parameters.step[unit] + shot * parameters.shot[unit] + value * parameters.value[unit];
        for (let input = 0; input < features.length; input++) gradient.rows[input][unit] += error * features[input];
      }
    }
  }
}

/** The chance of living through the next choice, never quite 0. */
const survivalChance = ({ doorways }: Frontier, probabilities: readonly number[]): number =>
  doorways.reduce((chance, { risk }, index) => chance - risk * probabilities[2 * index], 1.01);

function softmax(scores: readonly number[]): number[] {
  const highest = Math.max(...scores);
  const odds = scores.map((score) => exp(score - highest));
  const total = odds.reduce((sum, each) => sum + each);
  return odds.map((each) => each / total);
}

function draw(probabilities: readonly number[], random: Random): number {
  let left = random.fraction();
  for (const [index, probability] of probabilities.entries()) {
    left -= probability;
    if (left < 0) return index;
  }
  return 0;
}
