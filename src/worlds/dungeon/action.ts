import type { Heading } from "../../core/grid/grid.js";

// Reading an action's text.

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
