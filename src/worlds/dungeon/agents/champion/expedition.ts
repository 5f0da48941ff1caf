import { type Cell, NOWHERE } from "../../../../core/grid/grid.js";
import { landing } from "../../arrow.js";
import { FULL_HEALTH } from "../../dungeon.js";
import type { Side } from "./district.js";
import type { Guess } from "./draft.js";
import { Layout, PUNGENT } from "./layout.js";
import type { Survey } from "./survey.js";

/**
 * An imagined game in a guess. Safe walks cost nothing, so the player is everywhere that it can safely reach.
 * Luck is weighed instead of drawn, which makes the result far steadier: see `playing` and `won`.
 */
export class Expedition {
  links: Int16Array;
  readonly visited: Uint8Array;
  /** In a visited place, it is what the player would smell on going back there. */
  readonly stench: Int8Array;
  /** The ways out of the ground that the player can safely walk. */
  readonly doors: Side[] = [];
  /** The doors of the real game, with which each imagined one begins. */
  readonly firstDoors: readonly Side[];
  quiver = 0;
  /** The chance that the game has gone on this far, and that it has been won on the way. */
  playing = 1;
  won = 0;
  /** Whether the player has come to the rim of the district, past which nothing is guessed. */
  atRim = false;
  /** Whether the player stands beside a wounded Otyugh, and so can leave by one door only. */
  inLair = false;
  unseenOtyughs = 0;
  fog = 0;
  /** How much of the fog could be the end. */
  farFog = 0;
  private guess!: Guess;
  private endOdds = 0;
  private readonly health: Uint8Array;
  /** 1 where an arrow has shown what is there. */
  private readonly probed: Uint8Array;
  /** 1 for the places in reach, and for those behind `doors`. */
  private readonly listed: Uint8Array;
  private readonly firstListed: Uint8Array;
  private readonly firstFarFog: number;

  constructor(readonly survey: Survey) {
    const { grid, here } = survey;
    this.links = Layout.of(grid, survey.exits).links;
    this.visited = new Uint8Array(grid.size);
    this.probed = new Uint8Array(grid.size);
    this.health = new Uint8Array(grid.size);
    this.listed = new Uint8Array(grid.size);
    this.stench = new Int8Array(grid.size);
    this.listDoors(here);
    const isKnownSafe = (door: Side): boolean => survey.visited[this.behind(door)] > survey.lairs[this.behind(door)];
    if (!survey.lairs[here]) for (const door of this.doors) if (isKnownSafe(door)) this.listDoors(this.behind(door));
    this.firstDoors = this.doors.filter(
      (door) => (survey.lairs[here] || !isKnownSafe(door)) && survey.isInner(door >> 2),
    );
    this.firstListed = this.listed.slice();
    this.firstFarFog = survey.fog.reduce((sum, cell) => sum + survey.endOdds[cell], 0);
  }

  /** Starts again from the present, in this guess. */
  begin(guess: Guess): void {
    const { survey, doors, firstDoors } = this;
    this.guess = guess;
    this.links = guess.layout.links;
    this.visited.set(survey.visited);
    this.health.set(guess.health);
    this.stench.set(guess.stench);
    this.listed.set(this.firstListed);
    this.probed.fill(0);
    while (doors.length > firstDoors.length) doors.pop();
    for (let i = 0; i < firstDoors.length; i++) doors[i] = firstDoors[i];
    this.quiver = survey.quiver;
    this.playing = 1;
    this.won = 0;
    this.endOdds = guess.endOdds;
    this.atRim = false;
    this.inLair = survey.lairs[survey.here] === 1;
    this.unseenOtyughs = survey.unseenOtyughs;
    this.fog = survey.fog.length;
    this.farFog = this.firstFarFog;
  }

  behind(door: Side): Cell {
    return this.links[door];
  }

  holdsWounded(cell: Cell): boolean {
    return this.health[cell] === 1;
  }

  shoot(door: Side): void {
    const { layout } = this.guess;
    this.quiver--;
    const cave = landing(layout, door >> 2, door & 3, 1, this.probe);
    if (cave !== NOWHERE && this.health[cave] > 0 && --this.health[cave] === 0) layout.spread(this.stench, cave, -1);
  }

  enter(door: Side): void {
    const { doors, survey, guess } = this;
    const cell = this.behind(door);
    const health = this.health[cell];
    if (this.inLair || health > 0) {
      this.playing *= 1 - health / FULL_HEALTH;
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
    this.quiver += guess.finds[survey.fog.length - this.fog--];
    this.farFog -= survey.endOdds[cell];
    if (survey.grid.rim[cell]) this.atRim = true;
    if (guess.health[cell] > 0) this.meetOtyugh(survey.endOdds[cell]);
  }

  /** Takes every step that is plainly safe. */
  explore(): void {
    const { doors } = this;
    for (let moved = !this.inLair; moved; ) {
      moved = false;
      for (let next = 0; next < doors.length && !this.atRim; ) {
        if (this.isSafe(doors[next])) {
          this.enter(doors[next]);
          moved = true;
        } else next++;
      }
    }
  }

  isSafe(door: Side): boolean {
    const { links, visited, stench } = this;
    const cell = links[door];
    // A proof is never wrong, so there is no need to look for one where there is an Otyugh.
    if (this.health[cell] > 0) return false;
    if (stench[door >> 2] < PUNGENT || visited[cell] || this.probed[cell]) return true;
    for (let side = 4 * cell; side < 4 * cell + 4; side++) {
      const near = links[side];
      if (near === NOWHERE || !visited[near]) continue;
      if (stench[near] < PUNGENT) return true;
      for (let onward = 4 * near; onward < 4 * near + 4; onward++) {
        const far = links[onward];
        if (far !== NOWHERE && visited[far] && stench[far] === 0) return true;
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
  };

  private listDoors(cell: Cell): void {
    const { links, listed } = this;
    listed[cell] = 1;
    for (let side = 4 * cell; side < 4 * cell + 4; side++) {
      if (links[side] === NOWHERE || listed[links[side]]) continue;
      listed[links[side]] = 1;
      this.doors.push(side);
    }
  }
}
