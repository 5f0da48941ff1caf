import type { Command } from "commander";
import { changedRules, type Rulebook, type Rules, ruleLines } from "../core/contract/rules.js";
import { quoted } from "../core/text/text.js";
import { UserError, withUserSettings } from "../system/user-error.js";
import { type Assignment, assignments } from "./arguments.js";

export interface RuleOptions {
  readonly rule?: readonly Assignment[];
  readonly chargeRate?: string;
}

/** For every command that plays, checks or shows a game of these worlds. */
export function addRuleOptions(command: Command, worlds: readonly Rulebook[]): Command {
  const about = ["vary a rule; repeatable", ...ruleLines(worlds)].join("\n");
  command.option("--rule <key=value>", about, assignments("charge=1/10"));
  if (worlds.some(({ rules }) => "charge" in rules))
    command.option("--charge-rate <rate>", "the same as --rule charge=<rate>");
  return command;
}

/** The rules as they were typed, for a command that does not yet know its world. */
export function rulesGiven({ rule = [], chargeRate }: RuleOptions): Rules {
  const given = new Map<string, string>();
  for (const [key, value] of chargeRate === undefined ? rule : [...rule, ["charge", chargeRate]]) {
    const earlier = given.get(key) ?? value;
    if (earlier !== value)
      throw new UserError(`The rule ${quoted(key)} is set twice: to ${quoted(earlier)} and ${quoted(value)}.`);
    given.set(key, value);
  }
  return Object.fromEntries(given);
}

/** The rules that the options change in this world. Throws a `UserError` that lists the good ones. */
export const rulesFor = (world: Rulebook, options: RuleOptions): Rules =>
  withUserSettings(() => changedRules(world, rulesGiven(options)));
