import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { apportion } from "../../src/grading/result.js";
import { BIN, fogwalk, scratch } from "../support/cli.js";
import { graded, only, script, student } from "./support.js";

const WINDOWS = process.platform === "win32";
const resultsIn = (cwd) => JSON.parse(readFileSync(join(cwd, "results.json"), "utf8"));

describe("results.json says what happened", () => {
  test.each([
    [["--maps", "nowhere"], "Cannot read the folder nowhere"],
    [["--points", "header"], "such as header=10"],
    [["--no-such-option"], "unknown option"],
  ])("after the error of %j", (options, message) => {
    const cwd = scratch();
    expect(fogwalk(["grade", "maze", ...options, "--gradescope=results.json", "--", "x"], { cwd }).status).toBe(1);
    expect(resultsIn(cwd)).toMatchObject({ score: 0, output: expect.stringContaining(message) });
    expect(resultsIn(cwd).output).toContain("not a mark");
  });

  test.skipIf(WINDOWS).each([
    ["SIGKILL", "It was killed"],
    ["SIGTERM", "It was stopped"],
  ])("after %s", async (signal, message) => {
    const [cwd, started] = [scratch(), join(scratch(), "started")];
    const waits = script(`fs.writeFileSync(${JSON.stringify(started)}, ""); setTimeout(() => {}, 60000)`);
    const args = [BIN, "grade", "maze", "--game-timeout", "60", "--gradescope", "results.json", "--", ...waits];
    const child = spawn(process.execPath, args, { cwd, stdio: "ignore" });
    await vi.waitUntil(() => existsSync(started), { timeout: 60_000 });
    child.kill(signal);
    await once(child, "exit");
    expect(resultsIn(cwd)).toMatchObject({ score: 0, output: expect.stringContaining(message) });
    expect(readdirSync(cwd)).toEqual(["results.json"]);
  });

  test.skipIf(WINDOWS).each(["SIGKILL", "SIGTERM"])("and keeps the points earned before %s", async (signal) => {
    const [cwd, started] = [scratch(), join(scratch(), "started")];
    const spins = ["sh", "-c", `if grep -q '= 200$' "$4"; then touch ${started}; sleep 60; fi; exec "$@"`, "sh"];
    const options = [
      ...only("rules/one-row", "rules/sealed"),
      "--jobs",
      "1",
      "--game-timeout",
      "60",
      "--gradescope",
      "results.json",
    ];
    const child = spawn(
      process.execPath,
      [BIN, "grade", "maze", ...options, "--", ...spins, ...student("maze", "right")],
      { cwd, stdio: "ignore" },
    );
    await vi.waitUntil(() => existsSync(started), { timeout: 60_000 });
    child.kill(signal);
    await once(child, "exit");
    expect(resultsIn(cwd)).toMatchObject({ score: 1, output: expect.stringContaining("the points earned until then") });
  });

  test.each(["node22", "/opt/nowhere/node"])("and gives no mark where the machine lacks the tool %s", (tool) => {
    const { stderr, results } = graded("maze", [], [tool, "main.js"]);
    expect(stderr).toContain(`This machine has no program "${tool}"`);
    expect(results.output).toContain("not a mark");
  });

  test("but is left alone by --list, and where the path holds another file", () => {
    const cwd = scratch({ "main.c": "int main;" });
    fogwalk(["grade", "maze", "--list", "--gradescope", "results.json"], { cwd });
    expect(fogwalk(["grade", "maze", "--gradescope", "main.c", "--", "x"], { cwd }).stderr).toContain(
      "is not an earlier",
    );
    expect([readdirSync(cwd), readFileSync(join(cwd, "main.c"), "utf8")]).toEqual([["main.c"], "int main;"]);
  });
});

test("a group's cases add up to its points exactly, whichever of them are passed", () => {
  const units = (values) => values.reduce((sum, value) => sum + Math.round(value * 10_000), 0);
  const property = fc.property(
    fc.integer({ min: 0, max: 1000 }),
    fc.array(fc.boolean(), { minLength: 1, maxLength: 70 }),
    (total, passes) => {
      const share = total / passes.length;
      const cases = apportion(passes.map((passed) => ({ group: "g", outOf: share, fraction: Number(passed) })));
      expect(units(cases.map(({ outOf }) => outOf))).toBe(total * 10_000);
      const exact = share * passes.filter(Boolean).length * 10_000;
      expect(Math.abs(units(cases.map(({ points }) => points)) - exact)).toBeLessThan(0.501);
    },
  );
  fc.assert(property);
});

test("--json and results.json agree, with partial credit, and hidden tests can be shown once marks are out", () => {
  const options = [...only("games"), "--points", "games=2", "--hide", "games", "--visibility", "after_published"];
  const { stdout, results } = graded(
    "maze",
    [...options, "--no-sandbox", "--partial", "--json"],
    student("maze", "miscounts"),
  );
  expect(stdout).toMatch(/^\{\n {2}"points": 1.7,\n {2}"outOf": 2,/);
  expect(JSON.parse(stdout).causes).toEqual([]);
  expect(results.score).toBe(1.7);
  expect(results.tests.map(({ max_score, visibility }) => [max_score, visibility])).toEqual([
    [0.6667, "after_published"],
    [0.6666, "after_published"],
    [0.6667, "after_published"],
  ]);
});

describe.skipIf(WINDOWS)("a script with CRLF line ends is named as the cause", () => {
  test.each([
    ["#!/bin/sh", ["./run.sh"]],
    ["#!/usr/bin/env bash", ["./run.sh"]],
    ["# No interpreter", ["sh", "run.sh"]],
  ])("%s, run as %j", (first, command) => {
    const cwd = scratch({ "run.sh": `${first}\r\nexec ${student("maze", "right").join(" ")} "$@"\r\n` });
    chmodSync(join(cwd, "run.sh"), 0o755);
    const { stdout, stderr, results } = graded("maze", only("rules/one-row"), command, cwd);
    for (const text of [stdout + stderr, results.output]) expect(text).toContain("run.sh has Windows line ends (CRLF)");
  });

  test("where it is the one that calls fogwalk", () => {
    expect(graded("maze", [], ["./maze\r"]).stderr).toContain("the script that holds it has CRLF line ends");
  });
});
