import type { Game } from "../core/contract/game.js";
import type { LearnableWorld, Learning, Tracker } from "../core/contract/learning.js";
import type { Field } from "../core/contract/spaces.js";
import { SIDE_LETTERS } from "../core/grid/grid.js";
import { SpatialMemory } from "../core/grid/spatial-memory.js";
import { keyOf } from "../core/play/protocol.js";

export interface EncodingOptions {
  /** The side of the memory's view, or 0. */
  readonly memory: number;
  /** Whether an action that the mask rules out only wastes the step. */
  readonly waste: boolean;
}

/** The Gymnasium space of a part of the observation. A box has a bound for each layer. */
type Space =
  | { readonly type: "discrete"; readonly count: number }
  | { readonly type: "binary" }
  | { readonly type: "box"; readonly low: number; readonly high: readonly number[] };

/** One value of every game, side by side, as NumPy is to read it. */
interface Column {
  readonly name: string;
  readonly offset: number;
  readonly dtype: keyof typeof BYTES;
  /** Of one game's value. */
  readonly shape: readonly number[];
  readonly space?: Space;
}

const BYTES = { int8: 1, uint8: 1, bool: 1, int32: 4, int64: 8, float64: 8 } as const;
const INT32_MAX = 2 ** 31 - 1;

/** Each four bits as four bytes of 0 or 1. */
const FLAGS = new Int32Array(Uint8Array.from({ length: 4 * 16 }, (_, byte) => ((byte >> 2) >> (byte & 3)) & 1).buffer);
const SIDES_CODES = new Map(SIDE_LETTERS.map((letters, sides) => [letters, FLAGS[sides]]));

/** Where a field's 32 bits lie for game 0, and how far apart for the next. A wider column's other bits stay 0. */
interface Slot {
  readonly field: string;
  readonly word: number;
  readonly stride: number;
  /** An expression for those bits, in terms of `value`. */
  readonly code: string;
}

type FieldWriter = (values: unknown, index: number) => void;

/**
 * Compiles a line for each field: a loop that reads them by name doubles the time of a dungeon's step. The names come
 * from a world's spaces, never from a user.
 */
function fieldWriter(slots: readonly Slot[], words: Int32Array): FieldWriter {
  const lines = slots.map(
    ({ field, word, stride, code }) => `value = values.${field}; words[${word} + ${stride} * index] = ${code};`,
  );
  const make = new Function("words", "sides", `return (values, index) => { let value; ${lines.join("\n")} };`);
  return make(words, SIDES_CODES);
}

/**
 * Turns what the agents of some games are told into numbers, in one buffer that is the reply to Python. Environments
 * and `serve` share it, so a policy meets the same in both. The buffer holds a column for each value, so that a step of
 * all the games writes it from end to end.
 */
export class Encoder {
  readonly learning: Learning;
  readonly columns: Column[] = [];
  /** By their numbers in the column. A game that goes on has none. */
  readonly outcomes: readonly (string | undefined)[];
  readonly bytes: Uint8Array;
  /** Each game's actions so far. */
  readonly steps: Int32Array;
  private readonly words: Int32Array;
  private readonly floats: Float64Array;
  private readonly at;
  private readonly writeBriefing: FieldWriter;
  private readonly writeObservation: FieldWriter;
  /** A mask is written four actions to a word. */
  private readonly maskWords: number;
  private readonly masks: Int32Array;
  private readonly trackers: Tracker<unknown, string>[];
  private readonly memories: SpatialMemory[] = [];
  private size = 0;

  constructor(
    world: LearnableWorld,
    private readonly count: number,
    private readonly options: EncodingOptions,
  ) {
    if (!world.learning) throw new RangeError(`The ${world.name} has no environment.`);
    this.learning = world.learning;
    const { actions, outcomes, layers } = this.learning;
    this.outcomes = [undefined, "failed", ...outcomes];
    this.maskWords = Math.ceil(actions.length / 4);
    const [observation, briefing] = [world.spaces.observation, world.spaces.briefing].map((fields) =>
      Object.entries(fields).map(([field, space]) => this.addField(field, space)),
    );
    const [side, high] = [options.memory, Object.values(layers)];
    this.at = {
      previous: this.add("previous_action", "int64", [], { type: "discrete", count: actions.length + 1 }) / 4,
      steps: this.add("steps", "int32", [1], { type: "box", low: 0, high: [INT32_MAX] }) / 4,
      memory: side && this.add("memory", "uint8", [high.length, side, side], { type: "box", low: 0, high }),
      mask: this.add("action_mask", "int8", [4 * this.maskWords]) / 4,
      reward: this.add("reward", "float64") / 8,
      terminated: this.add("terminated", "bool"),
      truncated: this.add("truncated", "bool"),
      outcome: this.add("outcome", "uint8"),
      won: this.add("won", "bool"),
      score: this.add("score", "float64") / 8,
    };
    this.bytes = new Uint8Array(this.size);
    this.words = new Int32Array(this.bytes.buffer);
    this.floats = new Float64Array(this.bytes.buffer);
    this.steps = this.words.subarray(this.at.steps, this.at.steps + count);
    this.writeObservation = fieldWriter(observation, this.words);
    this.writeBriefing = fieldWriter(briefing, this.words);
    this.masks = new Int32Array(count);
    this.trackers = Array.from({ length: count });
  }

  begin(index: number, briefing: unknown): void {
    const { learning } = this;
    const memory = this.options.memory > 0 ? new SpatialMemory(Object.values(learning.layers)) : undefined;
    if (memory) this.memories[index] = memory;
    this.trackers[index] = learning.track(briefing, memory);
    this.steps[index] = -1;
    this.writeBriefing(briefing, index);
  }

  /** @param played The number of the action that led to this observation, or the count of actions for none. */
  observe(index: number, observation: unknown, played: number): void {
    const { words, at, maskWords } = this;
    const { actions } = this.learning;
    this.writeObservation(observation, index);
    words[at.previous + 2 * index] = played;
    this.steps[index]++;
    const mask = this.trackers[index].observe(observation, played < actions.length ? actions[played] : undefined);
    this.masks[index] = mask;
    for (let word = 0; word < maskWords; word++)
      words[at.mask + maskWords * index + word] = FLAGS[(mask >> (4 * word)) & 15];
  }

  /** The number of the action to play for a policy's choice. */
  actionFor(index: number, choice: number): number {
    if (!this.options.waste || (this.masks[index] >> choice) & 1) return choice;
    const { learning } = this;
    return learning.actions.indexOf(learning.substitute(learning.actions[choice]));
  }

  /** Forgets the last step's rewards and endings. */
  clearResults(): void {
    this.floats.fill(0, this.at.reward);
  }

  writeReward(index: number, reward: number): void {
    this.floats[this.at.reward + index] = reward;
  }

  writeEnding(index: number, game: Game): void {
    const { bytes, at } = this;
    bytes[(game.isTruncated() ? at.truncated : at.terminated) + index] = 1;
    bytes[at.outcome + index] = this.outcomes.indexOf(game.outcome);
    bytes[at.won + index] = Number(game.won);
    this.floats[at.score + index] = game.score;
  }

  /** The whole buffer, with the memories' views brought up to date. */
  finish(): Uint8Array {
    const side = this.options.memory;
    if (side === 0) return this.bytes;
    const length = Object.keys(this.learning.layers).length * side * side;
    for (const [index, memory] of this.memories.entries())
      memory.view(side, this.bytes, this.at.memory + index * length);
    return this.bytes;
  }

  /** What python/src/fogwalk/_layout.py reads. */
  toJSON(): object {
    const { columns, size, outcomes, learning } = this;
    return { columns, size, outcomes, actions: learning.actions, layers: Object.keys(learning.layers) };
  }

  private addField(field: string, space: Field): Slot {
    const slot = (dtype: Column["dtype"], shape: number[], its: Space, code: string): Slot => {
      const word = this.add(keyOf(field), dtype, shape, its) / 4;
      return { field, word, stride: dtype === "int64" ? 2 : 1, code };
    };
    switch (space.type) {
      case "integer": {
        const high = [Math.min(space.max, INT32_MAX)];
        return slot("int32", [1], { type: "box", low: space.min, high }, `Math.min(value, ${INT32_MAX})`);
      }
      case "boolean":
        return slot("int64", [], { type: "discrete", count: 2 }, "+value");
      case "sides":
        return slot("int8", [4], { type: "binary" }, "sides.get(value)");
      case "enum": {
        const terms = space.values.map((text, code) => `value === ${JSON.stringify(text)} ? ${code} : `);
        return slot("int64", [], { type: "discrete", count: terms.length }, `${terms.join("")}0`);
      }
    }
  }

  /** Gives the new column's place, in bytes. */
  private add(name: string, dtype: Column["dtype"], shape: readonly number[] = [], space?: Space): number {
    const offset = this.size;
    this.columns.push({ name, offset, dtype, shape, space });
    this.size += 8 * Math.ceil(shape.reduce((bytes, length) => bytes * length, this.count * BYTES[dtype]) / 8);
    return offset;
  }
}
