import type { World, WorldTypes } from "../contract/world.js";
import { SIDE_LETTERS } from "../grid/grid.js";
import { quoted } from "../text/text.js";

// The lines of docs/protocol.md, written and read once for every world.

export const PROTOCOL_VERSION = 1;

/** How a value is spelt: digits, 0 or 1, letters of NESW or `-`, or one of some words. */
export type FieldKind = "number" | "flag" | "sides" | readonly string[];

/** A record's fields, in the order of the line. `maxSteps` is spelt `max_steps` there. */
export type Fields<Values> = { readonly [Key in keyof Values]: FieldKind };

/** What a world's lines hold. */
export interface Vocabulary<T extends WorldTypes = WorldTypes> {
  readonly briefing: Fields<T["briefing"]>;
  readonly observation: Fields<T["observation"]>;
  /** The replies, as a message lists them to someone who gave another. */
  readonly replies: string;
  isAction(text: string): boolean;
}

export interface Line {
  readonly word: string;
  readonly values: ReadonlyMap<string, string>;
}

/** A line that breaks the protocol. */
export class ProtocolError extends Error {}

interface Column {
  readonly field: string;
  readonly key: string;
  readonly kind: FieldKind;
}

const columnCache = new WeakMap<object, Column[]>();

function columnsOf(fields: object): Column[] {
  let columns = columnCache.get(fields);
  if (!columns) {
    const keyOf = (field: string): string => field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
    columns = Object.entries(fields).map(([field, kind]) => ({ field, key: keyOf(field), kind }));
    columnCache.set(fields, columns);
  }
  return columns;
}

function printFields(fields: object, values: unknown): string {
  let text = "";
  for (const { field, key, kind } of columnsOf(fields)) {
    const value = (values as Record<string, unknown>)[field];
    text += ` ${key}=${kind === "flag" ? Number(value) : value === "" ? "-" : value}`;
  }
  return text;
}

export function startLine<T extends WorldTypes>(world: World<T>, briefing: T["briefing"], seed: number): string {
  const fields = printFields(world.vocabulary.briefing, briefing);
  return `start world=${world.name} protocol=${PROTOCOL_VERSION} seed=${seed}${fields}`;
}

export function seeLine<T extends WorldTypes>(world: World<T>, observation: T["observation"]): string {
  return `see${printFields(world.vocabulary.observation, observation)}`;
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

function parseValue(kind: FieldKind, text: string): number | boolean | string | undefined {
  switch (kind) {
    case "number":
      return /^\d+$/.test(text) ? Number(text) : undefined;
    case "flag":
      return text === "1" || text === "0" ? text === "1" : undefined;
    case "sides":
      return text === "-" ? "" : SIDE_LETTERS.find((letters) => letters === text && text !== "");
    default:
      return kind.find((word) => word === text);
  }
}

/** The record that a line holds. Keys that it does not know are ignored. Throws a `ProtocolError`. */
export function parseFields<Values>(fields: Fields<Values>, { values }: Line): Values {
  const record: Record<string, unknown> = {};
  for (const { field, key, kind } of columnsOf(fields)) {
    const text = values.get(key);
    if (text === undefined) throw new ProtocolError(`The key ${key} is missing.`);
    record[field] = parseValue(kind, text);
    if (record[field] === undefined) throw new ProtocolError(`${key} cannot be ${quoted(text)}.`);
  }
  return record as Values;
}
