import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { SingleBar } from "cli-progress";
import type { World } from "../core/contract/world.js";
import { listed, quoted, visible } from "../core/text/text.js";
import { CommandTemplate } from "../grading/command.js";
import type { Course } from "../grading/course.js";
import { COURSES } from "../grading/courses.js";
import { grade } from "../grading/grade.js";
import { type Entry, type Policy, plan } from "../grading/plan.js";
import { gradescopeReport, looksLikeResults } from "../grading/reports/gradescope.js";
import { junitReport, looksLikeJunit } from "../grading/reports/junit.js";
import { textReport } from "../grading/reports/text.js";
import { OutputFile } from "../system/output-file.js";
import { attempt, UserError } from "../system/user-error.js";
import { type RuleOptions, rulesFor } from "./rule-options.js";
import { say, warn } from "./terminal.js";

export interface GradeFlags extends Policy, RuleOptions {
  readonly format?: string;
  readonly list?: boolean;
  readonly junit?: string;
  readonly gradescope?: string;
  readonly jobs?: number;
  readonly gameTimeout: number;
  readonly memoryLimit: number;
}

type WasTyped = (flag: keyof GradeFlags) => boolean;

export async function gradeProgram(
  world: World,
  words: string[],
  flags: GradeFlags,
  wasTyped: WasTyped,
): Promise<void> {
  const course = courseOf(world, flags);
  const entries = plan(course, flags, warn);
  if (flags.list) return say(listOf(entries));
  if (!words[0]) throw new UserError(`Give the program to grade, as in: fogwalk grade ${world.name} -- ./program`);
  const command = attempt("read the working folder", () => new CommandTemplate(words, course.required, process.cwd()));

  const { junit, gradescope } = flags;
  if (junit && gradescope && resolve(junit) === resolve(gradescope)) {
    throw new UserError(`The two reports cannot both be ${junit}.`);
  }
  const open = (path: string | undefined, recognises: (start: string) => boolean): OutputFile | undefined =>
    path === undefined ? undefined : new OutputFile(path, { name: "an earlier report of this kind", recognises });
  const junitFile = open(junit, looksLikeJunit);
  const resultsFile = open(gradescope, looksLikeResults);

  const bar = new SingleBar({ format: "{bar} {value} of {total} cases", clearOnComplete: true, linewrap: true });
  bar.start(entries.length, 0);
  const { marks, obstacle } = await grade(course, entries, command, {
    seconds: flags.gameTimeout,
    memory: flags.memoryLimit,
    jobs: flags.jobs ?? availableParallelism(),
    repeat: (entry) => ["fogwalk", "grade", world.name, ...flagsToRepeat(entry, flags, wasTyped), "--", ...words],
    onGraded: () => bar.increment(),
  }).finally(() => bar.stop());

  process.exitCode = marks.every(({ passed }) => passed) ? 0 : 1;
  // The files come first, since a reader of standard output that has gone ends the command.
  junitFile?.write(junitReport(marks));
  junitFile?.commit();
  resultsFile?.write(gradescopeReport(marks, course.measure));
  resultsFile?.commit();
  if (obstacle) throw new UserError(obstacle);
  say(textReport(marks, course.measure));
}

function courseOf(world: World, flags: GradeFlags): Course {
  const formats = Object.keys(world.formats);
  const { format = formats[0] } = flags;
  if (!formats.includes(format)) {
    throw new UserError(`The ${world.name} has no format ${quoted(format)}. Choose ${listed(formats, "or")}.`);
  }
  return COURSES[world.name]({ format, rules: rulesFor(world, flags) });
}

function listOf(entries: readonly Entry[]): string {
  const width = Math.max(...entries.map(({ id }) => id.length));
  return entries.map(({ id, secret, test }) => visible(secret ? id : `${id.padEnd(width)}  ${test.about}`)).join("\n");
}

/** Only the flags that bear on this case, so that no other folder of maps is named. */
function flagsToRepeat({ id, folder }: Entry, flags: GradeFlags, wasTyped: WasTyped): string[] {
  const values = {
    "--format": flags.format,
    "--charge-rate": flags.chargeRate,
    "--game-timeout": wasTyped("gameTimeout") && flags.gameTimeout,
    "--memory-limit": wasTyped("memoryLimit") && flags.memoryLimit,
    "--maps": folder,
    "--only": id,
  };
  const rules = (flags.rule ?? []).flatMap(([key, value]) => ["--rule", `${key}=${value}`]);
  return [...rules, ...Object.entries(values).flatMap(([flag, value]) => (value ? [flag, String(value)] : []))];
}
