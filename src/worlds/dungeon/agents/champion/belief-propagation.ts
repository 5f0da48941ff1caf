import { type Cell, edgeOf, NOWHERE } from "../../../../core/grid/grid.js";
import { CAVE_SHARE } from "./evidence.js";
import { FAINT } from "./layout.js";
import type { Simulation } from "./simulation.js";
import { SUBGRID_PLACES } from "./subgrid.js";

/** The places within two moves of a doorway, counted by every route. */
const MOST_READINGS = 16;
/** The odds that stand for certainty. */
const CERTAIN = 1000;
const ITERATIONS = 3;
/** Times the square of the share of places with an Otyugh, the chance that two farther off make a place pungent. */
const PAIRS = 6;

/**
 * A quick estimate of the chance of an Otyugh behind each door, by loopy belief propagation. The factors are the
 * smell readings that a doorway could explain: pungent and beside it, or faint and two moves off.
 */
export class BeliefPropagation {
  /** For each door, how many readings of each kind it could explain. */
  readonly faintReadings = new Uint8Array(SUBGRID_PLACES);
  readonly pungentReadings = new Uint8Array(SUBGRID_PLACES);
  private readonly odds = new Float64Array(SUBGRID_PLACES);
  /** A message goes from a reading to a door, and is the factor by which it raises the door's odds. */
  private readonly messageDoor = new Int16Array(MOST_READINGS * SUBGRID_PLACES);
  private readonly messageReading = new Int16Array(MOST_READINGS * SUBGRID_PLACES);
  private readonly messageFactor = new Float64Array(MOST_READINGS * SUBGRID_PLACES);
  /** The door's odds without that factor. */
  private readonly cavityOdds = new Float64Array(MOST_READINGS * SUBGRID_PLACES);
  private messages = 0;
  /** For each reading, its doors' odds: their sum if it is faint, or else the product of one more than each. */
  private readonly pooled = new Float64Array(SUBGRID_PLACES);

  /** The chance for the door at this index, as of the last `update`. */
  of(index: number): number {
    return this.odds[index] / (1 + this.odds[index]);
  }

  update(simulation: Simulation, caveChances: Float64Array): void {
    const { odds } = this;
    const { doors, unseenOtyughs, unvisited, evidence, visited, hit, withWounded } = simulation;
    const density = Math.max(0.1, unseenOtyughs) / (unvisited + evidence.unvisitedCavesBeyond / CAVE_SHARE + 1);
    this.messages = 0;
    for (let index = 0; index < doors.length; index++) {
      const doorway = simulation.behind(doors[index]);
      this.faintReadings[index] = 0;
      this.pungentReadings[index] = 1;
      if (caveChances[index] === 0 && !visited[doorway]) odds[index] = 0;
      else if (withWounded && simulation.isSafe(doors[index])) odds[index] = 0;
      else {
        const prior = Math.min(0.9, (density * caveChances[index]) / CAVE_SHARE);
        // An arrow that wounded something went into a lair, or through a tunnel to one.
        const otherwise = hit[doorway] ? (1 - caveChances[index]) * density + 1 / CERTAIN : 1 - prior;
        odds[index] = visited[doorway] ? CERTAIN : prior / otherwise;
        this.findReadings(simulation, index, doorway);
      }
    }
    // A lair is pungent of itself.
    const otherCause = withWounded ? 1 : Math.min(0.6, PAIRS * density * density + 0.002);
    for (let iteration = 0; iteration < ITERATIONS; iteration++) this.propagate(simulation.intensity, otherCause);
  }

  private findReadings({ links, visited, intensity }: Simulation, index: number, doorway: Cell): void {
    const first = this.messages;
    let pungent = 0;
    for (let heading = 0; heading < 4; heading++) {
      const near = links[edgeOf(doorway, heading)];
      if (near === NOWHERE || !visited[near]) continue;
      pungent++;
      this.connect(index, near);
      for (let onward = 0; onward < 4; onward++) {
        const far = links[edgeOf(near, onward)];
        if (far !== NOWHERE && visited[far] && intensity[far] === FAINT) this.connect(index, far);
      }
    }
    this.pungentReadings[index] = pungent;
    this.faintReadings[index] = this.messages - first - pungent;
  }

  private connect(index: number, reading: Cell): void {
    for (let message = this.messages - 1; message >= 0 && this.messageDoor[message] === index; message--) {
      if (this.messageReading[message] === reading) return;
    }
    this.messageDoor[this.messages] = index;
    this.messageReading[this.messages] = reading;
    this.messageFactor[this.messages++] = 1;
  }

  private propagate(intensity: Int8Array, otherCause: number): void {
    const { odds, pooled, messages, messageDoor, messageReading, messageFactor, cavityOdds } = this;
    for (let message = 0; message < messages; message++) pooled[messageReading[message]] = 1;
    for (let message = 0; message < messages; message++) {
      const reading = messageReading[message];
      cavityOdds[message] = odds[messageDoor[message]] / messageFactor[message];
      if (intensity[reading] === FAINT) pooled[reading] += cavityOdds[message];
      else pooled[reading] *= 1 + cavityOdds[message];
    }
    for (let message = 0; message < messages; message++) {
      const reading = messageReading[message];
      const otherwise =
        intensity[reading] === FAINT
          ? Math.max(1 / CERTAIN, pooled[reading] - 1 - cavityOdds[message])
          : Math.max(otherCause, 1 - ((1 - otherCause) * (1 + cavityOdds[message])) / pooled[reading]);
      odds[messageDoor[message]] /= messageFactor[message] * otherwise;
      messageFactor[message] = 1 / otherwise;
    }
  }
}
