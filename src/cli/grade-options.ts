import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_LIMITS, type Limits } from "../arena/agents/limits.js";
import type { World } from "../core/contract/world.js";
import { MAX_MATCH_GAMES } from "../core/limits.js";
import { AgentSuite } from "../grading/agents/suite.js";
import type { GradeOptions } from "../grading/grade.js";
import type { Policy } from "../grading/plan.js";
import { Suite } from "../grading/suite.js";
import { UserError } from "../system/user-error.js";
import { WORLDS } from "../worlds/index.js";
import { REPORT_FORMS } from "../worlds/vacuum/report.js";
import { batchSeed, wholeNumber } from "./arguments.js";
import { seconds } from "./limit-options.js";
import { addRuleOptions, type RuleOptions, rulesFor } from "./rule-options.js";
import { warn } from "./terminal.js";

export const GRADABLE_WORLDS = WORLDS.filter(({ audit }) => audit);

/** The options that `grade` and `class` share. */
export interface GradeFlags extends Policy, RuleOptions {
  readonly format?: string;
  readonly report?: string;
  readonly gameTimeout?: number;
  readonly memoryLimit: number;
}

/** Those that bear only on agents. */
export interface AgentFlags {
  readonly seed?: bigint;
  readonly games?: number;
  readonly startupTimeout?: number;
  readonly stepTimeout?: number;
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
  return addRuleOptions(command, WORLDS)
    .option("--only <group[/case]>", "run only this group or case", added)
    .option("--maps <folder>", "add a group of your own maps, named after the folder", added)
    .option("--points <group=points>", "what a group is worth (default: 1 for each case or map)", addedPoints)
    .option("--skip <group>", "switch a group off", added)
    .option("--hide <group>", "show nothing of a group's cases but their points, and use the sandbox", added)
    .option(
      "--game-timeout <seconds>",
      `the time for a program's case (default: ${DEFAULT_SECONDS}) or an agent's game (${DEFAULT_LIMITS.game})`,
      seconds,
    )
    .option(
      "--memory-limit <MiB>",
      "the memory for a program or agent, with all that it starts",
      wholeNumber(1),
      DEFAULT_LIMITS.memory,
    );
}

export const addAgentOptions = (command: Command): Command =>
  command
    .option(
      "--seed <number>",
      "choose the maps that score an agent; 20 digits or more keep them secret (uses the sandbox)",
      batchSeed,
    )
    .option(
      "--games <number>",
      "how many games score an agent's play, beside the hunt for its faults (default: enough for a steady mark)",
      wholeNumber(1, MAX_MATCH_GAMES),
    )
    .option(
      "--startup-timeout <seconds>",
      `an agent's time to start and first answer (default: ${DEFAULT_LIMITS.startup})`,
      seconds,
    )
    .option("--step-timeout <seconds>", `its time for each later answer (default: ${DEFAULT_LIMITS.step})`, seconds);

/** Throws a `UserError` for an option that was given, but bears only on another kind of work. */
function refuseOptions(flags: object, names: readonly string[], kind: string): void {
  const given = names.find((name) => name in flags);
  if (given)
    throw new UserError(`--${given.replace(/[A-Z]/, "-$&").toLowerCase()} is only for grading ${kind}. Leave it out.`);
}

export function agentSuiteFrom(world: World, flags: GradeFlags & AgentFlags): AgentSuite {
  refuseOptions(flags, ["format", "report", "plugins"], "a whole program");
  const { maps, points, skip, hide, reveal, only, seed, games } = flags;
  return new AgentSuite(
    world,
    { rules: rulesFor(world, flags), seed, games, maps, points, skip, hide, reveal, only },
    warn,
  );
}

export const agentLimitsFrom = (flags: GradeFlags & AgentFlags): Limits => ({
  startup: flags.startupTimeout ?? DEFAULT_LIMITS.startup,
  step: flags.stepTimeout ?? DEFAULT_LIMITS.step,
  game: flags.gameTimeout ?? DEFAULT_LIMITS.game,
  memory: flags.memoryLimit,
});

/** @param pluginProgram Whether the program plays a folder of plug-ins on a folder of maps. */
export function suiteFrom(world: World, flags: GradeFlags, pluginProgram = false): Suite {
  refuseOptions(flags, ["seed", "games", "startupTimeout", "stepTimeout"], "an agent");
  const { format, report, maps, points, skip, hide, reveal, only } = flags;
  const rules = rulesFor(world, flags);
  return new Suite(world, { format, report, rules, pluginProgram, maps, points, skip, hide, reveal, only }, warn);
}

export const caseLimitsFrom = (flags: GradeFlags): Pick<GradeOptions, "seconds" | "memory"> => ({
  seconds: flags.gameTimeout ?? DEFAULT_SECONDS,
  memory: flags.memoryLimit,
});

/** The flags that repeat a case. Only those that bear on it, so that no other folder of maps and no seed is named. */
export function flagsToRepeat(flags: GradeFlags & AgentFlags, planned?: { id: string; folder?: string }): string[] {
  const values = {
    "--format": flags.format,
    "--report": flags.report,
    "--startup-timeout": flags.startupTimeout,
    "--step-timeout": flags.stepTimeout,
    "--game-timeout": flags.gameTimeout,
    "--memory-limit": flags.memoryLimit !== DEFAULT_LIMITS.memory && flags.memoryLimit,
    "--maps": planned?.folder,
    "--only": planned?.id,
  };
  const rules = (flags.rule ?? []).flatMap(([key, value]) => ["--rule", `${key}=${value}`]);
  return [...rules, ...Object.entries(values).flatMap(([flag, value]) => (value ? [flag, String(value)] : []))];
}
