import { MAX_CELLS } from "../limits.js";
import { grouped, listed, quoted } from "../text/text.js";

/** The value asked for, if it is one of the choices. Throws a `RangeError` that lists them if not. */
export function oneOf<Choice extends string>(what: string, asked: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((name) => name === asked);
  if (choice === undefined)
    throw new RangeError(`There is no ${what} ${quoted(asked)}. Choose ${listed(choices, "or")}.`);
  return choice;
}

/** The side asked for, if a map can have it. Throws a `RangeError` if not. */
export function checkedSize(size: number, least: number, mostCells = MAX_CELLS): number {
  const most = Math.floor(Math.sqrt(mostCells));
  if (Number.isInteger(size) && size >= least && size <= most) return size;
  throw new RangeError(`The size must be a whole number from ${least} to ${grouped(most)}.`);
}
