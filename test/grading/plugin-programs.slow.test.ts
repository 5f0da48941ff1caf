import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findPlugins } from "../../src/grading/plugins/files.js";
import { scratch } from "../support/cli.js";
import { houseText } from "../support/maps.js";
import { graded, gradedHere, only, script, student } from "./support.js";

const plugins = () => scratch({ "_1_a.so": "plug-in Careful", "lib_1_b.so": "plug-in Bold" });
const grade = (world, command, options = {}) =>
  gradedHere(world, { pluginProgram: true, ...options }, command, { partial: true, plugins: [plugins()] });

describe.each(["maze", "vacuum"])("a %s program that plays plug-ins", (world) => {
  test.each(["right", "other-side"])("gets everything: %s", async (manner) => {
    expect(await grade(world, student("plugin-program", manner))).toMatchObject({ points: 8, outOf: 8, causes: [] });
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
