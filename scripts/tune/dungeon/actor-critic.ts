import type { Random } from "../../../src/core/grid/random.js";
import {
  DOOR_FEATURES,
  FeatureExtractor,
  STATE_FEATURES,
} from "../../../src/worlds/dungeon/agents/champion/features.js";
import {
  choiceOf,
  DOOR_ROWS,
  doorOfChoice,
  HIDDEN,
  isShot,
  Network,
  outputRow,
  PARAMETERS,
  SHOT,
  STEP,
  VALUE,
} from "../../../src/worlds/dungeon/agents/champion/network.js";
import type { Simulation } from "../../../src/worlds/dungeon/agents/champion/simulation.js";
import { SUBGRID_PLACES } from "../../../src/worlds/dungeon/agents/champion/subgrid.js";

/** How far a return trusts the rest of the game, against the critic's value of the next state. */
const LAMBDA = 0.5;
const VALUE_WEIGHT = 0.5;
/** A door that the policy takes less often than this adds next to nothing to the gradient, and is skipped. */
const LEAST_PROBABILITY = 0.004;

/** One choice of a game, with all that its gradient needs. */
class Step {
  readonly features = new FeatureExtractor();
  readonly network: Network;
  choice = 0;
  /** The simulation's `playing` and `won` before the choice. */
  playing = 0;
  won = 0;

  constructor(parameters: Float64Array) {
    this.network = new Network(parameters, SUBGRID_PLACES);
  }
}

/** Advantage actor-critic, with λ-returns and an entropy bonus. */
export class ActorCritic {
  /** The sum over the games since it was cleared. */
  readonly gradient = new Float64Array(PARAMETERS);
  private readonly steps: Step[] = [];
  private readonly doorErrors = new Float64Array(HIDDEN);
  private readonly stateErrors = new Float64Array(HIDDEN);

  constructor(private readonly parameters: Float64Array) {}

  /** Plays a game by drawing from the policy, and adds its gradient. Returns its chance of having been won. */
  learn(simulation: Simulation, entropyWeight: number, rng: Random): number {
    const { steps } = this;
    let count = 0;
    for (; !simulation.isOver; count++) {
      steps[count] ??= new Step(this.parameters);
      const step = steps[count];
      step.features.update(simulation);
      step.network.evaluate(step.features);
      step.choice = draw(step.network, 2 * step.features.count, rng);
      step.playing = simulation.playing;
      step.won = simulation.won;
      simulation.take(simulation.doors[doorOfChoice(step.choice)], isShot(step.choice));
    }
    for (let total = simulation.result; count > 0; ) {
      const step = steps[--count];
      const estimate = step.won + step.playing * step.network.value;
      this.backpropagate(step, total - estimate, entropyWeight * step.playing);
      total = LAMBDA * total + (1 - LAMBDA) * estimate;
    }
    return simulation.result;
  }

  private backpropagate({ features, network, choice }: Step, advantage: number, entropyWeight: number): void {
    const { gradient, parameters, doorErrors, stateErrors } = this;
    const { policy, hidden } = network;
    let entropy = 0;
    for (let other = 0; other < 2 * features.count; other++) entropy += entropyTerm(policy[other]);
    const units = HIDDEN | 0;
    const stepRow = outputRow(STEP);
    const shotRow = outputRow(SHOT);
    const valueRow = outputRow(VALUE);

    stateErrors.fill(0);
    for (let door = 0; door < features.count; door++) {
      const probability = policy[choiceOf(door, false)] + policy[choiceOf(door, true)];
      if (probability < LEAST_PROBABILITY && door !== doorOfChoice(choice)) continue;
      const stepping = choiceOf(door, false);
      const shooting = choiceOf(door, true);
      const step =
        advantage * (Number(choice === stepping) - policy[stepping]) +
        entropyWeight * entropySlope(policy[stepping], entropy);
      const shot =
        advantage * (Number(choice === shooting) - policy[shooting]) +
        entropyWeight * entropySlope(policy[shooting], entropy);
      const value = VALUE_WEIGHT * advantage * probability;
      for (let unit = 0; unit < units; unit++) {
        const activation = hidden[door * units + unit];
        gradient[stepRow + unit] += step * activation;
        gradient[shotRow + unit] += shot * activation;
        gradient[valueRow + unit] += value * activation;
        const error =
          step * parameters[stepRow + unit] + shot * parameters[shotRow + unit] + value * parameters[valueRow + unit];
        doorErrors[unit] = error * +(activation > 0);
        stateErrors[unit] += doorErrors[unit];
      }
      this.addOuterProduct(DOOR_ROWS, features.doors, door * DOOR_FEATURES, DOOR_FEATURES, doorErrors);
    }
    this.addOuterProduct(0, features.state, 0, STATE_FEATURES, stateErrors);
  }

  private addOuterProduct(
    firstRow: number,
    inputs: Float64Array,
    first: number,
    count: number,
    errors: Float64Array,
  ): void {
    const { gradient } = this;
    const units = HIDDEN | 0;
    for (let input = 0; input < count; input++) {
      const factor = inputs[first + input];
      if (factor === 0) continue;
      const row = firstRow + input * HIDDEN;
      for (let unit = 0; unit < units; unit++) gradient[row + unit] += factor * errors[unit];
    }
  }
}

const entropyTerm = (probability: number): number => (probability > 0 ? -probability * Math.log(probability) : 0);
/** The entropy's derivative by the logit of one choice. */
const entropySlope = (probability: number, entropy: number): number => entropyTerm(probability) - probability * entropy;

function draw({ policy, best }: Network, choices: number, rng: Random): number {
  let left = rng.fraction();
  for (let choice = 0; choice < choices; choice++) {
    left -= policy[choice];
    if (left < 0) return choice;
  }
  return best;
}
