import { FEATURES, type Feature, featuresOf } from "./features.js";
import type { Doorway, Frontier } from "./frontier.js";

/** What to do where no step is safe: go to a doorway, and shoot into it or step into it. */
export interface Choice {
  readonly doorway: Doorway;
  readonly shoots: boolean;
}

export type Policy = (frontier: Frontier) => Choice;

/** Each list has a weight for each hidden unit: from one input, or to one of the two outputs. */
export interface Weights {
  readonly inputs: Readonly<Record<Feature, number[]>>;
  readonly step: number[];
  readonly shot: number[];
}

/** A perceptron with one hidden layer of rectified linear units. It scores each doorway with the same weights. */
export class Network {
  /** For each hidden unit, its weights in the order of `FEATURES`. */
  private readonly units: number[][];

  constructor(private readonly weights: Weights) {
    this.units = weights.step.map((_, unit) => FEATURES.map((feature) => weights.inputs[feature][unit]));
  }

  hiddenLayer(inputs: readonly number[]): number[] {
    const layer: number[] = [];
    for (const unit of this.units) layer.push(Math.max(0, dot(inputs, unit)));
    return layer;
  }

  /** The scores of stepping into the first doorway, of shooting into it, of stepping into the second, and so on. */
  scores(layers: readonly number[][], canShoot: boolean): number[] {
    const { step, shot } = this.weights;
    const scores: number[] = [];
    for (const layer of layers) scores.push(dot(layer, step), canShoot ? dot(layer, shot) : Number.NEGATIVE_INFINITY);
    return scores;
  }

  /** The choice with the highest score, given each doorway's inputs. */
  choose(frontier: Frontier, inputs: readonly number[][]): Choice {
    const layers = inputs.map((ofDoorway) => this.hiddenLayer(ofDoorway));
    const scores = this.scores(layers, frontier.knowledge.chart.quiver > 0);
    return choiceAt(frontier, scores.indexOf(Math.max(...scores)));
  }

  readonly policy: Policy = (frontier) => this.choose(frontier, featuresOf(frontier));
}

/** The choice that has this index among the scores. */
export const choiceAt = ({ doorways }: Frontier, index: number): Choice => ({
  doorway: doorways[index >> 1],
  shoots: index % 2 === 1,
});

export function dot(one: readonly number[], other: readonly number[]): number {
  let total = 0;
  for (let index = 0; index < one.length; index++) total += one[index] * other[index];
  return total;
}
