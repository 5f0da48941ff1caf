import { MAX_CELLS } from "../limits.js";
import { grouped, listed, quoted } from "../text/text.js";
import type { Field } from "./spaces.js";

export interface GenerateOptions {
  readonly seed: number;
  /** One of the world's `families`. By default the seed chooses. */
  readonly family?: string;
  /** The length of a side, in cells. By default the seed chooses a size and a shape. */
  readonly size?: number;
  /** Which file format the map is for, where the world has several. */
  readonly format?: string;
  /** Make a map like those that courses test with, which perhaps cannot be won. `family` is then one of `hardFamilies`. */
  readonly hard?: boolean;
  /** Settings to fix, such as `{ steps: 200 }`. */
  readonly settings?: MapSettings;
}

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

/** Values for settings that a generator would otherwise choose, such as `{ steps: 200 }`. */
export type MapSettings = Readonly<Record<string, string | number | boolean>>;

/** The settings, checked against a world's. Throws a `RangeError` that says what is allowed. */
export function fixedSettings<Values>(
  fields: { readonly [Key in keyof Values]: Field },
  given: MapSettings = {},
): Partial<Values> {
  const entries = Object.entries(given).map(([key, value]) => {
    if (Object.hasOwn(fields, key)) return [key, parseSetting(key, fields[key as keyof Values], String(value))];
    throw new RangeError(`There is no setting ${quoted(key)}. Choose ${listed(Object.keys(fields), "or")}.`);
  });
  return Object.fromEntries(entries);
}

function parseSetting(key: string, field: Field, text: string): number | boolean {
  if (field.type !== "integer") {
    if (/^(true|false|1|0)$/i.test(text)) return /^(true|1)$/i.test(text);
    throw new RangeError(`The setting ${key} must be true or false, not ${quoted(text)}.`);
  }
  if (/^\d+$/.test(text) && Number(text) >= field.min && Number(text) <= field.max) return Number(text);
  throw new RangeError(
    `The setting ${key} must be a whole number from ${field.min} to ${grouped(field.max)}, not ${quoted(text)}.`,
  );
}
