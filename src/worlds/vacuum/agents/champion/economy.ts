import { CHARGING_STEPS } from "../../house.js";
import type { DirtForecast } from "./dirt-forecast.js";
import { T } from "./styles.js";
import type { Workload } from "./workload.js";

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
  isShortOfSteps({ battery, meanDistance, openEnded }: Workload, stepsLeft: number): boolean {
    const { maxBattery } = this;
    const steps =
      (battery * (maxBattery + CHARGING_STEPS)) / Math.max(0.15 * maxBattery, this.workingRange(meanDistance));
    return (openEnded ? T.openK * steps + T.openC : steps) * T.urg > stepsLeft;
  }

  /** The battery to leave the dock with. Too little costs a trip and too much a few stays, so it errs upwards. */
  chargeFor({ battery, doubt, farthest, openEnded }: Workload): number {
    const { visited, total } = this.forecast;
    const margin = T.chS * doubt + (openEnded ? T.chO + T.chOV * (visited + total) : 0);
    return Math.min(this.maxBattery, Math.max(2 * farthest + 1, battery + margin));
  }

  /** Whether one trip will not do, so that the far work should come first and leave the short trip for last. */
  needsSeveralTrips({ battery }: Workload, range: number): boolean {
    return battery > range * T.far;
  }

  /**
   * Whether to clean a cell on the way out to `depth`, with `spare` range to work with there. Dirt taken now takes
   * the place of dearer work, but saves a move to come back.
   */
  isWorthStopping(dirt: number, distance: number, depth: number, spare: number): boolean {
    if (spare - dirt <= Math.max(0, T.keep) * this.workingRange(depth)) return false;
    return dirt * (this.price(depth) - this.price(distance)) < T.revisit * this.price(distance);
  }

  /**
   * Whether to go to work at `depth` by way of the dock, which adds `detour` moves. Arriving with only `spare` range
   * leaves the rest of a full trip's work to be travelled to again.
   */
  isWorthChargingFirst(detour: number, depth: number, spare: number): boolean {
    return detour < (1 - spare / this.workingRange(depth)) * 2 * depth * T.kappa;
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
