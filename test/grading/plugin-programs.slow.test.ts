import "../agents/support.js";
import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findPlugins } from "../../src/grading/plugins/files.js";
import { textReport } from "../../src/grading/reports/text.js";
import { scratch } from "../support/cli.js";
import { houseText } from "../support/maps.js";
import { findTool } from "../support/tools.js";
import { graded, gradedHere, only, script, student } from "./support.js";

const plugins = () => scratch({ "_1_a.so": "plug-in Careful", "lib_1_b.so": "plug-in Bold" });
const grade = (world, command, options = {}) =>
  gradedHere(world, { pluginProgram: true, ...options }, command, { partial: true, plugins: [plugins()] });

describe.each(["maze", "vacuum"])("a %s program that plays plug-ins", (world) => {
  test.each(["right", "other-side"])("gets everything: %s", async (manner) => {
    const { points, outOf, causes } = await grade(world, student("plugin-program", manner));
    expect([points, causes]).toEqual([outOf, []]);
  });

  test("with true files and no algorithm gets nothing, but is marked", async () => {
    const { points, causes, neverPlayed } = await grade(world, student("plugin-program", "stub"));
    expect([points, neverPlayed]).toEqual([0, undefined]);
    expect(causes[0].id).toMatch(/treasure-not-found|nothing-cleaned/);
  });

  test.each([
    ["false-summary", "false-summary", 0.75],
    ["invents-a-row", "false-summary", 0.75],
    ["no-summary", "no-summary", 0.75],
    ["misnames-files", "game-file-name", 0.95],
    ["first-plugin-only", "missing-game-files", 0.55],
  ])("that %s has the one cause %s", async (manner, id, points) => {
    const result = await grade(world, student("plugin-program", manner), { only: ["games/several-maps"] });
    expect(result).toMatchObject({ points, causes: [{ id }] });
  });

  test.each(["map", "plugin"])("that stops at a bad %s fails that case", async (kind) => {
    const cases = { only: ["bad-files/bad-map", "bad-files/bad-plugin"] };
    const { causes } = await grade(world, student("plugin-program", `stops-at-a-bad-${kind}`), cases);
    expect(causes).toMatchObject([{ id: "no-game-files", cases: [`bad-files/bad-${kind}`] }]);
  });

  test("that does nothing gets 0", async () => {
    expect((await grade(world, script(""), { only: ["games/one-map"] })).points).toBe(0);
  });
});

test.each([
  ["no-error-files", "no-error-file", ["map-error-file", "plugin-error-file"]],
  ["refuses-threads", "no-game-files", ["one-thread", "any-order"]],
  ["ignores-summary_only", "game-files-written", ["summary-only"]],
  ["needs-paths", "no-game-files", ["no-map-path", "no-plugin-path"]],
])("a myrobot that %s loses only the cases of that requirement", async (manner, id, names) => {
  const { causes } = await grade("vacuum", student("plugin-program", manner), { only: ["requirements"] });
  expect(causes).toMatchObject([{ id, cases: names.map((name) => `requirements/${name}`) }]);
});

test("a bad map that was played is the one that is shown", async () => {
  const report = textReport(
    await grade("maze", student("plugin-program", "plays-bad-maps"), { only: ["bad-files/bad-map"] }),
  );
  expect(report).toContain("The·bad·one");
  expect(report).not.toContain("The·medium·one");
});

describe.skipIf(process.platform !== "linux" || !findTool("cpp"))("games are held to the plug-in", () => {
  test.each([
    ["NEsWSsssssssF", [], 1],
    ["NEsWSssEWF", ["plugin-misled"], 0.7],
    ["SEsWNsssssssF", [], 1],
    ["EWsssF", ["plugin-not-played"], 0.3],
    ["??????????EWF", [], 1],
  ])("which plays %s, where the files have NEsWSsssssssF", async (steps, ids, share) => {
    const plugin = join(scratch(), "plugin.so");
    const source = join(import.meta.dirname, "programs", "unusual-plugin.cpp");
    execFileSync(findTool("cpp"), ["-std=c++17", "-shared", "-fPIC", `-DSCRIPT="${steps}"`, "-o", plugin, source]);
    const suite = { pluginProgram: true, only: ["games/one-map"] };
    const { points, causes } = await gradedHere("vacuum", suite, student("plugin-program", "right"), {
      partial: true,
      plugins: [plugin],
    });
    expect([causes.map(({ id }) => id), points]).toEqual([ids, share]);
  });
});

test("a false figure in a game's file is one cause, though the summary repeats it", async () => {
  const { causes } = await grade("vacuum", student("plugin-program", "false-score"), { only: ["games/one-map"] });
  expect(causes).toMatchObject([{ id: "false-score" }]);
});

test("--plugins takes staff's maps, good and bad, and a folder with no plug-in is named", () => {
  const cwd = scratch();
  mkdirSync(join(cwd, "exam"));
  writeFileSync(join(cwd, "exam", "good.house"), houseText(["WD3W"]));
  writeFileSync(join(cwd, "exam", "bad.house"), houseText(["W13W"]));
  const run = (folder) =>
    graded("vacuum", ["--plugins", folder, "--maps", "exam", ...only("exam")], student("plugin-program", "right"), cwd);
  expect(run(plugins())).toMatchObject({ status: 0, results: { score: 2 } });
  expect(run("exam")).toMatchObject({ stderr: "There is no plug-in (.so) in exam.\n", results: { score: 0 } });
});

test.skipIf(process.platform === "win32")(
  "a library that registers nothing need not play, and a link out is not followed",
  () => {
    const folder = scratch({ "a.so": "AlgorithmRegistrar", "common.so": "tables", "._a.so": "" });
    symlinkSync(join(scratch({ secret: "AlgorithmRegistrar" }), "secret"), join(folder, "b.so"));
    expect(findPlugins([folder])).toEqual({
      paths: [join(folder, "a.so"), join(folder, "common.so")],
      algorithms: ["a.so"],
    });
  },
);
