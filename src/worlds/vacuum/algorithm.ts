import type { VacuumAction, VacuumAgent, VacuumObservation } from "./house.js";

export type Direction = "North" | "East" | "South" | "West";
export type Step = Direction | "Stay" | "Finish";

export interface WallsSensor {
  isWall(direction: Direction): boolean;
}

export interface DirtSensor {
  dirtLevel(): number;
}

export interface BatteryMeter {
  getBatteryState(): number;
}

/** A vacuum agent in the courses' own terms. The setters are called once, in this order, with live sensors. */
export interface VacuumAlgorithm {
  setMaxSteps(maxSteps: number): void;
  setWallsSensor(sensor: WallsSensor): void;
  setDirtSensor(sensor: DirtSensor): void;
  setBatteryMeter(meter: BatteryMeter): void;
  nextStep(): Step;
}

const ACTION_OF_STEP = new Map<Step, VacuumAction>([
  ["North", "N"],
  ["East", "E"],
  ["South", "S"],
  ["West", "W"],
  ["Stay", "s"],
  ["Finish", "F"],
]);

/** Makes an agent of a `VacuumAlgorithm`, so that it can go wherever agents go. */
export function fromAlgorithm(makeAlgorithm: (seed: number) => VacuumAlgorithm): VacuumAgent {
  return ({ maxSteps }, seed) => {
    let algorithm: VacuumAlgorithm | undefined;
    let sensed: VacuumObservation;
    return {
      act(observation) {
        sensed = observation;
        // Set up only now, because algorithms read their sensors inside the setters.
        if (!algorithm) {
          algorithm = makeAlgorithm(seed);
          algorithm.setMaxSteps(maxSteps);
          algorithm.setWallsSensor({ isWall: (direction) => sensed.walls.includes(direction[0]) });
          algorithm.setDirtSensor({ dirtLevel: () => sensed.dirt });
          algorithm.setBatteryMeter({ getBatteryState: () => sensed.battery });
        }
        const step = algorithm.nextStep();
        const action = ACTION_OF_STEP.get(step);
        if (action) return action;
        throw new TypeError(`nextStep() returned ${String(step)}, not North, East, South, West, Stay or Finish.`);
      },
    };
  };
}
