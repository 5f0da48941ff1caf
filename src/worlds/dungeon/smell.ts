import { type Cell, NOWHERE } from "../../core/grid/grid.js";
import { type Passages, type Smell, through } from "./dungeon.js";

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
