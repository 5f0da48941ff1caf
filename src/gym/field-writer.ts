export const INT32_MAX = 2 ** 31 - 1;

/** The 32 bits of a record that hold a field. A wider column's other bits are always 0. */
export interface FieldSlot {
  readonly field: string;
  readonly word: number;
  /** Absent for a number or a boolean. */
  readonly codes?: ReadonlyMap<unknown, number>;
}

/** Writes a briefing or an observation into the record that starts at the word `first`. */
export type FieldWriter = (values: unknown, words: Int32Array, first: number) => void;

/**
 * Compiles a line for each field: a loop that reads them by name would take longer than the game's step. The names come
 * from a world's spaces, never from a user.
 */
export function compileWriter(slots: readonly FieldSlot[]): FieldWriter {
  const lines = slots.map(({ field, word, codes }, index) => {
    const value = `values[${JSON.stringify(field)}]`;
    return `words[first + ${word}] = ${codes ? `codes[${index}].get(${value})` : `Math.min(+${value}, ${INT32_MAX})`};`;
  });
  const make = new Function("codes", `return (values, words, first) => {${lines.join("\n")}};`);
  return make(slots.map(({ codes }) => codes));
}

const FLAGS_WORDS = new Int32Array(
  Uint8Array.from({ length: 4 * 16 }, (_, byte) => (Math.floor(byte / 4) >> (byte % 4)) & 1).buffer,
);

/** The lowest four bits as four bytes of 0 or 1. */
export const flagsWord = (bits: number): number => FLAGS_WORDS[bits & 15];
