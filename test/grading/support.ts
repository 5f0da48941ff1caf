import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gradeProgram } from "../../src/grading/grade.js";
import { Suite } from "../../src/grading/suite.js";
import { WORLDS } from "../../src/worlds/index.js";
import { fogwalk, ROOT, scratch } from "../support/cli.js";

export const programPath = (world) => join(ROOT, "test", "grading", "programs", `${world}.mjs`);

/** The command of a reference program: see the top of its file for the manners. */
export const student = (world, manner) => [process.execPath, programPath(world), manner];

/** The command of a one-line program. */
export const script = (code) => [process.execPath, "-e", code];

export const only = (...ids) => ids.flatMap((id) => ["--only", id]);

/** Grades a command, with time to spare for a busy machine, and reads its results.json. */
export function graded(world, options, command, cwd = scratch()) {
  const file = join(cwd, "results.json");
  const run = fogwalk(["grade", world, "--game-timeout", "60", "--gradescope", file, ...options, "--", ...command], {
    cwd,
  });
  const results = JSON.parse(readFileSync(file, "utf8"));
  const failed = results.tests.filter(({ status }) => status === "failed").map(({ name }) => name);
  return { ...run, results, failed };
}

/** Grades a command in this process. */
export function gradedHere(name, suiteOptions, command, options = {}) {
  const suite = new Suite(
    WORLDS.find((world) => world.name === name),
    suiteOptions,
    () => {},
  );
  return gradeProgram(suite, command, { seconds: 60, memory: 1024, ...options });
}
