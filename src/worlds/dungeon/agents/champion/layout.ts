import {
  type Cell,
  cellOfEdge,
  type Edge,
  edgeOf,
  type Heading,
  hasSide,
  headingOfEdge,
  NOWHERE,
} from "../../../../core/grid/grid.js";
import type { Passages } from "../../dungeon.js";
import type { Subgrid } from "./subgrid.js";

/** The intensity of odour that is smelt as faint, and the least that is smelt as pungent. These index `SMELLS`. */
export const FAINT = 1;
export const PUNGENT = 2;

/** One way that a subgrid could be, in the form that is quickest to walk and to smell. */
export class Layout implements Passages {
  private constructor(
    readonly grid: Subgrid,
    readonly exits: Uint8Array,
    /** Where each edge leads: `NOWHERE` at a wall. */
    readonly links: Int16Array,
  ) {}

  static of(grid: Subgrid, exits: Uint8Array): Layout {
    const links = new Int16Array(4 * grid.size).map((_, side) =>
      hasSide(exits[cellOfEdge(side)], headingOfEdge(side))
        ? grid.neighbour(cellOfEdge(side), headingOfEdge(side))
        : NOWHERE,
    );
    return new Layout(grid, exits.slice(), links);
  }

  clone(): Layout {
    return new Layout(this.grid, this.exits.slice(), this.links.slice());
  }

  isOpen(side: Edge): boolean {
    return this.links[side] !== NOWHERE;
  }

  toggleExit(cell: Cell, heading: Heading): void {
    this.exits[cell] ^= 1 << heading;
    this.links[edgeOf(cell, heading)] = hasSide(this.exits[cell], heading)
      ? this.grid.neighbour(cell, heading)
      : NOWHERE;
  }

  /** Adds the odour of an Otyugh in this cave to the intensity around it, or with a sign of -1 takes it away. */
  spread(intensity: Int8Array, cave: Cell, sign: number): void {
    const { links } = this;
    let count = 0;
    intensity[cave] += sign * PUNGENT;
    for (let side = edgeOf(cave, 0); side < edgeOf(cave + 1, 0); side++) {
      const near = links[side];
      if (near === NOWHERE) continue;
      intensity[near] += sign * PUNGENT;
      for (let onward = edgeOf(near, 0); onward < edgeOf(near + 1, 0); onward++) {
        const far = links[onward];
        if (far === NOWHERE || far === cave) continue;
        // One Otyugh reached by two routes is still one.
        let seen = 0;
        while (seen < count && reached[seen] !== far) seen++;
        if (seen < count) continue;
        reached[count++] = far;
        intensity[far] += sign * FAINT;
      }
    }
  }
}

/** Scratch space for `spread`. */
const reached = new Int16Array(8);
