import type { VacuumAction, VacuumBriefing, VacuumObservation } from "../../house.js";
import { Robot } from "../robot.js";
import { DirtBelief } from "./dirt-belief.js";
import type { PolicyWeights, Weights } from "./weights.js";
import { WorkMap } from "./work-map.js";
import { Workload } from "./workload.js";

/** Work at the edge of reach is dear, but short cuts usually turn up: no less of a battery is counted on for work. */
const LEAST_WORKING_SHARE = 0.15;
/** The shortage is rounded to so many levels, so that the policy's weights are seldom mixed anew. */
const SHORTAGE_LEVELS = 8;
/** An estimate reads the whole plan, so between dockings there is one for each so many cells' worth of choices. */
const CELLS_PER_CHOICE = 16;
const LEAST_CHOICES = 5;

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** All that the champion knows and believes, and the weights that suit it. */
export class Situation {
  readonly robot: Robot;
  readonly belief: DirtBelief;
  readonly work: WorkMap;
  readonly workload: Workload;
  /** From 0, where the steps should suffice for the work, to 1, where they should not. */
  shortage = 0;
  /** The weights for ample steps and those for too few, mixed by the shortage. */
  readonly policy: PolicyWeights;
  private choicesToEstimate = 0;
  private stepsAtEstimate = 0;

  constructor(
    briefing: VacuumBriefing,
    private readonly weights: Weights,
  ) {
    this.robot = new Robot(briefing);
    this.belief = new DirtBelief(this.robot.plan, weights.belief);
    this.work = new WorkMap(this.robot.plan, briefing.maxBattery);
    this.workload = new Workload(this.robot.plan, this.work, this.belief);
    this.policy = { ...weights.ample };
  }

  /** From 0 to 1: how surely another trip will follow this one. */
  get anotherTrip(): number {
    const { workload, robot } = this;
    const left =
      workload.battery - (this.stepsAtEstimate - robot.stepsLeft) + this.policy.workPerOpenSide * workload.openSides;
    const needed = clamp(left / (robot.range + 1) - 0.5, 0, 1);
    return needed * clamp((robot.budget - robot.range) / (2 * workload.meanDistance + 4), 0, 1);
  }

  /** True on the first visit to a cell. */
  observe(observation: VacuumObservation, action?: VacuumAction): boolean {
    if (!this.robot.observe(observation, action)) return false;
    this.work.learn(this.robot.plan.here);
    this.belief.learn(this.robot.plan.here);
    return true;
  }

  /** Call it before each choice of a target. */
  refresh(): void {
    if (--this.choicesToEstimate < 0) this.estimate();
  }

  estimate(): void {
    const { workload, robot } = this;
    workload.update();
    this.stepsAtEstimate = robot.stepsLeft;
    this.choicesToEstimate = LEAST_CHOICES + robot.plan.boxArea / CELLS_PER_CHOICE;
    const shortage = Math.round(SHORTAGE_LEVELS / (1 + Math.exp(-this.shortageLogit()))) / SHORTAGE_LEVELS;
    if (shortage === this.shortage) return;
    this.shortage = shortage;
    const { ample, short } = this.weights;
    let name: keyof PolicyWeights;
    for (name in ample) this.policy[name] = ample[name] + shortage * (short[name] - ample[name]);
  }

  /** The battery that a unit of work costs at this distance from the dock, with its share of the way there and back. */
  price(distance: number): number {
    return 1 / Math.max(LEAST_WORKING_SHARE, 1 - (2 * distance) / (this.robot.maxBattery + 1));
  }

  private shortageLogit(): number {
    const { battery, meanDistance, openSides } = this.workload;
    const { budget, maxBattery } = this.robot;
    const weights = this.weights.shortage;
    const load = Math.log((1 + battery) / (1 + budget));
    const price = battery > maxBattery ? Math.log(this.price(meanDistance)) : 0;

    if (openSides === 0) return weights.closed + weights.closedLoad * load + weights.closedPrice * price;
    // Next to 0 until the belief is all but sure. Clean floor of unknown extent is then a poor bet.
    const uneven = this.belief.uneven ** 8;
    return (
      weights.open +
      weights.openLoad * load +
      weights.openPrice * price +
      weights.openUneven * uneven +
      weights.openSide * openSides +
      weights.openBudget * Math.log((1 + budget) / 300) +
      weights.openTrips * Math.log((1 + budget) / (1 + maxBattery))
    );
  }
}
