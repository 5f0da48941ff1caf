import { type Cell, NOWHERE } from "../../../../core/grid.js";
import { landing } from "../../arrow.js";
import { FULL_HEALTH, type Passages, SMELLS, through } from "../../dungeon.js";
import { smellAt } from "../../smell.js";
import type { District } from "./district.js";
import type { Guess } from "./guess.js";
import type { Survey } from "./survey.js";

/** A way out of the ground that the player can safely walk: `4 * cell + heading`. */
export type Door = number;

export const [NONE, FAINT, PUNGENT] = [0, 1, 2];
const UNSMELT = 3;

/** An imagined game in a guess. Safe walks cost nothing, so the player is everywhere that it can safely reach. */
export class Expedition implements Passages {
  readonly grid: District;
  exits: Uint8Array;
  readonly visited: Uint8Array;
  /** 1 where an arrow has shown what is there. */
  readonly probed: Uint8Array;
  readonly doors: Door[] = [];
  quiver = 0;
  /** The chance of having lived so far. A wounded Otyugh halves it, which is steadier than a toss. */
  survival = 1;
  /** Where the game stops: at the end, or at the rim of the district. */
  arrival: "end" | "rim" | undefined;
  /** Whether the player stands beside a wounded Otyugh, and so can leave by one door only. */
  inLair = false;
  unseenOtyughs = 0;
  fog = 0;
  /** How much of the fog could be the end. */
  farFog = 0;
  private guess!: Guess;
  private readonly health: Uint8Array;
  /** 1 for the places in reach, and for those behind `doors`. */
  private readonly listed: Uint8Array;
  private readonly smells: Uint8Array;
  private readonly firstDoors: Door[];
  private readonly firstListed: Uint8Array;
  private readonly firstFarFog: number;

  constructor(readonly survey: Survey) {
    const { grid, here } = survey;
    this.grid = grid;
    this.exits = survey.exits;
    this.visited = new Uint8Array(grid.size);
    this.probed = new Uint8Array(grid.size);
    this.health = new Uint8Array(grid.size);
    this.listed = new Uint8Array(grid.size);
    this.smells = new Uint8Array(grid.size);
    this.listDoors(here);
    for (let next = 0; next < this.doors.length && !survey.lairs[here]; ) {
      const cell = this.behind(this.doors[next]);
      if (!survey.visited[cell] || survey.lairs[cell]) next++;
      else {
        this.doors.splice(next, 1);
        this.listDoors(cell);
      }
    }
    this.firstDoors = [...this.doors];
    this.firstListed = this.listed.slice();
    this.firstFarFog = survey.fog.reduce((sum, cell) => sum + survey.endOdds[cell], 0);
  }

  /** Starts again from the present, in this guess. */
  begin(guess: Guess): void {
    const { survey, doors, firstDoors } = this;
    this.guess = guess;
    this.exits = guess.exits;
    this.visited.set(survey.visited);
    this.health.set(guess.health);
    this.listed.set(this.firstListed);
    this.probed.fill(0);
    this.smells.fill(UNSMELT);
    doors.length = firstDoors.length;
    for (let i = 0; i < doors.length; i++) doors[i] = firstDoors[i];
    this.quiver = survey.quiver;
    this.survival = 1;
    this.arrival = undefined;
    this.inLair = survey.lairs[survey.here] === 1;
    this.unseenOtyughs = survey.unseenOtyughs;
    this.fog = survey.fog.length;
    this.farFog = this.firstFarFog;
  }

  behind(door: Door): Cell {
    return this.grid.neighbour(door >> 2, door & 3);
  }

  /** The strength of the smell in a visited place, which the player could always go back to check. */
  smellAt(cell: Cell): number {
    if (this.smells[cell] === UNSMELT) this.smells[cell] = SMELLS.indexOf(smellAt(this, this.health, cell));
    return this.smells[cell];
  }

  holdsWounded(cell: Cell): boolean {
    return this.health[cell] === 1;
  }

  shoot(door: Door): void {
    this.quiver--;
    const cave = landing(this, door >> 2, door & 3, 1, this.probe);
    if (cave === NOWHERE || this.health[cave] === 0 || --this.health[cave] > 0) return;
    this.smells.fill(UNSMELT);
    if (!this.visited[cave]) this.unseenOtyughs--;
  }

  enter(door: Door): void {
    const { doors } = this;
    const cell = this.behind(door);
    const health = this.health[cell];
    this.survival *= 1 - health / FULL_HEALTH;
    if (cell === this.guess.end) this.arrival = "end";
    if (this.inLair || health > 0) {
      doors.length = 0;
      this.listed.fill(0);
    } else {
      doors[doors.indexOf(door)] = doors[doors.length - 1];
      doors.pop();
    }
    this.inLair = health > 0;
    this.listDoors(cell);
    if (this.visited[cell]) return;
    this.visited[cell] = 1;
    this.quiver += this.guess.arrows[cell];
    this.fog--;
    this.farFog -= this.survey.endOdds[cell];
    if (this.grid.rim[cell]) this.arrival ??= "rim";
  }

  /** Takes every step that is plainly safe. */
  explore(): void {
    const { doors } = this;
    for (let moved = !this.inLair; moved; ) {
      moved = false;
      for (let next = 0; next < doors.length && !this.arrival; ) {
        if (this.isSafe(doors[next])) {
          this.enter(doors[next]);
          moved = true;
        } else next++;
      }
    }
  }

  isSafe(door: Door): boolean {
    const cell = this.behind(door);
    // The smell never misleads, so there is no need to look for a proof where there is an Otyugh.
    if (this.health[cell] > 0) return false;
    if (this.visited[cell] || this.probed[cell] || this.smellAt(door >> 2) !== PUNGENT) return true;
    for (let heading = 0; heading < 4; heading++) {
      const near = through(this, cell, heading);
      if (near === NOWHERE || !this.visited[near]) continue;
      if (this.smellAt(near) !== PUNGENT) return true;
      for (let onward = 0; onward < 4; onward++) {
        const far = through(this, near, onward);
        if (far !== NOWHERE && this.visited[far] && this.smellAt(far) === NONE) return true;
      }
    }
    return false;
  }

  private readonly probe = (cell: Cell): void => {
    this.probed[cell] = 1;
  };

  private listDoors(cell: Cell): void {
    this.listed[cell] = 1;
    for (let heading = 0; heading < 4; heading++) {
      const next = through(this, cell, heading);
      if (next === NOWHERE || this.listed[next]) continue;
      this.listed[next] = 1;
      this.doors.push(4 * cell + heading);
    }
  }
}
