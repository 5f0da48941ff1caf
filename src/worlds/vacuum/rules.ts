import type { Rule } from "../../core/contract/rules.js";
import { power } from "../../core/math.js";
import { quoted } from "../../core/text/text.js";
import { CHARGING_STEPS } from "./house.js";

/** What a stay on the dock adds to the battery: `units / steps`, both whole, so that charging is exact. */
export interface ChargeRate {
  readonly units: number;
  readonly steps: number;
}

const UNITS = /^(\d{1,6})(?:\.(\d{1,3}))?$/;
const SHARE = /^1\/([1-9]\d{0,5})(?::(down|up))?$/;

const charge: Rule<string> = {
  about:
    "what a stay on the dock adds: a share of the battery, which :down or :up rounds to whole units " +
    "(1/10, 1/20:down), or a number of units (1, 2.5)",
  standard: `1/${CHARGING_STEPS}`,
  parse: (text) => (SHARE.test(text) ? text : UNITS.test(text) ? String(Number(text)) : undefined),
};

export const RULES = { charge };

/** The rate that a value of the rule `charge` gives a battery of this size. Its `units` may be 0. */
export function chargeRateOf(value: string | undefined, maxBattery: number): ChargeRate {
  const text = value ?? charge.standard;
  const [, whole, decimals = ""] = UNITS.exec(text) ?? [];
  if (whole) return { units: Number(whole + decimals), steps: power(10, decimals.length) };
  const [, stays, rounding] = SHARE.exec(text) ?? [];
  if (!stays) throw new RangeError(`The rule charge cannot be ${quoted(text)}.`);
  const steps = Number(stays);
  if (!rounding) return { units: maxBattery, steps };
  return { units: (rounding === "up" ? Math.ceil : Math.floor)(maxBattery / steps), steps: 1 };
}
