import { type Cell, type Edge, NOWHERE } from "../../../../core/grid/grid.js";
import { BeliefPropagation } from "./belief-propagation.js";
import type { Sample } from "./chain-state.js";
import type { Simulation } from "./simulation.js";

/** What can be done where no step is safe: shoot through a door at a distance of 1, or step through it. */
export interface Choice {
  readonly door: Edge;
  readonly shoots: boolean;
}

const MOST_CHOICES = 40;
/** An imagined game stops when the chance that it is still going on is below this. */
const FADED = 0.02;

// The rest are factors on the odds of winning. They are not estimates: they were fitted so that policy alone wins
// as many of the builder's dungeons as it can.

/** By the arrows in the quiver, from 1. */
const QUIVER = Array.from({ length: 32 }, (_, more) => (more === 0 ? 1 : 2 * 1.2 ** (more - 1)));
/** For the share of places with an arrow: with an empty quiver, and in general. */
const SCAVENGING = 3.3;
const SUPPLY = 6;
/** For each unvisited place beside a doorway, and more for one that could be the end. */
const OPEN_SIDE = 0.07;
const FAR_SIDE = 0.1;
const DEAD_END = 0.8;
const TURNING_BACK = 0.18;
/** For slipping past a wounded Otyugh, for killing it, and for knowing where it is and going another way. */
const SLIPPING = 0.3;
const KILLING = 1.2;
const KNOWING = 2.45;
/** The share of the Otyughs far from the start that count as rivals for the end. */
const RIVALRY = 0.45;

const chanceOf = (odds: number): number => odds / (1 + odds);

/** A quick rule of thumb that plays imagined games. It goes by what the imagined player has sensed. */
export class RolloutPolicy {
  /** The work done so far. */
  doorsWeighed = 0;
  private readonly beliefs: BeliefPropagation;

  constructor(private readonly simulation: Simulation) {
    this.beliefs = new BeliefPropagation(simulation);
  }

  /** The chance of winning in this sample, by making the choice and then playing on by policy. */
  rollOut(sample: Sample, first: Choice): number {
    const { simulation } = this;
    simulation.begin(sample);
    for (let count = 0; count < MOST_CHOICES && !simulation.atBorder && simulation.doors.length > 0; count++) {
      const { door, shoots } = count === 0 ? first : this.choose();
      if (shoots) simulation.shoot(door);
      else simulation.enter(door);
      if (simulation.playing < FADED) return simulation.won;
      simulation.explore();
    }
    // The end is still far off, and each arrow in hand cuts the chance of failing to reach it by a quarter.
    return simulation.won + simulation.playing * (1 - 0.75 ** (simulation.quiver + 1));
  }

  private choose(): Choice {
    const { simulation, beliefs } = this;
    const { doors, quiver, evidence, unvisited, unvisitedEndOdds, unseenOtyughs, visited } = simulation;
    beliefs.update();
    this.doorsWeighed += doors.length;
    const farShare =
      (unvisitedEndOdds + evidence.unvisitedCavesBeyond) / (unvisited + evidence.unvisitedCavesBeyond + 1e-9);
    const rivals = Math.max(1, RIVALRY * unseenOtyughs * farShare);
    const oddsNow = this.oddsWith(quiver) / rivals;
    const oddsAfterOne = this.oddsWith(quiver - 1) / rivals;
    const oddsAfterTwo = this.oddsWith(quiver - 2) / rivals;
    let best = -1;
    let door = doors[0];
    let shoots = false;
    for (let index = 0; index < doors.length; index++) {
      const cell = simulation.behind(doors[index]);
      const promise = this.promiseOf(cell);
      const end = visited[cell] ? 0 : evidence.endOdds[cell] / rivals;
      const wounded = simulation.holdsWounded(cell);
      // The two ways on from a wounded Otyugh, be it wounded already or by the next arrow.
      const slipping = (end + (1 - end) * chanceOf((wounded ? oddsNow : oddsAfterOne) * promise * SLIPPING)) / 2;
      const killing = end + (1 - end) * chanceOf((wounded ? oddsAfterOne : oddsAfterTwo) * promise * KILLING);
      const empty = 1 - beliefs.of(index);
      const afterHit = Math.max(slipping, quiver > 1 ? killing : 0, empty * chanceOf(oddsAfterOne * KNOWING));
      const stepping = wounded ? slipping : empty * chanceOf(oddsNow * promise);
      const probing = empty * chanceOf(oddsAfterOne * promise) + (1 - empty) * afterHit;
      const shooting = quiver === 0 ? -1 : wounded ? killing : probing;
      if (Math.max(stepping, shooting) <= best) continue;
      best = Math.max(stepping, shooting);
      door = doors[index];
      shoots = shooting > stepping;
    }
    return { door, shoots };
  }

  private oddsWith(arrows: number): number {
    const { arrowShare } = this.simulation.evidence;
    const inHand = arrows > 0 ? QUIVER[Math.min(arrows, QUIVER.length) - 1] : SCAVENGING * arrowShare;
    return inHand * (1 + SUPPLY * arrowShare);
  }

  /** How much there may be to find beyond a doorway. */
  private promiseOf(doorway: Cell): number {
    const { evidence, visited } = this.simulation;
    if (visited[doorway]) return TURNING_BACK;
    let promise = 0;
    for (let heading = 0; heading < 4; heading++) {
      const beside = evidence.grid.neighbour(doorway, heading);
      if (beside !== NOWHERE && !visited[beside]) promise += OPEN_SIDE + FAR_SIDE * evidence.endOdds[beside];
    }
    return promise > 0 ? 1 + promise : DEAD_END;
  }
}
