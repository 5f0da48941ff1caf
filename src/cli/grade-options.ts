import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_LIMITS } from "../arena/agents/limits.js";
import type { World } from "../core/contract/world.js";
import type { GradeOptions } from "../grading/grade.js";
import type { Policy } from "../grading/plan.js";
import { Suite } from "../grading/suite.js";
import { WORLDS } from "../worlds/index.js";
import { REPORT_FORMS } from "../worlds/vacuum/report.js";
import { wholeNumber } from "./arguments.js";
import { seconds } from "./limit-options.js";
import { addRuleOptions, type RuleOptions, rulesFor } from "./rule-options.js";
import { warn } from "./terminal.js";

export const GRADABLE_WORLDS = WORLDS.filter(({ audit }) => audit);

/** The options that `grade` and `class` share. */
export interface GradeFlags extends Policy, RuleOptions {
  readonly format?: string;
  readonly report?: string;
  readonly gameTimeout: number;
  readonly memoryLimit: number;
}

const DEFAULT_SECONDS = 10;

const added = (value: string, before: readonly string[] = []): string[] => [...before, value];

function addedPoints(text: string, before: GradeFlags["points"] = []): GradeFlags["points"] {
  const [, group, points] = text.match(/^(.+)=(\d{1,9}(?:\.\d+)?)$/) ?? [];
  if (!group) throw new InvalidArgumentError("Give a group and its points, such as header=10.");
  return [...before, [group, Number(points)]];
}

export function addGradeOptions(command: Command): Command {
  command.option("--format <format>", "the vacuum's file format: house or plain (default: house)");
  command.addOption(new Option("--report <form>", "the form of a .house report (default: full)").choices(REPORT_FORMS));
  return addRuleOptions(command, GRADABLE_WORLDS)
    .option("--only <group[/case]>", "run only this group or case", added)
    .option("--maps <folder>", "add a group of your own maps, named after the folder", added)
    .option("--points <group=points>", "what a group is worth (default: 1 for each case)", addedPoints)
    .option("--skip <group>", "switch a group off", added)
    .option("--hide <group>", "show nothing of a group's cases but their points, and use the sandbox", added)
    .option("--game-timeout <seconds>", "the program's time for one case", seconds, DEFAULT_SECONDS)
    .option("--memory-limit <MiB>", "its memory, with all that it starts", wholeNumber(1), DEFAULT_LIMITS.memory);
}

/** @param pluginProgram Whether the program plays a folder of plug-ins on a folder of maps. */
export function suiteFrom(world: World, flags: GradeFlags, pluginProgram = false): Suite {
  const { format, report, maps, points, skip, hide, reveal, only } = flags;
  const rules = rulesFor(world, flags);
  return new Suite(world, { format, report, rules, pluginProgram, maps, points, skip, hide, reveal, only }, warn);
}

export const caseLimitsFrom = (flags: GradeFlags): Pick<GradeOptions, "seconds" | "memory"> => ({
  seconds: flags.gameTimeout,
  memory: flags.memoryLimit,
});

/** The flags that grade one case again. Only those that bear on it, so that no other folder of maps is named. */
export function flagsToRepeat(flags: GradeFlags, { id, folder }: { id: string; folder?: string }): string[] {
  const values = {
    "--format": flags.format,
    "--report": flags.report,
    "--game-timeout": flags.gameTimeout !== DEFAULT_SECONDS && flags.gameTimeout,
    "--memory-limit": flags.memoryLimit !== DEFAULT_LIMITS.memory && flags.memoryLimit,
    "--maps": folder,
    "--only": id,
  };
  const rules = (flags.rule ?? []).flatMap(([key, value]) => ["--rule", `${key}=${value}`]);
  return [...rules, ...Object.entries(values).flatMap(([flag, value]) => (value ? [flag, String(value)] : []))];
}
