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

/** The end of a command's help. */
export const examples = (...lines: string[]): string => `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
