import { DisjointSets } from "../../../../core/grid/disjoint-sets.js";
import {
  type Cell,
  cellOfEdge,
  EAST,
  type Edge,
  type Heading,
  hasSide,
  headingOfEdge,
  NOWHERE,
  opposite,
  SOUTH,
} from "../../../../core/grid/grid.js";
import type { Random } from "../../../../core/grid/random.js";
import { landing } from "../../arrow.js";
import { FULL_HEALTH, isTunnel } from "../../dungeon.js";
import { PassageSearch } from "../../passage-search.js";
import { CAVE_SHARE, type Evidence } from "./evidence.js";
import { Layout, PUNGENT } from "./layout.js";

/** A hidden state: one way that the game could stand. */
export interface Sample {
  readonly layout: Layout;
  readonly health: Uint8Array;
  readonly intensity: Int8Array;
  /** Whether an arrow lies in the first new place to be entered, in the second, and so on, wherever those are. */
  readonly finds: Uint8Array;
  /** The end is guarded by one of the unseen Otyughs. This is the sum of their odds. */
  readonly endOdds: number;
}

export function dealArrows({ unvisited, arrowShare }: Evidence, rng: Random): Uint8Array {
  const finds = new Uint8Array(unvisited.length);
  for (let found = 0, left = arrowShare * finds.length; found < finds.length; left -= finds[found++]) {
    finds[found] = Number(rng.chance(left / (finds.length - found)));
  }
  return finds;
}

/** Keeps a state with no possible end from having no weight at all. */
const LEAST_END_ODDS = 1e-4;

/** The Markov chain's state. It keeps its prior probability and its violated constraints up to date through changes. */
export class ChainState {
  readonly layout: Layout;
  readonly otyughs: Uint8Array;
  /** The unseen Otyughs that are not placed in the subgrid. */
  otyughsBeyond: number;
  /** Only the first, random state has any. */
  otyughsInTunnels = 0;
  /** Set by every change that a smell reading could notice. */
  smellsChanged = true;
  private caves = 0;
  private endOddsOfCaves = 0;
  private endOddsOfOtyughs = 0;
  /** Kept right only where the evidence has a reading. */
  private readonly intensity: Int8Array;
  /** By the count of caves, the chance that the builder picks one given start and set of lairs, up to a constant. */
  private readonly logPriorByCaves: Float64Array;
  private readonly search: PassageSearch;

  constructor(
    private readonly evidence: Evidence,
    rng: Random,
  ) {
    const { grid } = evidence;
    this.layout = Layout.of(grid, evidence.exits);
    this.otyughs = evidence.wounded.slice();
    this.otyughsBeyond = evidence.unseenOtyughs;
    this.intensity = new Int8Array(grid.size);
    this.search = new PassageSearch(this.layout);
    this.logPriorByCaves = new Float64Array(grid.size + 1);
    for (let caves = 0; caves < grid.size; caves++) {
      const all = caves + evidence.cavesBeyond;
      const ratio = Math.max(1, all - evidence.otyughsInAll) / (all + 1);
      this.logPriorByCaves[caves + 1] = this.logPriorByCaves[caves] + Math.log(ratio);
    }
    for (let cell = 0; cell < grid.size; cell++) {
      this.count(cell, 1);
      if (evidence.wounded[cell]) this.spread(cell, 1);
    }
    this.dig(rng);
    const share = evidence.unvisited.length / (evidence.unvisited.length + evidence.unvisitedCavesBeyond / CAVE_SHARE);
    const placed = Math.round(share * evidence.unseenOtyughs);
    for (const cell of rng.shuffle([...evidence.unvisited]).slice(0, Math.max(0, placed))) this.toggleOtyugh(cell);
  }

  /** Whether the state is at odds with a constraint. The evidence's readings are numbered first, and then its flights. */
  violates(constraint: number): boolean {
    const { readings, flights } = this.evidence;
    if (constraint < readings.length)
      return Math.min(PUNGENT, this.intensity[readings[constraint].cell]) !== readings[constraint].strength;
    const { from, heading, distance, event } = flights[constraint - readings.length];
    const cave = landing(this.layout, from, heading, distance);
    return (cave !== NOWHERE && this.otyughs[cave] === 1) !== (event === "wounded");
  }

  /** The sum of the penalties of the readings that it violates. */
  readingPenalty(penalties: Float64Array): number {
    const { intensity } = this;
    const { readings } = this.evidence;
    let sum = 0;
    for (let index = 0; index < readings.length; index++) {
      const { cell, strength } = readings[index];
      if (Math.min(PUNGENT, intensity[cell]) !== strength) sum += penalties[index];
    }
    return sum;
  }

  /** The logarithm of the chance that the builder makes this state, up to a constant. */
  get logPrior(): number {
    const ends = this.endOddsOfOtyughs + this.otyughsBeyond + LEAST_END_ODDS;
    return (
      this.logPriorByCaves[this.caves] + Math.log(ends / Math.max(1, this.endOddsOfCaves + this.evidence.cavesBeyond))
    );
  }

  toggleOtyugh(cell: Cell): void {
    this.count(cell, -1);
    this.otyughs[cell] ^= 1;
    this.otyughsBeyond += this.otyughs[cell] ? -1 : 1;
    this.count(cell, 1);
    if (this.evidence.inRange[cell]) this.spread(cell, this.otyughs[cell] ? 1 : -1);
  }

  swapOtyughs(one: Cell, other: Cell): void {
    if (this.otyughs[one] === this.otyughs[other]) return;
    this.toggleOtyugh(one);
    this.toggleOtyugh(other);
  }

  swapPassages(one: Edge, other: Edge): void {
    this.togglePassage(cellOfEdge(one), headingOfEdge(one));
    this.togglePassage(cellOfEdge(other), headingOfEdge(other));
  }

  private togglePassage(cell: Cell, heading: Heading): void {
    const { otyughs, evidence } = this;
    const beside = evidence.grid.neighbour(cell, heading);
    // An unseen passage carries smell to known ground only from an Otyugh at one end to a doorway at the other.
    const carriesOut = otyughs[cell] && evidence.exits[beside] && evidence.inRange[cell];
    const carriesIn = otyughs[beside] && evidence.exits[cell] && evidence.inRange[beside];
    if (carriesOut) this.spread(cell, -1);
    if (carriesIn) this.spread(beside, -1);
    this.toggleExit(cell, heading);
    this.toggleExit(beside, opposite(heading));
    if (carriesOut) this.spread(cell, 1);
    if (carriesIn) this.spread(beside, 1);
  }

  /** Whether every place can still be reached, now that this side has been closed. */
  isWholeWithout(closed: Edge): boolean {
    return (
      this.isConnected(cellOfEdge(closed)) &&
      this.isConnected(this.evidence.grid.neighbour(cellOfEdge(closed), headingOfEdge(closed)))
    );
  }

  /** Whether passages lead from this place to known ground. */
  private isConnected(from: Cell): boolean {
    return this.isKnownGround(from) || this.search.nearest(from, this.isKnownGround) !== NOWHERE;
  }

  private readonly isKnownGround = (cell: Cell): boolean =>
    this.evidence.exits[cell] > 0 || this.evidence.grid.border[cell] === 1;

  /** A copy of the state, with the arrows drawn at random, since no constraint bears on them. */
  toSample(rng: Random): Sample {
    const { evidence, otyughs } = this;
    const layout = this.layout.clone();
    const health = new Uint8Array(otyughs.length);
    const intensity = new Int8Array(otyughs.length);
    for (let cave = 0; cave < otyughs.length; cave++) {
      if (!otyughs[cave]) continue;
      health[cave] = FULL_HEALTH - evidence.wounded[cave];
      layout.spread(intensity, cave, 1);
    }
    for (const { from, heading, distance, event } of evidence.flights) {
      const cave = landing(layout, from, heading, distance);
      if (event === "wounded" && cave !== NOWHERE) health[cave] = otyughs[cave];
    }
    return {
      layout,
      health,
      intensity,
      finds: dealArrows(evidence, rng),
      endOdds: this.endOddsOfOtyughs + this.otyughsBeyond,
    };
  }

  /** Joins the unvisited places to known ground as the builder would, with as many passages as are left. */
  private dig(rng: Random): void {
    const { evidence } = this;
    const { grid } = evidence;
    const joined = new DisjointSets(grid.size);
    const sites: [Cell, Heading][] = [];
    for (const cell of evidence.unvisited) {
      if (evidence.exits[cell] || grid.border[cell]) joined.join(cell, evidence.here);
      for (const heading of [EAST, SOUTH])
        if (hasSide(evidence.unseenSides[cell], heading)) sites.push([cell, heading]);
    }
    const spare: [Cell, Heading][] = [];
    for (const [cell, heading] of rng.shuffle(sites)) {
      if (joined.join(cell, grid.neighbour(cell, heading))) this.togglePassage(cell, heading);
      else spare.push([cell, heading]);
    }
    const loops = Math.max(0, evidence.unseenPassages - (sites.length - spare.length));
    for (const [cell, heading] of rng.shuffle(spare).slice(0, loops)) this.togglePassage(cell, heading);
  }

  private spread(cave: Cell, sign: number): void {
    this.layout.spread(this.intensity, cave, sign);
    this.smellsChanged = true;
  }

  private toggleExit(cell: Cell, heading: Heading): void {
    this.count(cell, -1);
    this.layout.toggleExit(cell, heading);
    this.count(cell, 1);
  }

  /** Adds a place to the counts, or with a sign of -1 takes it out. */
  private count(cell: Cell, sign: number): void {
    const otyughs = sign * this.otyughs[cell];
    const endOdds = this.evidence.endOdds[cell];
    if (!this.evidence.visited[cell]) this.endOddsOfOtyughs += otyughs * endOdds;
    if (isTunnel(this.layout.exits[cell])) this.otyughsInTunnels += otyughs;
    else {
      this.caves += sign;
      this.endOddsOfCaves += sign * endOdds;
    }
  }
}
