import { distancesFromDock, type House } from "./house.js";
import { type ChargeRate, chargeRateOf } from "./rules.js";

/** Whether one charge takes the robot this many moves out, through a stay, and home again. */
export const withinReach = (moves: number, maxBattery: number): boolean => moves >= 0 && 2 * moves + 1 <= maxBattery;

/** The stays that fill an empty battery: infinitely many at a rate of nothing. */
export const staysToCharge = (maxBattery: number, { units, steps }: ChargeRate): number =>
  maxBattery && Math.ceil((maxBattery * steps) / units);

/** Twice an estimate: each cell within reach needs two moves and its stays, out of what a trip has left once there. */
export function ampleSteps(
  house: Omit<House, "format" | "title" | "maxSteps">,
  rate = chargeRateOf(undefined, house.maxBattery),
): number {
  const { dirt, maxBattery } = house;
  const trips = distancesFromDock(house).reduce(
    (sum, moves, cell) =>
      moves > 0 && withinReach(moves, maxBattery) ? sum + (2 + dirt[cell]) / (maxBattery - 2 * moves) : sum,
    1,
  );
  return Math.ceil(2 * trips * (maxBattery + staysToCharge(maxBattery, rate)));
}
