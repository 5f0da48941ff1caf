import { DisjointSets } from "../../../../core/grid/disjoint-sets.js";
import { type Cell, EAST, type Heading, hasSide, NOWHERE, opposite, SOUTH } from "../../../../core/grid/grid.js";
import type { Random } from "../../../../core/grid/random.js";
import { landing } from "../../arrow.js";
import { FULL_HEALTH, isTunnel } from "../../dungeon.js";
import type { Side } from "./district.js";
import { Layout, PUNGENT } from "./layout.js";
import { CAVE_SHARE, type Survey } from "./survey.js";

/** One way that the game could stand. */
export interface Guess {
  readonly layout: Layout;
  readonly health: Uint8Array;
  readonly stench: Int8Array;
  /** Whether an arrow lies in the first new place to be entered, in the second, and so on, wherever those are. */
  readonly finds: Uint8Array;
  /** The end is guarded by one of the unseen Otyughs. This is the sum of their odds. */
  readonly endOdds: number;
}

/** Keeps a draft with no possible end from having no weight at all. */
const LEAST_END_ODDS = 1e-4;

/** A guess in the making. Through every change, it knows the clues that it breaks and how likely it is to be built. */
export class Draft {
  readonly layout: Layout;
  readonly otyughs: Uint8Array;
  /** The unseen Otyughs that are not placed in the district. */
  otyughsBeyond: number;
  /** Only the first, random draft has any. */
  otyughsInTunnels = 0;
  private caves = 0;
  private endOddsOfCaves = 0;
  private endOddsOfOtyughs = 0;
  /** Kept right only where the survey has a whiff. */
  private readonly stench: Int8Array;
  /** By the count of caves, the chance that the builder picks one given start and set of lairs, up to a constant. */
  private readonly logChanceByCaves: Float64Array;
  private readonly searched: Int32Array;
  private readonly queue: Int16Array;
  private searches = 0;

  constructor(
    private readonly survey: Survey,
    rng: Random,
  ) {
    const { grid } = survey;
    this.layout = Layout.of(grid, survey.exits);
    this.otyughs = survey.lairs.slice();
    this.otyughsBeyond = survey.unseenOtyughs;
    this.stench = new Int8Array(grid.size);
    this.searched = new Int32Array(grid.size);
    this.queue = new Int16Array(grid.size);
    this.logChanceByCaves = new Float64Array(grid.size + 1);
    for (let caves = 0; caves < grid.size; caves++) {
      const all = caves + survey.cavesBeyond;
      const ratio = Math.max(1, all - survey.otyughsInAll) / (all + 1);
      this.logChanceByCaves[caves + 1] = this.logChanceByCaves[caves] + Math.log(ratio);
    }
    for (let cell = 0; cell < grid.size; cell++) {
      this.tally(cell, 1);
      if (survey.lairs[cell]) this.layout.spread(this.stench, cell, 1);
    }
    this.dig(rng);
    const share = survey.fog.length / (survey.fog.length + survey.fogCavesBeyond / CAVE_SHARE);
    const placed = Math.round(share * survey.unseenOtyughs);
    for (const cell of rng.shuffle([...survey.fog]).slice(0, Math.max(0, placed))) this.toggleOtyugh(cell);
  }

  /** Whether the draft is at odds with a clue. The survey's whiffs are numbered first, and then its flights. */
  breaks(clue: number): boolean {
    const { whiffs, flights } = this.survey;
    if (clue < whiffs.length) return Math.min(PUNGENT, this.stench[whiffs[clue].cell]) !== whiffs[clue].strength;
    const { from, heading, distance, event } = flights[clue - whiffs.length];
    const cave = landing(this.layout, from, heading, distance);
    return (cave !== NOWHERE && this.otyughs[cave] === 1) !== (event === "wounded");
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
    if (this.survey.inRange[cell]) this.layout.spread(this.stench, cell, this.otyughs[cell] ? 1 : -1);
  }

  swapOtyughs(one: Cell, other: Cell): void {
    if (this.otyughs[one] === this.otyughs[other]) return;
    this.toggleOtyugh(one);
    this.toggleOtyugh(other);
  }

  swapPassages(one: Side, other: Side): void {
    this.togglePassage(one >> 2, one & 3);
    this.togglePassage(other >> 2, other & 3);
  }

  private togglePassage(cell: Cell, heading: Heading): void {
    const { otyughs, survey } = this;
    const beside = survey.grid.neighbour(cell, heading);
    // An unseen passage carries smell to known ground only from an Otyugh at one end to a doorway at the other.
    const carriesOut = otyughs[cell] && survey.exits[beside] && survey.inRange[cell];
    const carriesIn = otyughs[beside] && survey.exits[cell] && survey.inRange[beside];
    if (carriesOut) this.layout.spread(this.stench, cell, -1);
    if (carriesIn) this.layout.spread(this.stench, beside, -1);
    this.toggleExit(cell, heading);
    this.toggleExit(beside, opposite(heading));
    if (carriesOut) this.layout.spread(this.stench, cell, 1);
    if (carriesIn) this.layout.spread(this.stench, beside, 1);
  }

  /** Whether every place can still be reached, now that this side has been closed. */
  isWholeWithout(closed: Side): boolean {
    return this.isConnected(closed >> 2) && this.isConnected(this.survey.grid.neighbour(closed >> 2, closed & 3));
  }

  /** Whether passages lead from this place to known ground. */
  private isConnected(from: Cell): boolean {
    const { queue, searched, layout, survey } = this;
    const search = ++this.searches;
    queue[0] = from;
    searched[from] = search;
    for (let head = 0, tail = 1; head < tail; head++) {
      const cell = queue[head];
      if (survey.exits[cell] || survey.grid.rim[cell]) return true;
      for (let heading = 0; heading < 4; heading++) {
        const next = layout.links[4 * cell + heading];
        if (next === NOWHERE || searched[next] === search) continue;
        searched[next] = search;
        queue[tail++] = next;
      }
    }
    return false;
  }

  /** A copy of the draft, with the arrows drawn at random, since no clue bears on them. */
  finish(rng: Random): Guess {
    const { survey, otyughs } = this;
    const layout = this.layout.clone();
    const health = new Uint8Array(otyughs.length);
    const stench = new Int8Array(otyughs.length);
    for (let cave = 0; cave < otyughs.length; cave++) {
      if (!otyughs[cave]) continue;
      health[cave] = FULL_HEALTH - survey.lairs[cave];
      layout.spread(stench, cave, 1);
    }
    for (const { from, heading, distance, event } of survey.flights) {
      const cave = landing(layout, from, heading, distance);
      if (event === "wounded" && cave !== NOWHERE) health[cave] = otyughs[cave];
    }
    const finds = new Uint8Array(survey.fog.length);
    for (let found = 0, left = survey.arrowShare * finds.length; found < finds.length; left -= finds[found++]) {
      finds[found] = Number(rng.chance(left / (finds.length - found)));
    }
    return { layout, health, stench, finds, endOdds: this.endOddsOfOtyughs + this.otyughsBeyond };
  }

  /** Joins the fog to known ground as the builder would, with as many passages as are left. */
  private dig(rng: Random): void {
    const { survey } = this;
    const { grid } = survey;
    const joined = new DisjointSets(grid.size);
    const sites: [Cell, Heading][] = [];
    for (const cell of survey.fog) {
      if (survey.exits[cell] || grid.rim[cell]) joined.join(cell, survey.here);
      for (const heading of [EAST, SOUTH]) if (hasSide(survey.unseenSides[cell], heading)) sites.push([cell, heading]);
    }
    const spare: [Cell, Heading][] = [];
    for (const [cell, heading] of rng.shuffle(sites)) {
      if (joined.join(cell, grid.neighbour(cell, heading))) this.togglePassage(cell, heading);
      else spare.push([cell, heading]);
    }
    const loops = Math.max(0, survey.unseenPassages - (sites.length - spare.length));
    for (const [cell, heading] of rng.shuffle(spare).slice(0, loops)) this.togglePassage(cell, heading);
  }

  private toggleExit(cell: Cell, heading: Heading): void {
    this.tally(cell, -1);
    this.layout.toggleExit(cell, heading);
    this.tally(cell, 1);
  }

  /** Adds a place to the counts, or with a sign of -1 takes it out. */
  private tally(cell: Cell, sign: number): void {
    const otyughs = sign * this.otyughs[cell];
    const endOdds = this.survey.endOdds[cell];
    if (!this.survey.visited[cell]) this.endOddsOfOtyughs += otyughs * endOdds;
    if (isTunnel(this.layout.exits[cell])) this.otyughsInTunnels += otyughs;
    else {
      this.caves += sign;
      this.endOddsOfCaves += sign * endOdds;
    }
  }
}
