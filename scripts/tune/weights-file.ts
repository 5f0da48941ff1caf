import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";

const SIGNIFICANT_DIGITS = 4;
const BIOME = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");

function rounded(key: string, value: unknown): unknown {
  if (typeof value !== "number" || Number.isInteger(value)) return value;
  if (!Number.isFinite(value)) throw new RangeError(`The weight "${key}" is ${value}.`);
  return Number(value.toPrecision(SIGNIFICANT_DIGITS));
}

/** Weights as the text of a JSON file: rounded, and laid out as the linter wants them. */
export const printWeights = (weights: unknown): string =>
  execFileSync(process.execPath, [BIOME, "format", "--stdin-file-path=weights.json"], {
    input: JSON.stringify(weights, rounded, 2),
    encoding: "utf8",
  });
