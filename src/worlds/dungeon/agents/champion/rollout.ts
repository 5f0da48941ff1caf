import type { Edge } from "../../../../core/grid/grid.js";
import type { Sample } from "./chain-state.js";
import { FeatureExtractor } from "./features.js";
import { doorOfChoice, isShot, Network } from "./network.js";
import type { Simulation } from "./simulation.js";
import { SUBGRID_PLACES } from "./subgrid.js";

/** What can be done where no step is safe: shoot through a door at a distance of 1, or step through it. */
export interface Choice {
  readonly door: Edge;
  readonly shoots: boolean;
}

/** At each choice, this share of a rollout's result is left to what follows, and the rest to the value function. */
const LAMBDA = 0.7;
/** Once less than this share is left, the value function takes it all. */
const CUTOFF = 0.3;

/** Plays simulated games by the network's likeliest choices. */
export class Rollouts {
  /** The work done so far. */
  doorsEvaluated = 0;
  private readonly features = new FeatureExtractor();
  private readonly network: Network;

  constructor(parameters: Float64Array) {
    this.network = new Network(parameters, SUBGRID_PLACES);
  }

  /** What the network makes of the present. Any sample will do, since it sees only what they all agree on. */
  assess(simulation: Simulation, sample: Sample): { priors: Float64Array; best: number; value: number } {
    simulation.begin(sample);
    const { policy, best, value } = this.evaluate(simulation);
    return { priors: policy.slice(0, 2 * simulation.doors.length), best, value };
  }

  /** The chance of winning in this sample after this choice, as a truncated λ-return. */
  run(simulation: Simulation, sample: Sample, first: Choice): number {
    simulation.begin(sample);
    simulation.take(first.door, first.shoots);
    let result = 0;
    let share = 1;
    while (!simulation.isOver) {
      const { value, best } = this.evaluate(simulation);
      const estimate = simulation.won + simulation.playing * value;
      if (share * LAMBDA * simulation.playing < CUTOFF) return result + share * estimate;
      result += share * (1 - LAMBDA) * estimate;
      share *= LAMBDA;
      simulation.take(simulation.doors[doorOfChoice(best)], isShot(best));
    }
    return result + share * simulation.result;
  }

  private evaluate(simulation: Simulation): Network {
    this.doorsEvaluated += simulation.doors.length;
    this.features.update(simulation);
    this.network.evaluate(this.features);
    return this.network;
  }
}
