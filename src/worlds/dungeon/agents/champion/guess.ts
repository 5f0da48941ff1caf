import { DisjointSets } from "../../../../core/disjoint-sets.js";
import { type Cell, EAST, type Heading, hasSide, NOWHERE, opposite, SOUTH } from "../../../../core/grid.js";
import type { Random } from "../../../../core/random.js";
import { landing } from "../../arrow.js";
import { FULL_HEALTH, isTunnel, type Passages, through } from "../../dungeon.js";
import { smellAt } from "../../smell.js";
import type { District } from "./district.js";
import type { Survey } from "./survey.js";

/** One way that the district could be. */
export interface Guess extends Passages {
  readonly health: Uint8Array;
  readonly arrows: Uint8Array;
  /** `NOWHERE` if it lies beyond the district. */
  readonly end: Cell;
}

/** Keeps a draft with no possible end from having no weight at all. */
const LEAST_END_ODDS = 1e-4;

/** A guess in the making. Through every change, it knows how many clues it breaks and how likely the builder is to make it. */
export class Draft implements Passages {
  readonly grid: District;
  readonly exits: Uint8Array;
  readonly otyughs: Uint8Array;
  /** The unseen Otyughs that are not placed in the district. */
  otyughsBeyond: number;
  private caves = 0;
  private otyughsInTunnels = 0;
  private endOddsOfCaves = 0;
  private endOddsOfOtyughs = 0;
  /** For each place, the whiffs that it could reach. */
  private readonly whiffsNear: number[][];
  private readonly brokenWhiffs: Uint8Array;
  private brokenWhiffCount = 0;
  /** By the count of caves, the chance that the builder picks one given start and set of lairs, up to a constant. */
  private readonly logChanceByCaves: Float64Array;
  private readonly searched: Int32Array;
  private readonly queue: Int16Array;
  private searches = 0;

  constructor(
    private readonly survey: Survey,
    luck: Random,
  ) {
    const { grid, whiffs } = survey;
    this.grid = grid;
    this.exits = survey.exits.slice();
    this.otyughs = survey.lairs.slice();
    this.otyughsBeyond = survey.unseenOtyughs;
    this.searched = new Int32Array(grid.size);
    this.queue = new Int16Array(grid.size);
    this.brokenWhiffs = new Uint8Array(whiffs.length);
    this.whiffsNear = Array.from(grid.places, () => []);
    for (const [whiff, { cell }] of whiffs.entries())
      for (const near of survey.around(cell)) this.whiffsNear[near].push(whiff);
    this.logChanceByCaves = new Float64Array(grid.size + 1);
    for (let caves = 0; caves < grid.size; caves++) {
      const all = caves + survey.cavesBeyond;
      const ratio = Math.max(1, all - survey.otyughsInAll) / (all + 1);
      this.logChanceByCaves[caves + 1] = this.logChanceByCaves[caves] + Math.log(ratio);
    }
    for (let cell = 0; cell < grid.size; cell++) this.tally(cell, 1);
    this.dig(luck);
    const share = survey.fog.length / (survey.fog.length + 2 * survey.fogCavesBeyond);
    const placed = Math.round(share * survey.unseenOtyughs);
    for (const cell of luck.shuffle([...survey.fog]).slice(0, Math.max(0, placed))) this.toggleOtyugh(cell);
    for (const cell of survey.fog) this.recheck(cell);
  }

  /** How many clues and rules the draft breaks. */
  get faults(): number {
    let faults = this.brokenWhiffCount + this.otyughsInTunnels;
    for (const { from, heading, distance, event } of this.survey.flights) {
      const cave = landing(this, from, heading, distance);
      if ((cave !== NOWHERE && this.otyughs[cave] === 1) !== (event === "wounded")) faults++;
    }
    return faults;
  }

  /** The logarithm of the chance that the builder makes this draft, up to a constant. */
  get logChance(): number {
    const ends = this.endOddsOfOtyughs + this.otyughsBeyond + LEAST_END_ODDS;
    return (
      this.logChanceByCaves[this.caves] + Math.log(ends / Math.max(1, this.endOddsOfCaves + this.survey.cavesBeyond))
    );
  }

  toggleOtyugh(cell: Cell): void {
    this.tally(cell, -1);
    this.otyughs[cell] ^= 1;
    this.otyughsBeyond += this.otyughs[cell] ? -1 : 1;
    this.tally(cell, 1);
    this.recheck(cell);
  }

  togglePassage(cell: Cell, heading: Heading): void {
    const beside = this.grid.neighbour(cell, heading);
    this.toggleExit(cell, heading);
    this.toggleExit(beside, opposite(heading));
    // An unseen passage carries smell only from an Otyugh at one end to a doorway at the other.
    if (this.otyughs[beside] && this.survey.exits[cell]) this.recheck(cell);
    if (this.otyughs[cell] && this.survey.exits[beside]) this.recheck(beside);
  }

  /** Whether passages lead from this place to known ground. */
  isConnected(from: Cell): boolean {
    const { queue, searched, grid, survey } = this;
    const search = ++this.searches;
    queue[0] = from;
    searched[from] = search;
    for (let head = 0, tail = 1; head < tail; head++) {
      const cell = queue[head];
      if (survey.exits[cell] || grid.rim[cell]) return true;
      for (let heading = 0; heading < 4; heading++) {
        const next = through(this, cell, heading);
        if (next === NOWHERE || searched[next] === search) continue;
        searched[next] = search;
        queue[tail++] = next;
      }
    }
    return false;
  }

  /** A copy of the draft, with what no clue bears on drawn at random: the arrows, and which Otyugh guards the end. */
  finish(luck: Random): Guess {
    const { survey, grid } = this;
    const health = this.otyughs.map((otyugh, cell) => otyugh * FULL_HEALTH - survey.lairs[cell]);
    for (const { from, heading, distance, event } of survey.flights) {
      const cave = landing(this, from, heading, distance);
      if (event === "wounded" && cave !== NOWHERE) health[cave] = this.otyughs[cave];
    }
    const arrows = new Uint8Array(grid.size);
    const count = Math.floor(survey.arrowShare * survey.fog.length + luck.fraction());
    for (const cell of luck.shuffle([...survey.fog], count).slice(0, count)) arrows[cell] = 1;
    let draw = luck.fraction() * (this.endOddsOfOtyughs + this.otyughsBeyond);
    const end = survey.fog.find((cell) => {
      draw -= this.otyughs[cell] * survey.endOdds[cell];
      return draw < 0;
    });
    return { grid, exits: this.exits.slice(), health, arrows, end: end ?? NOWHERE };
  }

  /** Joins the fog to known ground as the builder would, with as many passages as are left. */
  private dig(luck: Random): void {
    const { grid, survey } = this;
    const joined = new DisjointSets(grid.size);
    const sites: [Cell, Heading][] = [];
    for (const cell of survey.fog) {
      if (survey.exits[cell] || grid.rim[cell]) joined.join(cell, survey.here);
      for (const heading of [EAST, SOUTH]) if (hasSide(survey.unseenSides[cell], heading)) sites.push([cell, heading]);
    }
    const spare: [Cell, Heading][] = [];
    for (const [cell, heading] of luck.shuffle(sites)) {
      if (joined.join(cell, grid.neighbour(cell, heading))) this.togglePassage(cell, heading);
      else spare.push([cell, heading]);
    }
    const loops = Math.max(0, survey.unseenPassages - (sites.length - spare.length));
    for (const [cell, heading] of luck.shuffle(spare).slice(0, loops)) this.togglePassage(cell, heading);
  }

  private toggleExit(cell: Cell, heading: Heading): void {
    this.tally(cell, -1);
    this.exits[cell] ^= 1 << heading;
    this.tally(cell, 1);
  }

  /** Adds a place to the counts, or with a sign of -1 takes it out. */
  private tally(cell: Cell, sign: number): void {
    const otyughs = sign * this.otyughs[cell];
    const endOdds = this.survey.endOdds[cell];
    if (!this.survey.visited[cell]) this.endOddsOfOtyughs += otyughs * endOdds;
    if (isTunnel(this.exits[cell])) this.otyughsInTunnels += otyughs;
    else {
      this.caves += sign;
      this.endOddsOfCaves += sign * endOdds;
    }
  }

  private recheck(changed: Cell): void {
    for (const whiff of this.whiffsNear[changed]) {
      const { cell, smell } = this.survey.whiffs[whiff];
      const broken = Number(smellAt(this, this.otyughs, cell) !== smell);
      this.brokenWhiffCount += broken - this.brokenWhiffs[whiff];
      this.brokenWhiffs[whiff] = broken;
    }
  }
}
