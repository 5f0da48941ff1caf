import { printRules, type Rule, type Rules } from "../contract/rules.js";
import { type Field, type Fields, integer } from "../contract/spaces.js";
import type { World, WorldTypes } from "../contract/world.js";
import { SIDE_LETTERS } from "../grid/grid.js";
import { quoted } from "../text/text.js";

// The lines of docs/protocol.md, written and read once for every world.

export const PROTOCOL_VERSION = 1;

export interface Line {
  readonly word: string;
  readonly values: ReadonlyMap<string, string>;
}

/** A line that breaks the protocol. */
export class ProtocolError extends Error {}

interface Column {
  readonly field: string;
  readonly key: string;
  readonly space: Field;
}

const columnCache = new WeakMap<object, Column[]>();

/** `maxSteps` is spelt `max_steps` in a line. */
export const keyOf = (field: string): string => field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

function columnsOf(fields: Fields<unknown>): Column[] {
  let columns = columnCache.get(fields);
  if (!columns) {
    columns = Object.entries(fields).map(([field, space]) => ({ field, key: keyOf(field), space }));
    columnCache.set(fields, columns);
  }
  return columns;
}

function printFields(fields: Fields<unknown>, values: unknown): string {
  let text = "";
  for (const { field, key, space } of columnsOf(fields)) {
    const value = (values as Record<string, unknown>)[field];
    text += ` ${key}=${space.type === "boolean" ? Number(value) : value === "" ? "-" : value}`;
  }
  return text;
}

export function startLine<T extends WorldTypes>(world: World<T>, briefing: T["briefing"], seed: number): string {
  const fields = printFields(world.spaces.briefing, briefing);
  const rules = Object.entries(briefing as Rules).filter(([key]) => Object.hasOwn(world.rules, key));
  const start = `start world=${world.name} protocol=${PROTOCOL_VERSION} seed=${seed}${fields}`;
  return [start, ...printRules(Object.fromEntries(rules))].join(" ");
}

export function seeLine<T extends WorldTypes>(world: World<T>, observation: T["observation"]): string {
  return `see${printFields(world.spaces.observation, observation)}`;
}

export const endLine = (outcome: string, steps: number): string => `end outcome=${outcome} steps=${steps}`;

export function parseLine(text: string): Line {
  const [word, ...pairs] = text.trim().split(/\s+/);
  const values = new Map<string, string>();
  for (const pair of pairs) {
    const equals = pair.indexOf("=");
    if (equals > 0) values.set(pair.slice(0, equals), pair.slice(equals + 1));
  }
  return { word, values };
}

/** Ranges are not held against a line, since another referee may deal in larger maps than ours. */
function parseValue(space: Field, text: string): number | boolean | string | undefined {
  switch (space.type) {
    case "integer":
      return /^\d+$/.test(text) ? Number(text) : undefined;
    case "boolean":
      return text === "1" || text === "0" ? text === "1" : undefined;
    case "sides":
      return text === "-" ? "" : SIDE_LETTERS.find((letters) => letters === text && text !== "");
    case "enum":
      return space.values.find((word) => word === text);
  }
}

/** The record that a line holds. Keys that it does not know are ignored. Throws a `ProtocolError`. */
export function parseFields<Values>(fields: Fields<Values>, { values }: Line): Values {
  const record: Record<string, unknown> = {};
  for (const { field, key, space } of columnsOf(fields)) {
    const text = values.get(key);
    if (text === undefined) throw new ProtocolError(`The key ${key} is missing.`);
    record[field] = parseValue(space, text);
    if (record[field] === undefined) throw new ProtocolError(`${key} cannot be ${quoted(text)}.`);
  }
  return record as Values;
}

/** The rules that a `start` line changes. Throws a `ProtocolError`. */
export function parseRules(rules: Readonly<Record<string, Pick<Rule, "standard">>>, line: Line): Rules {
  const parsed: Record<string, string | number> = {};
  for (const [key, { standard }] of Object.entries(rules)) {
    const text = line.values.get(key);
    if (text === undefined) continue;
    parsed[key] =
      typeof standard === "string" ? text : parseFields<Record<string, number>>({ [key]: NUMBER }, line)[key];
  }
  return parsed;
}

const NUMBER = integer(0, Number.MAX_SAFE_INTEGER);
export const START_FIELDS = { protocol: NUMBER, seed: NUMBER };
