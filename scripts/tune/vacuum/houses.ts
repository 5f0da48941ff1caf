import { Random } from "../../../src/core/grid/random.js";
import { play } from "../../../src/core/play/referee.js";
import { generateHardHouse } from "../../../src/worlds/vacuum/hard-houses.js";
import { distancesFromDock, type House } from "../../../src/worlds/vacuum/house.js";
import { vacuum } from "../../../src/worlds/vacuum/index.js";

/** Whether a house has steps to spare, or about as many as `baseline` needs, or fewer. */
export type Steps = "ample" | "short";

export interface Exercise {
  readonly house: House;
  /** The dirt that no agent can clean. */
  readonly unreachable: number;
  /** The steps that `baseline` needs for each unit of the other dirt. */
  readonly stepsPerDirt: number;
  /** The steps that a game should take. */
  readonly length: number;
}

const PLENTY = 1_000_000;
/** The hard family `short` stands for all with even dirt, since the steps are set here. */
const FAMILIES = ["short", "short", "short", "patches", "patches", "rows", "specks", "halo", "distant"];
const ISLAND_SHARE = 0.03;

function anyHouse(seed: number, random: Random): House {
  if (random.chance(0.55))
    return generateHardHouse({
      seed,
      family: random.pick(FAMILIES),
      size: random.chance(0.25) ? random.between(6, 9) : undefined,
    });
  const house = vacuum.generate({ seed, size: random.between(7, random.pick([12, 16, 20, 28])) });
  return { ...house, maxBattery: Math.round(house.maxBattery * random.pick([0.7, 0.85, 1, 1, 1.5, 2.5])) };
}

/** A house from the project's generators, mostly small, with a step limit set by what `baseline` needs there. */
export function exerciseOf(seed: number, steps: Steps): Exercise {
  const random = Random.from(seed, "exercise");
  const island = steps === "short" && random.chance(ISLAND_SHARE);
  const house = island ? generateHardHouse({ seed, family: "island" }) : anyHouse(seed, random);
  const distances = distancesFromDock(house);
  let [reachable, unreachable] = [0, 0];
  for (const [cell, dirt] of house.dirt.entries()) {
    if (distances[cell] > 0 && 2 * distances[cell] < house.maxBattery) reachable += dirt;
    else unreachable += dirt;
  }
  const needed = island ? house.maxSteps : play(vacuum, { ...house, maxSteps: PLENTY }, vacuum.agents.baseline).steps;
  const share = steps === "ample" ? 1.1 * 8 ** (random.fraction() ** 1.5) : 0.3 + 0.75 * random.fraction();
  const maxSteps = island ? needed : Math.ceil(share * needed);
  return {
    house: { ...house, maxSteps },
    unreachable,
    length: Math.min(needed, maxSteps),
    stepsPerDirt: needed / Math.max(1, reachable),
  };
}
