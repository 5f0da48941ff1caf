import type { LearnableWorld, Learning } from "../core/contract/learning.js";
import type { Field } from "../core/contract/spaces.js";
import { SIDE_LETTERS } from "../core/grid/grid.js";
import { keyOf } from "../core/play/protocol.js";
import { compileWriter, type FieldSlot, type FieldWriter, flagsWord, INT32_MAX } from "./field-writer.js";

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

/** A set of sides as four bytes of 0 or 1. */
const SIDES_CODES = new Map(SIDE_LETTERS.map((letters, sides) => [letters, flagsWord(sides)]));

/** Where each value lies in the fixed-size record that a game has in every reply. It follows from the world's spaces. */
export class RecordLayout {
  readonly columns: Column[] = [];
  readonly bytes: number;
  readonly learning: Learning<unknown, unknown, string>;
  readonly writeObservation: FieldWriter;
  readonly writeBriefing: FieldWriter;
  /** The action mask is written four actions to a word, and padded to whole words. */
  readonly maskWords: number;
  readonly offsets: Readonly<Record<Offset, number>>;
  private end = 0;

  /** @param side The side of the memory's view, or 0 for none. */
  constructor(
    world: LearnableWorld,
    readonly side: number,
  ) {
    if (!world.learning) throw new RangeError(`The ${world.name} has no environment.`);
    this.learning = world.learning;
    const writer = (fields: Readonly<Record<string, Field>>): FieldWriter =>
      compileWriter(Object.entries(fields).map(([field, space]) => this.addField(field, space)));
    this.writeObservation = writer(world.spaces.observation);
    this.writeBriefing = writer(world.spaces.briefing);
    this.maskWords = Math.ceil(this.learning.actions.length / BYTES.int32);
    const high = Object.values(this.learning.layers);
    this.offsets = {
      steps: side && this.add("steps", "int32", [1], { type: "box", low: 0, high: [INT32_MAX] }),
      memory: side && this.add("memory", "uint8", [high.length, side, side], { type: "box", low: 0, high }),
      mask: this.add("action_mask", "int8", [this.learning.actions.length], undefined, BYTES.int32),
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

  private addField(field: string, space: Field): FieldSlot {
    const word = (...column: [Column["dtype"], number[], Column["space"]]): number =>
      this.add(keyOf(field), ...column) / BYTES.int32;
    switch (space.type) {
      case "integer": {
        const high = [Math.min(space.max, INT32_MAX)];
        return { field, word: word("int32", [1], { type: "box", low: space.min, high }) };
      }
      case "boolean":
        return { field, word: word("int64", [], { type: "discrete", values: [false, true] }) };
      case "sides":
        return { field, word: word("int8", [4], { type: "binary" }), codes: SIDES_CODES };
      case "enum": {
        const codes = new Map(space.values.map((value, code) => [value, code]));
        return { field, word: word("int64", [], { type: "discrete", values: space.values }), codes };
      }
    }
  }

  /** @param alignment The column starts and ends at a multiple of this many bytes. */
  private add(
    name: string,
    dtype: Column["dtype"],
    shape: readonly number[],
    space?: Column["space"],
    alignment: number = BYTES[dtype],
  ): number {
    const aligned = (bytes: number): number => Math.ceil(bytes / alignment) * alignment;
    const offset = aligned(this.end);
    this.columns.push({ name, offset, dtype, shape, space });
    this.end = offset + aligned(shape.reduce((bytes, length) => bytes * length, BYTES[dtype]));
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
