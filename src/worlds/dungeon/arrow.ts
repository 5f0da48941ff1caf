import { type Cell, type Heading, NOWHERE, opposite, type Sides } from "../../core/grid/grid.js";
import { isTunnel, type Passages, through } from "./dungeon.js";

/** The heading with which an arrow leaves a tunnel: its one exit but the way back. */
export const bend = (exits: Sides, heading: Heading): Heading => 31 - Math.clz32(exits ^ (1 << opposite(heading)));

/**
 * The cave where an arrow comes down, or `NOWHERE` if a wall stops it first.
 * `passes` is told of each place that it enters.
 */
export function landing(
  passages: Passages,
  from: Cell,
  aim: Heading,
  distance: number,
  passes?: (place: Cell) => void,
): Cell {
  let place = from;
  let heading = aim;
  for (let caves = 0; caves < distance; ) {
    place = through(passages, place, heading);
    if (place === NOWHERE) return NOWHERE;
    passes?.(place);
    const exits = passages.exits[place];
    if (isTunnel(exits)) heading = bend(exits, heading);
    else caves++;
  }
  return place;
}
