import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MAX_OUTPUT_BYTES } from "../../src/core/limits.js";
import { readReplay } from "../../src/core/play/replay-reader.js";
import { WORLDS } from "../../src/worlds/index.js";
import { fogwalk, scratch } from "../support/cli.js";
import { houseText, mazeText, plainText } from "../support/maps.js";

const MAZE = mazeText(["#####", "#@ $#", "#####"], 100_000);
const check = (files, ...args) => fogwalk(["check", ...args], { cwd: scratch({ "a.maze": MAZE, ...files }) });

test.each([
  ["a.maze", "maze", MAZE],
  ["a.house", "vacuum", houseText(["D12"])],
  ["a.txt", "vacuum", plainText(["#####", "#D12#", "#####"])],
])("confirms what our own program writes for %s", (name, world, text) => {
  const cwd = scratch({ [name]: text });
  fogwalk([world, name, "out"], { cwd });
  expect(fogwalk(["check", name, "out"], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^out is true/),
  });
});

test("names the false line and draws the place", () => {
  expect(check({ out: "R\n!" }, "a.maze", "out")).toEqual({
    status: 1,
    stderr: "",
    stdout: `out:2: "!" claims the treasure, but after 1 of 100,000 steps the player is not on the treasure, so the game goes on.
At that point @ is in row 1, col 2, counted from 0:
  # # # # #
  # S @ $ #
  # # # # #
`,
  });
});

test("gives JSON, and a replay of a false file", () => {
  const cwd = scratch({ "a.maze": MAZE, out: "R\nX" });
  const { status, stdout } = fogwalk(["check", "a.maze", "out", "--json", "--replay", "game.json"], { cwd });
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ ok: false, world: "maze", finding: { line: 2, claimed: "X" } });
  const opened = readReplay(readFileSync(join(cwd, "game.json"), "utf8"), WORLDS);
  expect(opened).toMatchObject({ ok: true, replay: { actions: "R", ending: { outcome: "failed" } } });
});

test("reads a long UTF-16 file with CRLF line ends", () => {
  const out = Buffer.from(`\uFEFF${"U\r\n".repeat(100_000)}X\r\n`, "utf16le");
  expect(check({ "my moves é": out }, "a.maze", "my moves é").status).toBe(0);
});

test("refuses a file past the limit", () => {
  const cwd = scratch({ "a.maze": MAZE, out: "" });
  truncateSync(join(cwd, "out"), MAX_OUTPUT_BYTES + 1);
  expect(fogwalk(["check", "a.maze", "out"], { cwd }).stderr).toBe("out is larger than the limit of 256 MiB.\n");
});

test.each([
  [["a.maze", "nothing"], "Cannot read nothing: no such file"],
  [["a.maze", "."], "Cannot read .:"],
  [["out", "a.maze"], "Give the map first"],
  [["bad.maze", "out"], "bad.maze:5:2: Wrong character in maze: \\u001b in row 1"],
  [["a.maze", "out", "--world", "dungeon"], "no output file to check"],
  [["a.maze", "out", "--replay", "out"], "cannot both be"],
  [["a.house", "out", "--rule", "charge=fast"], "a share of the battery"],
  [["a.maze", "out", "--rule", "charge=1"], 'There is no rule "charge" here'],
])("check %j is refused", (args, message) => {
  const { status, stderr } = check({ out: "", "a.house": houseText(["D"]), "bad.maze": mazeText(["@\x1b$"]) }, ...args);
  expect(status).toBe(1);
  expect(stderr).toContain(message);
});

const SHORT = "NumSteps = 3\nDirtLeft = 0\nStatus = FINISHED\nSteps:\nEsWF\n";

test("vacuum writes the short report on request, and check and view take it unasked", () => {
  const cwd = scratch({ "a.house": houseText(["D1"]), "a.txt": plainText(["D1"]) });
  fogwalk(["vacuum", "a.house", "out", "--report", "short"], { cwd });
  expect(readFileSync(join(cwd, "out"), "utf8")).toBe(SHORT);
  expect(fogwalk(["check", "a.house", "out"], { cwd }).status).toBe(0);
  expect(fogwalk(["view", "a.house", "out", "--no-open"], { cwd })).toMatchObject({ status: 0, stderr: "" });
  expect(fogwalk(["vacuum", "a.txt", "--report", "short"], { cwd }).stderr).toContain("Only the .house format");
});

test("names a slip, and still judges what lies behind it", () => {
  const checked = (out) => check({ "a.house": houseText(["D1"]), out }, "a.house", "out");
  const slipped = SHORT.replace(" = ", ":");
  expect(checked(slipped)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/"NumSteps:3".\nApart from its layout/),
  });
  expect(checked(slipped.replace("= 0", "= 4")).stdout).toMatch(/"NumSteps:3".\nout:2: DirtLeft is given as "4"/);
});
