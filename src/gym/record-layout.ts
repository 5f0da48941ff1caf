import type { Learning } from "../core/contract/learning.js";
import type { Field } from "../core/contract/spaces.js";
import type { World } from "../core/contract/world.js";
import { SIDE_LETTERS } from "../core/grid/grid.js";
import { keyOf } from "../core/play/protocol.js";

/** One value of a record, as NumPy is to read it, with the Gymnasium space that holds it. */
export interface Column {
  readonly name: string;
  /** In bytes, from the record's start. */
  readonly offset: number;
  readonly dtype: keyof typeof BYTES;
  readonly shape: readonly number[];
  /** Absent where the value is no part of the observation. */
  readonly space?:
    | { readonly type: "discrete"; readonly values: readonly (string | boolean)[] }
    | { readonly type: "binary" }
    | { readonly type: "box"; readonly low: number; readonly high: readonly number[] };
}

type Offset = "steps" | "memory" | "mask" | "outcome" | "terminated" | "truncated" | "won" | "reward" | "score";

export const BYTES = { int8: 1, uint8: 1, bool: 1, int32: 4, int64: 8, float64: 8 } as const;
export const INT32_MAX = 2 ** 31 - 1;

/** Writes one field's value as the 32 bits at `word`. A wider column's other bits are always 0. */
export interface FieldWriter {
  readonly field: string;
  readonly word: number;
  /** Absent for a number or a boolean. */
  readonly codes?: ReadonlyMap<unknown, number>;
}

/** A set of sides as four bytes of 0 or 1. */
const SIDES_CODES = new Map(
  SIDE_LETTERS.map((letters) => {
    const bytes = Uint8Array.from("NESW", (side) => Number(letters.includes(side)));
    return [letters, new Int32Array(bytes.buffer)[0]];
  }),
);

/** Where each value lies in the fixed-size record that a game has in every reply. It follows from the world's spaces. */
export class RecordLayout {
  readonly columns: Column[] = [];
  readonly bytes: number;
  readonly learning: Learning<unknown, unknown, string>;
  readonly observation: readonly FieldWriter[];
  readonly briefing: readonly FieldWriter[];
  readonly offsets: Readonly<Record<Offset, number>>;
  private end = 0;

  /** @param side The side of the memory's view, or 0 for none. */
  constructor(
    world: World,
    readonly side: number,
  ) {
    if (!world.learning) throw new RangeError(`The ${world.name} has no environment.`);
    this.learning = world.learning;
    const writers = (fields: Readonly<Record<string, Field>>): FieldWriter[] =>
      Object.entries(fields).map(([field, space]) => this.addField(field, space));
    this.observation = writers(world.spaces.observation);
    this.briefing = writers(world.spaces.briefing);
    const high = Object.values(this.learning.layers);
    this.offsets = {
      steps: side && this.add("steps", "int32", [1], { type: "box", low: 0, high: [INT32_MAX] }),
      memory: side && this.add("memory", "uint8", [high.length, side, side], { type: "box", low: 0, high }),
      mask: this.add("action_mask", "int8", [this.learning.actions.length]),
      outcome: this.add("outcome", "uint8", []),
      terminated: this.add("terminated", "bool", []),
      truncated: this.add("truncated", "bool", []),
      won: this.add("won", "bool", []),
      // The widest come last, so that the next record starts aligned.
      reward: this.add("reward", "float64", []),
      score: this.add("score", "float64", []),
    };
    this.bytes = this.end;
  }

  private addField(field: string, space: Field): FieldWriter {
    const word = (...column: [Column["dtype"], number[], Column["space"]]): number =>
      this.add(keyOf(field), ...column) / BYTES.int32;
    switch (space.type) {
      case "integer": {
        const high = [Math.min(space.max, INT32_MAX)];
        return { field, word: word("int32", [1], { type: "box", low: space.min, high }), codes: undefined };
      }
      case "boolean":
        return { field, word: word("int64", [], { type: "discrete", values: [false, true] }), codes: undefined };
      case "sides":
        return { field, word: word("int8", [4], { type: "binary" }), codes: SIDES_CODES };
      case "enum": {
        const codes = new Map(space.values.map((value, code) => [value, code]));
        return { field, word: word("int64", [], { type: "discrete", values: space.values }), codes };
      }
    }
  }

  private add(name: string, dtype: Column["dtype"], shape: readonly number[], space?: Column["space"]): number {
    const offset = Math.ceil(this.end / BYTES[dtype]) * BYTES[dtype];
    this.columns.push({ name, offset, dtype, shape, space });
    this.end = offset + shape.reduce((bytes, length) => bytes * length, BYTES[dtype]);
    return offset;
  }
}

/** One buffer of records, seen as each type of number. */
export class Records {
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
  readonly floats: Float64Array;

  constructor(
    readonly layout: RecordLayout,
    count: number,
  ) {
    this.bytes = new Uint8Array(count * layout.bytes);
    this.words = new Int32Array(this.bytes.buffer);
    this.floats = new Float64Array(this.bytes.buffer);
  }
}
