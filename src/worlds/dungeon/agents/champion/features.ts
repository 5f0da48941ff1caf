import { type Cell, edgeOf, NOWHERE } from "../../../../core/grid/grid.js";
import { BeliefPropagation } from "./belief-propagation.js";
import { CAVE_SHARE } from "./evidence.js";
import { Regions } from "./regions.js";
import type { Simulation } from "./simulation.js";
import { SUBGRID_PLACES } from "./subgrid.js";

export const STATE_FEATURES = 20;
export const DOOR_FEATURES = 20;

/** The network's inputs, each of about 0 to 1. They hold only what the simulated player has sensed. */
export interface Features {
  readonly state: Float64Array;
  /** The features of each door, end to end. */
  readonly doors: Float64Array;
  readonly count: number;
  readonly canShoot: boolean;
}

/** Squeezes a count into 0 to 1, with `half` at a half. */
const saturating = (count: number, half: number): number => count / (count + half);

export class FeatureExtractor implements Features {
  readonly state = new Float64Array(STATE_FEATURES);
  readonly doors = new Float64Array(SUBGRID_PLACES * DOOR_FEATURES);
  count = 0;
  canShoot = false;
  private readonly beliefs = new BeliefPropagation();
  private readonly regions = new Regions(SUBGRID_PLACES);
  private readonly caveChances = new Float64Array(SUBGRID_PLACES);
  /** The chance that an Otyugh far from the start is the end's. */
  private endChance = 0;
  private arrowShare = 0;

  update(simulation: Simulation): void {
    const { doors, evidence, unvisited, unvisitedEndOdds, unseenOtyughs, quiver } = simulation;
    const beyond = evidence.unvisitedCavesBeyond / CAVE_SHARE;
    const farShare = (unvisitedEndOdds + beyond) / Math.max(1, unvisited + beyond);
    this.count = doors.length;
    this.canShoot = quiver > 0;
    this.endChance = 1 / (1 + Math.max(0, unseenOtyughs - 1) * farShare);
    this.arrowShare = Math.min(1, Math.max(0, simulation.arrowsLeft) / Math.max(1, unvisited));
    this.regions.update(simulation);
    for (let index = 0; index < doors.length; index++) this.describeShape(simulation, index);
    this.beliefs.update(simulation, this.caveChances);

    let least = 1;
    let total = 0;
    let bestEnd = 0;
    let wounded = 0;
    for (let index = 0; index < doors.length; index++) {
      const doorway = simulation.behind(doors[index]);
      const chance = this.beliefs.of(index);
      least = Math.min(least, chance);
      total += chance;
      if (!simulation.visited[doorway]) bestEnd = Math.max(bestEnd, chance * evidence.endOdds[doorway]);
      wounded += simulation.hit[doorway];
      this.describeProspects(simulation, index, doorway);
    }

    const { state, arrowShare, endChance } = this;
    state[0] = 1;
    for (let arrows = 0; arrows < 5; arrows++) state[1 + arrows] = Number(quiver === arrows);
    state[6] = Math.min(2, quiver / 5);
    state[7] = 3 * saturating(arrowShare, 0.3);
    state[8] = 3 * saturating(unseenOtyughs / Math.max(1, unvisited + beyond), 0.4);
    state[9] = 2 * endChance;
    state[10] = saturating(unseenOtyughs, 6);
    state[11] = saturating(unvisited + beyond, 30);
    state[12] = farShare;
    state[13] = saturating(doors.length, 4);
    state[14] = Number(simulation.withWounded);
    state[15] = least;
    state[16] = Math.min(1.5, total / Math.max(1, unseenOtyughs));
    state[17] = 2 * bestEnd * endChance;
    state[18] = Math.min(1, wounded);
    state[19] = Math.min(2, 5 * (evidence.passageShare - 0.5));
  }

  /** What the places beside a doorway show of its exits. */
  private describeShape(simulation: Simulation, index: number): void {
    const { evidence, visited, links } = simulation;
    const doorway = simulation.behind(simulation.doors[index]);
    let seen = 0;
    let unseen = 0;
    let far = 0;
    let doorways = 0;
    for (let heading = 0; heading < 4; heading++) {
      const beside = evidence.grid.neighbour(doorway, heading);
      if (beside === NOWHERE) continue;
      if (visited[beside]) seen += Number(links[edgeOf(doorway, heading)] !== NOWHERE);
      else {
        unseen++;
        far += evidence.endOdds[beside];
        doorways += simulation.listed[beside];
      }
    }
    this.caveChances[index] = 1 - tunnelChance(seen, unseen, evidence.passageShare);
    const { doors } = this;
    const at = index * DOOR_FEATURES;
    doors[at] = Number(unseen === 0);
    doors[at + 1] = unseen / 2;
    doors[at + 2] = seen - 1;
    doors[at + 3] = far / 2;
    doors[at + 4] = doorways / 2;
    doors[at + 5] = this.caveChances[index];
  }

  /** What may wait in a doorway, and beyond it. */
  private describeProspects(simulation: Simulation, index: number, doorway: Cell): void {
    const { evidence, visited, hit } = simulation;
    const { doors, regions, beliefs } = this;
    const at = index * DOOR_FEATURES;
    const chance = beliefs.of(index);
    const region = regions.labels[doorway];
    const endOdds = visited[doorway] ? 0 : evidence.endOdds[doorway];
    doors[at + 6] = 2 * chance;
    doors[at + 7] = Number(chance > 0.97);
    doors[at + 8] = Number(chance === 0);
    doors[at + 9] = beliefs.faintReadings[index] > 0 ? 1 : 0;
    doors[at + 10] = saturating(beliefs.pungentReadings[index] - 1, 1);
    doors[at + 11] = hit[doorway];
    doors[at + 12] = visited[doorway];
    doors[at + 13] = endOdds;
    doors[at + 14] = 3 * chance * endOdds * this.endChance;
    doors[at + 15] = evidence.stepsToFar[doorway] / 3;
    doors[at + 16] = region && regions.endOdds[region] / Math.max(1, simulation.unvisitedEndOdds);
    doors[at + 17] = region && saturating(regions.sizes[region] - 1, 5);
    doors[at + 18] = region && 2 * saturating(regions.sizes[region] * this.arrowShare, 2);
    doors[at + 19] = region && 1 / regions.doorways[region];
  }
}

/** The chance of exactly two exits, given those seen, if each unseen side is open by an independent chance. */
function tunnelChance(seen: number, unseen: number, open: number): number {
  if (seen > 2 || seen + unseen < 2) return 0;
  let chance = seen === 2 ? 1 : unseen * open;
  for (let shut = 2 - seen; shut < unseen; shut++) chance *= 1 - open;
  return chance;
}
