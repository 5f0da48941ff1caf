import { type Cell, type Heading, hasSide, NOWHERE } from "../../../../core/grid/grid.js";
import type { Passages } from "../../dungeon.js";
import type { District, Side } from "./district.js";

/** The stench that is smelt as faint, and the least that is smelt as pungent. These index `SMELLS`. */
export const FAINT = 1;
export const PUNGENT = 2;

/** One way that a district could be, in the form that is quickest to walk and to smell. */
export class Layout implements Passages {
  private constructor(
    readonly grid: District,
    readonly exits: Uint8Array,
    /** Where each side leads: `NOWHERE` at a wall. */
    readonly links: Int16Array,
  ) {}

  static of(grid: District, exits: Uint8Array): Layout {
    const links = new Int16Array(4 * grid.size).map((_, side) =>
      hasSide(exits[side >> 2], side & 3) ? grid.neighbour(side >> 2, side & 3) : NOWHERE,
    );
    return new Layout(grid, exits.slice(), links);
  }

  clone(): Layout {
    return new Layout(this.grid, this.exits.slice(), this.links.slice());
  }

  isOpen(side: Side): boolean {
    return this.links[side] !== NOWHERE;
  }

  toggleExit(cell: Cell, heading: Heading): void {
    this.exits[cell] ^= 1 << heading;
    this.links[4 * cell + heading] = hasSide(this.exits[cell], heading) ? this.grid.neighbour(cell, heading) : NOWHERE;
  }

  /** Adds the stench of an Otyugh in this cave to the places around it, or with a sign of -1 takes it away. */
  spread(stench: Int8Array, cave: Cell, sign: number): void {
    const { links } = this;
    let count = 0;
    stench[cave] += sign * PUNGENT;
    for (let side = 4 * cave; side < 4 * cave + 4; side++) {
      const near = links[side];
      if (near === NOWHERE) continue;
      stench[near] += sign * PUNGENT;
      for (let onward = 4 * near; onward < 4 * near + 4; onward++) {
        const far = links[onward];
        if (far === NOWHERE || far === cave) continue;
        // One Otyugh reached by two routes is still one.
        let seen = 0;
        while (seen < count && reached[seen] !== far) seen++;
        if (seen < count) continue;
        reached[count++] = far;
        stench[far] += sign * FAINT;
      }
    }
  }
}

/** Scratch space for `spread`. */
const reached = new Int16Array(8);
