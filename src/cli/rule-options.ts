import type { Command } from "commander";
import { changedRules, type Rulebook, type Rules, ruleLines } from "../core/contract/rules.js";
import { quoted } from "../core/text/text.js";
import { UserError, withUserSettings } from "../system/user-error.js";
import { type Assignment, assignments } from "./arguments.js";

export interface RuleOptions {
  readonly rule?: readonly Assignment[];
}

/** For every command that plays, checks or shows a game of these worlds. */
export function addRuleOptions(command: Command, worlds: readonly Rulebook[]): Command {
  const about = ["vary a rule; repeatable", ...ruleLines(worlds)].join("\n");
  return command.option("--rule <key=value>", about, assignments("charge=1/10"));
}

/** The rules as they were typed, for a command that does not yet know its world. */
export function rulesGiven({ rule = [] }: RuleOptions): Rules {
  const given = new Map<string, string>();
  for (const [key, value] of rule) {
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
