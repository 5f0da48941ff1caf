// How an action's text is read, how an arrow flies, and how smell travels.
import { type Cell, type Heading, NOWHERE, opposite, type Sides } from "../../core/grid/grid.js";
import { isTunnel, type Passages, type Smell, through } from "./dungeon.js";

const [SHOOT, SPACE, ZERO] = [..."s 0"].map((char) => char.charCodeAt(0));
const HEADING_BY_CODE = Int8Array.from({ length: 128 }, (_, code) => "nesw".indexOf(String.fromCharCode(code)));

/** The way that a move or a shot is aimed. */
export const headingOf = (action: string): Heading => HEADING_BY_CODE[action.charCodeAt(2)];

/** A shot's distance, or 0 for what is not a shot. A regular expression would take most of a step's time. */
export function distanceOf(text: string): number {
  const spaced = text.charCodeAt(1) === SPACE && text.charCodeAt(3) === SPACE;
  if (text.charCodeAt(0) !== SHOOT || !spaced || !(headingOf(text) >= 0) || text.charCodeAt(4) === ZERO) return 0;
  let distance = 0;
  for (let at = 4; at < text.length; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit < 0 || digit > 9) return 0;
    distance = 10 * distance + digit;
  }
  return distance;
}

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

/** The places at most `moves` along passages from this one, itself first. */
export function placesWithin(passages: Passages, from: Cell, moves: number): Cell[] {
  const places = [from];
  for (let ring = 0, next = 0; ring < moves; ring++) {
    for (const ringEnd = places.length; next < ringEnd; next++) {
      for (let heading = 0; heading < 4; heading++) {
        const place = through(passages, places[next], heading);
        if (place !== NOWHERE && !places.includes(place)) places.push(place);
      }
    }
  }
  return places;
}

/** What is smelt in a place, where `health` is above 0 for each living Otyugh. */
export function smellAt(passages: Passages, health: Uint8Array, cell: Cell): Smell {
  if (health[cell] > 0) return "pungent";
  let distant = NOWHERE;
  for (let heading = 0; heading < 4; heading++) {
    const near = through(passages, cell, heading);
    if (near === NOWHERE) continue;
    if (health[near] > 0) return "pungent";
    for (let onward = 0; onward < 4; onward++) {
      const far = through(passages, near, onward);
      // One Otyugh reached by two routes is still one.
      if (far === NOWHERE || health[far] === 0 || far === distant) continue;
      if (distant !== NOWHERE) return "pungent";
      distant = far;
    }
  }
  return distant === NOWHERE ? "none" : "faint";
}
