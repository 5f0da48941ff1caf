import { type Cell, cellOfEdge, type Edge, edgeOf, headingOfEdge, NOWHERE } from "../../../../core/grid/grid.js";
import { landing } from "../../arrow.js";
import { FULL_HEALTH, isTunnel } from "../../dungeon.js";
import type { Sample } from "./chain-state.js";
import type { Evidence } from "./evidence.js";
import { Layout, PUNGENT } from "./layout.js";

/** A simulated game stops when the chance that it is still going on is below this. */
const NEGLIGIBLE = 0.02;

/**
 * A simulated game in a sample. Safe walks cost nothing, so the player is everywhere that it can safely reach.
 * Luck is weighed instead of drawn, which makes the result far steadier: see `playing` and `won`.
 */
export class Simulation {
  links: Int16Array;
  readonly visited: Uint8Array;
  /** In a visited place, it is what the player would smell on going back there. */
  readonly intensity: Int8Array;
  /** The ways out of the ground that the player can safely walk. */
  readonly doors: Edge[] = [];
  /** The doors of the real game, with which each simulated one begins. */
  readonly firstDoors: readonly Edge[];
  quiver = 0;
  /** The chance that the game has gone on this far, and that it has been won on the way. */
  playing = 1;
  won = 0;
  /** Whether the player has come to the border of the subgrid, past which nothing is sampled. */
  atBorder = false;
  /** Whether the player stands beside a wounded Otyugh, and so can leave by one door only. */
  withWounded = false;
  unseenOtyughs = 0;
  /** How many arrows lie in the subgrid's unvisited places, as far as the player can tell. */
  arrowsLeft = 0;
  /** 1 where an arrow that wounded an Otyugh was last seen. That is a lair, or a tunnel that leads to one. */
  readonly hit: Uint8Array;
  unvisited = 0;
  /** The sum of the unvisited places' odds of being the end. */
  unvisitedEndOdds = 0;
  private sample!: Sample;
  private endOdds = 0;
  private readonly health: Uint8Array;
  /** 1 where an arrow has shown what is there. */
  private readonly probed: Uint8Array;
  /** 1 for the places in reach, and for those behind `doors`. */
  readonly listed: Uint8Array;
  private readonly firstListed: Uint8Array;
  private readonly firstEndOdds: number;

  constructor(readonly evidence: Evidence) {
    const { grid, here } = evidence;
    this.links = Layout.of(grid, evidence.exits).links;
    this.visited = new Uint8Array(grid.size);
    this.hit = new Uint8Array(grid.size);
    this.probed = new Uint8Array(grid.size);
    this.health = new Uint8Array(grid.size);
    this.listed = new Uint8Array(grid.size);
    this.intensity = new Int8Array(grid.size);
    this.listDoors(here);
    const isKnownSafe = (door: Edge): boolean =>
      evidence.visited[this.behind(door)] > evidence.wounded[this.behind(door)];
    if (!evidence.wounded[here])
      for (const door of this.doors) if (isKnownSafe(door)) this.listDoors(this.behind(door));
    this.firstDoors = this.doors.filter(
      (door) => (evidence.wounded[here] || !isKnownSafe(door)) && evidence.isInner(cellOfEdge(door)),
    );
    this.firstListed = this.listed.slice();
    this.firstEndOdds = evidence.unvisited.reduce((sum, cell) => sum + evidence.endOdds[cell], 0);
  }

  /** Starts again from the present, in this sample. */
  begin(sample: Sample): void {
    const { evidence, doors, firstDoors } = this;
    this.sample = sample;
    this.links = sample.layout.links;
    this.visited.set(evidence.visited);
    this.health.set(sample.health);
    this.intensity.set(sample.intensity);
    this.listed.set(this.firstListed);
    this.probed.fill(0);
    this.hit.set(evidence.hit);
    this.arrowsLeft = evidence.arrowShare * evidence.unvisited.length;
    while (doors.length > firstDoors.length) doors.pop();
    for (let i = 0; i < firstDoors.length; i++) doors[i] = firstDoors[i];
    this.quiver = evidence.quiver;
    this.playing = 1;
    this.won = 0;
    this.endOdds = sample.endOdds;
    this.atBorder = false;
    this.withWounded = evidence.wounded[evidence.here] === 1;
    this.unseenOtyughs = evidence.unseenOtyughs;
    this.unvisited = evidence.unvisited.length;
    this.unvisitedEndOdds = this.firstEndOdds;
  }

  behind(door: Edge): Cell {
    return this.links[door];
  }

  get isOver(): boolean {
    return this.playing < NEGLIGIBLE || this.atBorder || this.doors.length === 0;
  }

  /** The chance of winning, once it is over. Past the border, each arrow cuts the chance of failing by a quarter. */
  get result(): number {
    return this.won + (this.atBorder ? this.playing * (1 - 0.75 ** (this.quiver + 1)) : 0);
  }

  /** Shoots or steps through a door, and then takes every safe step. */
  take(door: Edge, shoots: boolean): void {
    if (shoots) this.shoot(door);
    else this.enter(door);
    if (this.playing >= NEGLIGIBLE) this.explore();
  }

  private shoot(door: Edge): void {
    const { layout } = this.sample;
    const { health } = this;
    this.quiver--;
    const cave = landing(layout, cellOfEdge(door), headingOfEdge(door), 1);
    if (cave !== NOWHERE && health[cave] > 0 && --health[cave] === 0) layout.spread(this.intensity, cave, -1);
    if (cave !== NOWHERE && health[cave] > 0) this.hit[this.behind(door)] = 1;
    else landing(layout, cellOfEdge(door), headingOfEdge(door), 1, this.probe);
  }

  private enter(door: Edge): void {
    const { doors, evidence, sample } = this;
    const cell = this.behind(door);
    const health = this.health[cell];
    if (this.withWounded || health > 0) {
      this.playing *= 1 - health / FULL_HEALTH;
      doors.length = 0;
      this.listed.fill(0);
    } else {
      doors[doors.indexOf(door)] = doors[doors.length - 1];
      doors.pop();
    }
    this.withWounded = health > 0;
    this.listDoors(cell);
    if (this.visited[cell]) return;
    this.visited[cell] = 1;
    const found = sample.finds[evidence.unvisited.length - this.unvisited--];
    this.quiver += found;
    this.arrowsLeft -= found;
    if (health > 0) this.hit[cell] = 1;
    else if (this.hit[cell]) this.followArrow(cell);
    this.unvisitedEndOdds -= evidence.endOdds[cell];
    if (evidence.grid.border[cell]) this.atBorder = true;
    if (sample.health[cell] > 0) this.meetOtyugh(evidence.endOdds[cell]);
  }

  /** Takes every step that is plainly safe. */
  explore(): void {
    const { doors } = this;
    for (let moved = !this.withWounded; moved; ) {
      moved = false;
      for (let next = 0; next < doors.length && !this.atBorder; ) {
        if (this.isSafe(doors[next])) {
          this.enter(doors[next]);
          moved = true;
        } else next++;
      }
    }
  }

  isSafe(door: Edge): boolean {
    const { links, visited, intensity } = this;
    const cell = links[door];
    // A proof is never wrong, so there is no need to look for one where there is an Otyugh.
    if (this.health[cell] > 0) return false;
    if (intensity[cellOfEdge(door)] < PUNGENT || visited[cell] || this.probed[cell]) return true;
    for (let side = edgeOf(cell, 0); side < edgeOf(cell + 1, 0); side++) {
      const near = links[side];
      if (near === NOWHERE || !visited[near]) continue;
      if (intensity[near] < PUNGENT) return true;
      for (let onward = edgeOf(near, 0); onward < edgeOf(near + 1, 0); onward++) {
        const far = links[onward];
        if (far !== NOWHERE && visited[far] && intensity[far] === 0) return true;
      }
    }
    return false;
  }

  /** The player is alive in an Otyugh's cave, which may be the end. */
  private meetOtyugh(endOdds: number): void {
    const chance = endOdds > 0 ? endOdds / Math.max(endOdds, this.endOdds) : 0;
    this.won += this.playing * chance;
    this.playing *= 1 - chance;
    this.endOdds -= endOdds;
    this.unseenOtyughs--;
  }

  private readonly probe = (cell: Cell): void => {
    this.probed[cell] = 1;
    this.hit[cell] = 0;
  };

  private followArrow(cell: Cell): void {
    const { hit, links, visited } = this;
    hit[cell] = 0;
    if (!isTunnel(this.sample.layout.exits[cell])) return;
    for (let heading = 0; heading < 4; heading++) {
      const next = links[edgeOf(cell, heading)];
      if (next !== NOWHERE && !visited[next]) hit[next] = 1;
    }
  }

  private listDoors(cell: Cell): void {
    const { links, listed } = this;
    listed[cell] = 1;
    for (let side = edgeOf(cell, 0); side < edgeOf(cell + 1, 0); side++) {
      if (links[side] === NOWHERE || listed[links[side]]) continue;
      listed[links[side]] = 1;
      this.doors.push(side);
    }
  }
}
