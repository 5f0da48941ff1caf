import { DOOR_FEATURES, type Features, STATE_FEATURES } from "./features.js";

export const HIDDEN = 20;
/** What the network says of each door: the logit of a step, the logit of a shot, and a share of the state's value. */
export const [STEP, SHOT, VALUE, OUTPUTS] = [0, 1, 2, 3];

/** Each matrix has a row for each input or output, of one weight for each hidden unit. */
export interface Weights {
  readonly state: readonly (readonly number[])[];
  readonly door: readonly (readonly number[])[];
  readonly output: readonly (readonly number[])[];
}

/** Where each matrix begins among the parameters, which are all its rows end to end. */
export const DOOR_ROWS = STATE_FEATURES * HIDDEN;
export const OUTPUT_ROWS = DOOR_ROWS + DOOR_FEATURES * HIDDEN;
export const PARAMETERS = OUTPUT_ROWS + OUTPUTS * HIDDEN;
export const outputRow = (output: number): number => (OUTPUT_ROWS + output * HIDDEN) | 0;

export const parametersOf = ({ state, door, output }: Weights): Float64Array =>
  Float64Array.from([state, door, output].flat(2));

/** A choice among a state's doors in one integer. */
export const choiceOf = (door: number, shoots: boolean): number => 2 * door + Number(shoots);
export const doorOfChoice = (choice: number): number => choice >> 1;
export const isShot = (choice: number): boolean => (choice & 1) === 1;

/** A policy and a value function: a perceptron with one hidden layer of ReLUs, whose weights all doors share. */
export class Network {
  /** The results of the last `evaluate`: each door's activations, each choice's probability, and the likeliest. */
  readonly hidden: Float64Array;
  readonly policy: Float64Array;
  best = 0;
  /** The estimated chance of winning. */
  value = 0;
  private readonly shared = new Float64Array(HIDDEN);
  private readonly doorValues: Float64Array;

  constructor(
    private readonly parameters: Float64Array,
    mostDoors: number,
  ) {
    this.hidden = new Float64Array(mostDoors * HIDDEN);
    this.policy = new Float64Array(2 * mostDoors);
    this.doorValues = new Float64Array(mostDoors);
  }

  evaluate({ state, doors, count, canShoot }: Features): void {
    const { parameters, shared, hidden, policy, doorValues } = this;
    shared.fill(0);
    addProduct(shared, 0, parameters, 0, state, 0, STATE_FEATURES);
    // Local copies spare the inner loops a load from the module's scope.
    const units = HIDDEN | 0;
    const stepRow = outputRow(STEP);
    const shotRow = outputRow(SHOT);
    const valueRow = outputRow(VALUE);
    let best = 0;
    for (let door = 0; door < count; door++) {
      const first = door * HIDDEN;
      for (let unit = 0; unit < units; unit++) hidden[first + unit] = shared[unit];
      addProduct(hidden, first, parameters, DOOR_ROWS, doors, door * DOOR_FEATURES, DOOR_FEATURES);
      let step = 0;
      let shot = 0;
      let value = 0;
      for (let unit = 0; unit < units; unit++) {
        // A ReLU without a branch, which the processor could not predict.
        const activation = 0.5 * (hidden[first + unit] + Math.abs(hidden[first + unit]));
        hidden[first + unit] = activation;
        step += activation * parameters[stepRow + unit];
        shot += activation * parameters[shotRow + unit];
        value += activation * parameters[valueRow + unit];
      }
      policy[choiceOf(door, false)] = step;
      policy[choiceOf(door, true)] = canShoot ? shot : Number.NEGATIVE_INFINITY;
      doorValues[door] = value;
      const better = choiceOf(door, canShoot && shot > step);
      if (policy[better] > policy[best]) best = better;
    }

    const highest = policy[best];
    let total = 0;
    let logit = 0;
    for (let choice = 0; choice < 2 * count; choice++) {
      policy[choice] = Math.exp(policy[choice] - highest);
      total += policy[choice];
      logit += policy[choice] * doorValues[doorOfChoice(choice)];
    }
    for (let choice = 0; choice < 2 * count; choice++) policy[choice] /= total;
    this.best = best;
    this.value = 1 / (1 + Math.exp(-logit / total));
  }
}

/** Scratch space for `addProduct`: the inputs that are not 0, and where their rows begin. */
const factors = new Float64Array(STATE_FEATURES + DOOR_FEATURES + 3);
const rows = new Int32Array(factors.length);

/** Adds inputs times a matrix to a layer. Most of the champion's time goes here, so it takes four rows at once. */
function addProduct(
  layer: Float64Array,
  firstUnit: number,
  matrix: Float64Array,
  firstRow: number,
  inputs: Float64Array,
  firstInput: number,
  count: number,
): void {
  const units = HIDDEN | 0;
  let used = 0;
  for (let input = 0; input < count; input++) {
    const factor = inputs[firstInput + input];
    factors[used] = factor;
    rows[used] = firstRow + input * units;
    used += factor === 0 ? 0 : 1;
  }
  factors[used] = factors[used + 1] = factors[used + 2] = 0;
  for (let at = 0; at < used; at += 4) {
    const a = factors[at];
    const b = factors[at + 1];
    const c = factors[at + 2];
    const d = factors[at + 3];
    const rowA = rows[at];
    const rowB = rows[at + 1];
    const rowC = rows[at + 2];
    const rowD = rows[at + 3];
    for (let unit = 0; unit < units; unit++) {
      layer[firstUnit + unit] +=
        a * matrix[rowA + unit] + b * matrix[rowB + unit] + c * matrix[rowC + unit] + d * matrix[rowD + unit];
    }
  }
}
