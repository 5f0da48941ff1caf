import { InvalidArgumentError, Option } from "commander";
import type { ChargeRate } from "../core/contract/audit.js";
import { UserError } from "../system/user-error.js";

const ROUNDINGS: Readonly<Record<string, (value: number) => number>> = { down: Math.floor, up: Math.ceil };

/** A rate, with the words that named it. */
export interface NamedRate {
  readonly text: string;
  readonly rate: ChargeRate;
}

export function parseChargeRate(text: string): NamedRate {
  const [, whole, decimals = ""] = text.match(/^(\d{1,6})(?:\.(\d{1,3}))?$/) ?? [];
  if (whole) return { text, rate: () => ({ units: Number(whole + decimals), steps: 10 ** decimals.length }) };
  const [, stays, rounding] = text.match(/^1\/([1-9]\d{0,5})(?::(down|up))?$/) ?? [];
  if (!stays)
    throw new InvalidArgumentError("Give a share of the battery (1/20, 1/20:down, 1/20:up) or units (1, 2.5).");
  const steps = Number(stays);
  const round = ROUNDINGS[rounding];
  return { text, rate: (size) => (round ? { units: round(size / steps), steps: 1 } : { units: size, steps }) };
}

/** Every other format has one rate, and to pass over the flag in silence would mislead. */
export function requirePlainFormat(format: string | undefined): void {
  if (format !== "plain") throw new UserError("--charge-rate is only for the vacuum's plain format.");
}

export function chargeRateOption(): Option {
  return new Option(
    "--charge-rate <rate>",
    "in the plain vacuum format, what a stay on the dock adds: a share of the battery, which :down or :up " +
      "rounds to whole units, or a number of units (default: 1/20)",
  ).argParser(parseChargeRate);
}
