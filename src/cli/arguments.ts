import { InvalidArgumentError } from "commander";

/** A parser, for commander, of whole numbers within bounds. */
export function wholeNumber(least = 0, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= least && value <= most) return value;
    const upper = most < Number.MAX_SAFE_INTEGER || value > most ? ` to ${most}` : "";
    throw new InvalidArgumentError(`Give a whole number from ${least}${upper}.`);
  };
}

/** A parser, for commander, of the seed of a batch of maps. */
export function batchSeed(text: string): bigint {
  if (/^\d+$/.test(text)) return BigInt(text);
  throw new InvalidArgumentError("Give a whole number from 0.");
}

export type Assignment = readonly [key: string, value: string];

/** A parser, for commander, of a `key=value` option that may be repeated. */
export function assignments(example: string): (text: string, before?: readonly Assignment[]) => Assignment[] {
  return (text, before = []) => {
    const [, key, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
    if (!key) throw new InvalidArgumentError(`Give a key and its value, such as ${example}.`);
    return [...before, [key.trim(), value.trim()]];
  };
}

/** The end of a command's help. */
export const examples = (...lines: string[]): string => `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
