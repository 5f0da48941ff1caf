import type { Cell } from "../../../../core/grid/grid.js";
import type { Situation } from "./situation.js";
import { MOVES_PER_TARGET } from "./workload.js";

/** The largest pocket that the robot will try to finish on a low battery. */
const LARGEST_FINISHED = 60;
/** The square root of a usual house's mean dirt. */
const USUAL_DIRTINESS = 1.3;

/**
 * The decisions about trips, each a linear threshold rule. Charging takes time in proportion to the battery used, so
 * battery left over is no loss, except after the last trip. What a trip wastes is the way out and back.
 */
export class Trips {
  constructor(private readonly situation: Situation) {}

  /** Whether to stay on the dock. Too little battery costs a trip and too much a few stays, so it errs upwards. */
  shouldCharge(): boolean {
    const { robot, workload, belief, policy } = this.situation;
    const { battery, maxBattery, chargeRate } = robot;
    const { farthest, openSides } = workload;
    if (!robot.gainsByCharging) return false;
    if (battery <= 2 * farthest) return true;
    if (maxBattery - battery < policy.topUp * chargeRate) return false;
    const unseen =
      policy.chargeOpen + policy.chargeOpenSide * openSides + policy.chargeOpenDone * (belief.visited + belief.total);
    const wanted =
      policy.chargeBase +
      policy.chargeWork * workload.battery +
      policy.chargeFarthest * farthest +
      policy.chargeDeviation * workload.deviation +
      (openSides > 0 ? unseen : 0);
    return battery < wanted;
  }

  /**
   * Whether to go to a target by way of the dock. Arriving with little range leaves the rest of a full trip's work to
   * be travelled to again.
   */
  shouldChargeFirst(cell: Cell, moves: number): boolean {
    const { robot, belief, work, policy, anotherTrip } = this.situation;
    const { home, here } = robot.plan;
    const depth = home[cell];
    if (robot.budget <= 2 * depth + robot.range) return false;
    const spare = robot.range - moves - depth;
    const detour = home[here] + depth - moves;
    const saving = (1 - spare / (robot.maxBattery - 2 * depth)) * 2 * depth;
    const dirtiness = Math.sqrt(belief.mean) - USUAL_DIRTINESS;
    const worth = policy.homeSaving + policy.homeSavingDirt * dirtiness + policy.homeSavingCluttered * work.clutter;
    const nextDoor = moves === 1 ? policy.homeNextDoor : 0;
    const margin = policy.home + worth * saving - detour + policy.homeAnotherTrip * anotherTrip + nextDoor;
    // On a shortest way home, the target costs nothing.
    if (margin <= 0 || depth + moves === home[here]) return false;
    return !this.canFinish(cell, spare + policy.finishSlack);
  }

  /** A pocket that can be finished on this trip needs no second visit. */
  private canFinish(cell: Cell, range: number): boolean {
    const { work, belief } = this.situation;
    const size = work.pocketSize(cell, LARGEST_FINISHED);
    if (size > LARGEST_FINISHED) return false;
    let needed = 0;
    for (let index = 0; index < size; index++) needed += MOVES_PER_TARGET + belief.at(work.pocket.cells[index]);
    return needed <= range;
  }
}
