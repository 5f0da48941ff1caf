import { UNKNOWN } from "../occupancy-grid.js";
import type { Probe } from "./probe.js";
import { AHEAD, CORNERS, countKnown, SIDES, terrainIn } from "./window.js";

/** The numbers that steer the champion, in one kind of maze. */
export interface Policy {
  /** The odds at which a wrap is assumed without proof. */
  readonly wrapOdds: number;
  /** The first bookmark is left after this many expected aliases, or this many new passages. */
  readonly aliasesPerBookmark: number;
  readonly passagesPerBookmark: number;
  /** A factor on the chance of an alias, which is overstated wherever the maze has a closed border. */
  readonly aliasTrust: number;

  // Factors on a probe's risk. A door matters less where the ground behind it is known.
  readonly risk: number;
  readonly riskIfKnownAhead: number;
  readonly riskIfNewLine: number;

  // Terms of a probe's cost, in steps.
  /** Times the chance of finding no new cell. */
  readonly miss: number;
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

/** The chance that a probe finds no new cell, because it meets a wall or an alias. */
export const chanceOfMiss = (policy: Policy, probe: Probe, chanceOfWall: number): number =>
  1 - Math.max(LEAST_CHANCE, (1 - chanceOfWall) * (1 - policy.aliasTrust * probe.chanceOfAlias));

/** How many steps farther it is worth walking to avoid this probe. It grows a little faster than the odds on a miss. */
export function riskOf(policy: Policy, { window, newLine }: Probe, miss: number): number {
  const odds = miss / (1 - miss);
  let risk = policy.risk * odds * Math.sqrt(odds);
  if (terrainIn(window, AHEAD) !== UNKNOWN) risk *= policy.riskIfKnownAhead;
  return newLine ? risk * policy.riskIfNewLine : risk;
}

/** The rest of a probe's cost, which chooses between the cells that are worth walking to. It may be negative. */
export const costOf = (policy: Policy, probe: Probe, miss: number, straight: boolean): number =>
  policy.miss * miss +
  policy.alias * probe.chanceOfAlias +
  policy.knownSide * countKnown(probe.window, SIDES) +
  policy.knownCorner * countKnown(probe.window, CORNERS) +
  (straight ? policy.straight : 0) +
  (probe.newLine ? policy.newLine : 0) +
  policy.outward * probe.outward;
