import { listed, quoted } from "../text/text.js";

/** Values for some of a world's rules, such as `{ charge: "1/10" }`. A rule that is left out is standard. */
export type Rules = Readonly<Record<string, string | number>>;

/** A rule that a course may vary. */
export interface Rule<Value extends string | number = string | number> {
  /** What it decides, and the values that it takes. */
  readonly about: string;
  readonly standard: Value;
  /** The value that a text means, in its one spelling, which has no space. Undefined where it means none. */
  parse(text: string): Value | undefined;
}

/** The part of a world that declares its rules. */
export interface Rulebook {
  readonly name: string;
  readonly rules: Readonly<Record<string, Rule>>;
}

/** The rules that are not standard, in the world's order and spelling. Throws a `RangeError` that lists the good ones. */
export function changedRules(world: Rulebook, given: Rules = {}): Rules {
  return rulesByWorld([world], given)[world.name] ?? {};
}

/** Gives each world those of the rules that it has. A world that is left standard is left out. */
export function rulesByWorld(worlds: readonly Rulebook[], given: Rules = {}): Record<string, Rules> {
  const refusal = (cause: string): RangeError => new RangeError(`${cause} ${describeRulebooks(worlds)}`);
  for (const [key, value] of Object.entries(given)) {
    if (value !== undefined && !worlds.some(({ rules }) => Object.hasOwn(rules, key)))
      throw refusal(`There is no rule ${quoted(key)} here.`);
  }
  const byWorld: Record<string, Rules> = {};
  for (const { name, rules } of worlds) {
    for (const [key, rule] of Object.entries(rules)) {
      if (given[key] === undefined) continue;
      const value = rule.parse(String(given[key]));
      if (value === undefined) throw refusal(`The rule ${key} cannot be ${quoted(String(given[key]))}.`);
      if (value !== rule.standard) byWorld[name] = { ...byWorld[name], [key]: value };
    }
  }
  return byWorld;
}

/** A line for each rule that these worlds have. */
export function ruleLines(worlds: readonly Rulebook[]): string[] {
  return worlds.flatMap(({ name, rules }) =>
    Object.entries(rules).map(([key, { about, standard }]) => `${key} (${name}; standard ${standard}): ${about}`),
  );
}

function describeRulebooks(worlds: readonly Rulebook[]): string {
  const lines = ruleLines(worlds);
  if (lines.length > 0) return ["The rules that can be set:", ...lines].join("\n  ");
  return `The ${listed(worlds.map(({ name }) => name))} ${worlds.length === 1 ? "has" : "have"} no rules to set.`;
}

/** `key=value` for each, as the protocol and `--rule` spell them. */
export const printRules = (rules: Rules = {}): string[] =>
  Object.entries(rules).map(([key, value]) => `${key}=${value}`);

/** Both must be in the world's order and spelling, as `changedRules` gives them. */
export const sameRules = (a: Rules | undefined, b: Rules | undefined): boolean =>
  printRules(a).join(" ") === printRules(b).join(" ");

export const describeRules = (rules: Rules | undefined): string => listed(printRules(rules)) || "the standard rules";
