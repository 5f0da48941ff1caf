import { UNKNOWN } from "../occupancy-grid.js";
import type { Probe } from "./probe.js";
import { AHEAD, CORNERS, countKnown, SIDES, terrainIn } from "./window.js";

/** The numbers that steer the champion, in one kind of maze. */
export interface Policy {
  /** The odds at which a wrap is assumed without proof. */
  readonly wrapOdds: number;
  /** The first bookmark is left after this many expected aliases. */
  readonly aliasesPerBookmark: number;

  // Factors on a probe's risk. A door matters less where the ground behind it is known.
  readonly risk: number;
  readonly riskIfKnownAhead: number;
  readonly riskIfNewLine: number;

  // Terms of a probe's cost, in steps.
  /** Times the chance of a wall. */
  readonly wall: number;
  /** Times the chance of an alias. */
  readonly alias: number;
  /** For each known cell beside it, or at a corner. Taking cells that are hemmed in leaves fewer to come back for. */
  readonly knownSide: number;
  readonly knownCorner: number;
  /** Where it needs no turn. */
  readonly straight: number;
  /** See `Probe`. These shape the ground covered, and so decide how soon the wrap shows. */
  readonly newLine: number;
  readonly outward: number;
}

/** However hopeless a cell looks, it is only put off. */
const LEAST_CHANCE = 0.001;

/** How many steps farther it is worth walking to avoid this probe. It grows a little faster than the odds on a wall. */
export function riskOf(policy: Policy, { window, newLine }: Probe, chanceOfWall: number): number {
  const odds = chanceOfWall / Math.max(LEAST_CHANCE, 1 - chanceOfWall);
  let risk = policy.risk * odds * Math.sqrt(odds);
  if (terrainIn(window, AHEAD) !== UNKNOWN) risk *= policy.riskIfKnownAhead;
  return newLine ? risk * policy.riskIfNewLine : risk;
}

/** The rest of a probe's cost, which chooses between the cells that are worth walking to. It may be negative. */
export const costOf = (policy: Policy, probe: Probe, chanceOfWall: number, straight: boolean): number =>
  policy.wall * chanceOfWall +
  policy.alias * probe.chanceOfAlias +
  policy.knownSide * countKnown(probe.window, SIDES) +
  policy.knownCorner * countKnown(probe.window, CORNERS) +
  (straight ? policy.straight : 0) +
  (probe.newLine ? policy.newLine : 0) +
  policy.outward * probe.outward;
