import { type Cell, edgeOf, NOWHERE } from "../../../../core/grid/grid.js";
import { FAINT } from "./layout.js";
import type { Simulation } from "./simulation.js";
import { SUBGRID_PLACES } from "./subgrid.js";

/** The places within two moves of a doorway, counted by every route. */
const MOST_WITNESSES = 16;
/** The odds that stand for certainty. */
const CERTAIN = 1000;
const ROUNDS = 2;
/** The odds of an Otyugh behind a door, before any witness, for each Otyugh to a place. Fitted, as policy's are. */
const WARINESS = 5.6;
/** Times the square of those odds, the chance that two Otyughs farther off make a place pungent. */
const PAIRS = 5;

/**
 * A quick estimate of the chance of an Otyugh behind each door, by sampler propagation.
 * A witness is a place that smells of the doorway: pungent and beside it, or faint and two moves off.
 */
export class BeliefPropagation {
  private readonly odds = new Float64Array(SUBGRID_PLACES);
  /** A link joins a door to a witness, and carries the factor by which that witness raises the door's odds. */
  private readonly linkDoor = new Int16Array(MOST_WITNESSES * SUBGRID_PLACES);
  private readonly linkWitness = new Int16Array(MOST_WITNESSES * SUBGRID_PLACES);
  private readonly linkFactor = new Float64Array(MOST_WITNESSES * SUBGRID_PLACES);
  /** The door's odds without that factor. */
  private readonly linkOdds = new Float64Array(MOST_WITNESSES * SUBGRID_PLACES);
  private links = 0;
  /** For each witness, its suspects' odds: their sum if it is faint, or else the product of one more than each. */
  private readonly pooled = new Float64Array(SUBGRID_PLACES);

  constructor(private readonly simulation: Simulation) {}

  /** The chance for the door at this index, as of the last `update`. */
  of(index: number): number {
    return this.odds[index] / (1 + this.odds[index]);
  }

  update(): void {
    const { simulation, odds } = this;
    const { doors, unseenOtyughs, unvisited, evidence } = simulation;
    const prior = (WARINESS * unseenOtyughs) / (unvisited + evidence.unvisitedCavesBeyond + 1) + 1e-3;
    this.links = 0;
    for (let index = 0; index < doors.length; index++) {
      const cell = simulation.behind(doors[index]);
      if (simulation.withWounded && simulation.isSafe(doors[index])) odds[index] = 0;
      else {
        odds[index] = simulation.holdsWounded(cell) ? CERTAIN : prior;
        this.findWitnesses(index, cell);
      }
    }
    // A lair is pungent of itself.
    const otherCause = simulation.withWounded ? 1 : Math.min(0.9, PAIRS * prior * prior + 0.01);
    for (let round = 0; round < ROUNDS; round++) this.propagate(otherCause);
  }

  private findWitnesses(index: number, cell: Cell): void {
    const { links, visited, intensity } = this.simulation;
    for (let heading = 0; heading < 4; heading++) {
      const near = links[edgeOf(cell, heading)];
      if (near === NOWHERE || !visited[near]) continue;
      this.link(index, near);
      for (let onward = 0; onward < 4; onward++) {
        const far = links[edgeOf(near, onward)];
        if (far !== NOWHERE && visited[far] && intensity[far] === FAINT) this.link(index, far);
      }
    }
  }

  private link(index: number, witness: Cell): void {
    for (let link = this.links - 1; link >= 0 && this.linkDoor[link] === index; link--) {
      if (this.linkWitness[link] === witness) return;
    }
    this.linkDoor[this.links] = index;
    this.linkWitness[this.links] = witness;
    this.linkFactor[this.links++] = 1;
  }

  private propagate(otherCause: number): void {
    const { intensity } = this.simulation;
    const { odds, pooled, links, linkDoor, linkWitness, linkFactor, linkOdds } = this;
    for (let link = 0; link < links; link++) pooled[linkWitness[link]] = 1;
    for (let link = 0; link < links; link++) {
      const witness = linkWitness[link];
      linkOdds[link] = odds[linkDoor[link]] / linkFactor[link];
      if (intensity[witness] === FAINT) pooled[witness] += linkOdds[link];
      else pooled[witness] *= 1 + linkOdds[link];
    }
    for (let link = 0; link < links; link++) {
      const witness = linkWitness[link];
      const otherwise =
        intensity[witness] === FAINT
          ? Math.max(1 / CERTAIN, pooled[witness] - 1 - linkOdds[link])
          : 1 - ((1 - otherCause) * (1 + linkOdds[link])) / pooled[witness];
      odds[linkDoor[link]] /= linkFactor[link] * otherwise;
      linkFactor[link] = 1 / otherwise;
    }
  }
}
