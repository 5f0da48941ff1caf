import { UNREACHED } from "../../core/grid/grid.js";
import { counted, grouped, listed } from "../../core/text/text.js";
import { staysToCharge, withinReach } from "./ample-steps.js";
import type { VacuumGame } from "./game.js";
import { distancesFromDock } from "./house.js";

export function explainMission(game: VacuumGame): string {
  return `${ending(game)} ${game.dirtLeft === 0 ? "The house is clean." : leftovers(game)}`;
}

function ending({ outcome, steps, docked }: VacuumGame): string {
  const after = `after ${counted(steps, "step")}`;
  const place = docked ? "on its dock" : "away from its dock";
  if (outcome === "failed") return `The agent failed ${after}.`;
  if (outcome === "dead") return `The battery died ${after}, ${place}.`;
  if (outcome === "finished") return `The robot finished ${place} ${after}.`;
  return `The limit of ${counted(steps, "step")} came with the robot ${place}.`;
}

function leftovers({ map, dirt, dirtLeft, steps, outcome, battery, chargeRate }: VacuumGame): string {
  let [walledOff, tooFar, nearest] = [0, 0, Number.POSITIVE_INFINITY];
  distancesFromDock(map).forEach((moves, cell) => {
    if (dirt[cell] === 0) return;
    if (moves === UNREACHED) walledOff += dirt[cell];
    else if (!withinReach(moves, map.maxBattery)) tooFar += dirt[cell];
    else nearest = Math.min(nearest, moves);
  });
  const trip = 2 * nearest + 1;
  const fullCharge = chargeRate.units && staysToCharge(map.maxBattery, chargeRate);
  let why = "within reach but not cleaned";
  if (outcome !== "failed" && outcome !== "dead") {
    if (chargeRate.units === 0 && battery < trip) why = "for lack of battery, which never charges";
    // Steps are to blame where those left would not cover a full charge and a trip to the nearest dirt.
    else if (map.maxSteps - steps <= fullCharge + trip) why = "for lack of steps";
  }
  const reasons: [number, string][] = [
    [walledOff, "walled off"],
    [tooFar, "beyond the battery's reach"],
    [dirtLeft - walledOff - tooFar, why],
  ];
  const parts = reasons.filter(([amount]) => amount > 0).map(([amount, reason]) => `${grouped(amount)} ${reason}`);
  return `Dirt left: ${listed(parts)}.`;
}
