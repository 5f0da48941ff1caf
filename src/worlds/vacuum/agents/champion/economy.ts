import { CHARGING_STEPS } from "../../house.js";
import type { DirtForecast } from "./dirt-forecast.js";
import { MOVES_PER_CHORE, type Workload } from "./workload.js";

/** While the house goes on out of sight, it is taken to need this many times the steps in sight, and these more. */
const OPEN_ENDED_FACTOR = 3;
const OPEN_ENDED_STEPS = 190;
/** And for charging: this share of the work done so far again, and this much more battery. */
const OPEN_ENDED_SHARE = 0.8;
const OPEN_ENDED_BATTERY = 55;
/** Dirt will have to stay where the steps cover under this share of the work in sight, and these for the unseen. */
const HOPELESS_SHARE = 0.7;
const HOPELESS_UNSEEN_STEPS = 400;
/** The battery charged in case of more dirt than expected, in standard deviations. */
const CAUTION = 1.5;
/** Work at the edge of reach is dear, but short cuts usually turn up: no less of a battery is counted on for work. */
const LEAST_WORKING_SHARE = 0.15;

/**
 * The arithmetic of trips. Charging takes time in proportion to the battery used, so battery left over is no loss,
 * except after the last trip. What a trip wastes is the way out and back.
 */
export class Economy {
  constructor(
    private readonly maxBattery: number,
    private readonly forecast: DirtForecast,
  ) {}

  /** Whether the steps look too few for the work. */
  isShortOfSteps(workload: Workload, stepsLeft: number): boolean {
    const steps = this.stepsFor(workload);
    return (workload.openEnded ? OPEN_ENDED_FACTOR * steps + OPEN_ENDED_STEPS : steps) > stepsLeft;
  }

  /** Whether they are so few that some dirt will stay, however tidily the robot works. */
  mustLeaveDirt(workload: Workload, stepsLeft: number): boolean {
    return HOPELESS_SHARE * this.stepsFor(workload) + (workload.openEnded ? HOPELESS_UNSEEN_STEPS : 0) > stepsLeft;
  }

  /** The battery to leave the dock with. Too little costs a trip and too much a few stays, so it errs upwards. */
  chargeFor({ battery, doubt, farthest, openEnded }: Workload): number {
    const { visited, total } = this.forecast;
    const margin = CAUTION * doubt + (openEnded ? OPEN_ENDED_BATTERY + OPEN_ENDED_SHARE * (visited + total) : 0);
    return Math.min(this.maxBattery, Math.max(2 * farthest + 1, battery + margin));
  }

  /**
   * Whether to begin this trip `depth` moves out. Where one trip clearly will not do, starting with the farthest work
   * makes the last, part-filled trip a short one.
   */
  isWorthStartingAt(depth: number, { battery, farthest }: Workload, range: number): boolean {
    return battery > 1.3 * range && depth >= 0.9 * farthest && 2 * depth < range;
  }

  /**
   * Whether to clean a cell on the way out to `depth`, with `spare` range to work with there. Dirt taken now takes
   * the place of dearer work, but saves a move to come back.
   */
  isWorthStopping(dirt: number, distance: number, depth: number, spare: number): boolean {
    return dirt < spare && dirt * (this.price(depth) - this.price(distance)) < this.price(distance);
  }

  /**
   * Whether to go to work at `depth` by way of the dock, which adds `detour` moves. Arriving with only `spare` range
   * leaves the rest of a full trip's work to be travelled to again.
   */
  isWorthChargingFirst(detour: number, depth: number, spare: number): boolean {
    return detour < (1 - spare / this.workingRange(depth)) * 2 * depth;
  }

  /** Whether this range should see a pocket through. A near miss counts, since the forecast may be high. */
  canFinish(pocket: Int32Array, range: number): boolean {
    return pocket.reduce((work, cell) => work + MOVES_PER_CHORE + this.forecast.at(cell), 0) <= range + 2.5;
  }

  /** The steps that the work in sight would take, with its trips and charging. */
  private stepsFor({ battery, meanDistance }: Workload): number {
    const { maxBattery } = this;
    const working = Math.max(LEAST_WORKING_SHARE * maxBattery, this.workingRange(meanDistance));
    return (battery * (maxBattery + CHARGING_STEPS)) / working;
  }

  /** What a full battery has left for work at this distance from the dock. */
  private workingRange(distance: number): number {
    return this.maxBattery - 2 * distance;
  }

  /** The battery that a unit of work costs at this distance, with its share of the way there and back. */
  private price(distance: number): number {
    return this.maxBattery / this.workingRange(distance);
  }
}
