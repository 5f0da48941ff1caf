import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { shareEarned } from "../../src/grading/agents/grade.js";
import { fogwalk, ROOT, scratch } from "../support/cli.js";
import { houseText } from "../support/maps.js";
import { findTool } from "../support/tools.js";

const grade = (world, agent, options = [], cwd = scratch()) =>
  fogwalk(["grade", world, "--agent", agent, ...options], { cwd });
const gradeOf = (world, agent, options = [], cwd = undefined) =>
  JSON.parse(grade(world, agent, ["--json", ...options], cwd).stdout);
const SHORT = ["--only", "play", "--games", "20"];

test("the scale rises through its three marks, even where they coincide", () => {
  const marks = { atZero: 1000, atBaseline: 10, atFull: 2.5 };
  expect([2000, 1000, 100, 10, 5, 2.5, 1].map((score) => shareEarned(score, marks))).toEqual(
    [0, 0, 0.35, 0.7, 0.85, 1, 1].map((share) => expect.closeTo(share)),
  );
  expect([9, 10, 11].map((score) => shareEarned(score, { atZero: 10, atBaseline: 10, atFull: 10 }))).toEqual([1, 1, 0]);
});

test.each([
  ["maze", 200],
  ["vacuum", 200],
  ["dungeon", 300],
])(
  "in the %s, random, a starter, baseline and the champion earn marks in that order",
  (world, games) => {
    const starter = join(ROOT, "starters", world, "agent.ts");
    const [random, started, baseline] = ["random", starter, "baseline"].map(
      (agent) => gradeOf(world, agent, ["--games", String(games)]).points,
    );
    expect(random).toBeLessThanOrEqual(35);
    expect(started).toBeGreaterThan(random);
    expect(started).toBeLessThan(baseline);
    expect(baseline).toBe(79);
    // Each champion's own tests hold it to be sound.
    expect(gradeOf(world, "champion", ["--only", "play", "--games", String(games)]).points).toBeGreaterThanOrEqual(67);
  },
  600_000,
);

test("the feedback gives a fault's smallest map, and where the score went", () => {
  const cwd = scratch({ "idle.mjs": 'export default () => ({ act: () => "F" });' });
  const { status, stdout } = grade("vacuum", "idle.mjs", ["--games", "20", "--gradescope", "results.json"], cwd);
  expect(status).toBe(1);
  expect(stdout).toMatch(/the fault "dirt-left"[\s\S]*A smallest map:[\s\S]*\n +(D1|1D|D\n +1|1\n +D)\n/);
  expect(stdout).toMatch(/Score for dirt left, on plain average +│ +[\d,.]+ │ +0 │/);
  expect(stdout).toContain("To repeat: fogwalk hunt vacuum --agent idle.mjs");
  const { score, tests } = JSON.parse(readFileSync(join(cwd, "results.json"), "utf8"));
  expect(tests.map(({ name, max_score }) => [name, max_score])).toEqual([
    ["soundness/hunt", 30],
    ["play/games", 70],
  ]);
  expect(score).toBeLessThan(15);
});

test("staff's seed changes the maps, and neither the agent nor the report is told it", () => {
  const seed = "31415926535897932384";
  const cwd = scratch({
    "tell.mjs": 'export default (_, seed) => ({ act() { throw new Error(["seed", seed].join(" ") + "."); } });',
  });
  const scores = [[], ["--seed", seed]].map(
    (more) => gradeOf("maze", "baseline", [...SHORT, "--no-sandbox", ...more]).cases[0].quality.score,
  );
  expect(scores[0]).not.toBe(scores[1]);
  const { stdout } = grade(
    "maze",
    "tell.mjs",
    ["--only", "play", "--games", "2", "--no-sandbox", "--seed", seed, "--json"],
    cwd,
  );
  expect(stdout).not.toContain(seed);
  expect(JSON.parse(stdout).neverPlayed).toMatch(/took no step.*seed 1\./s);
});

describe("staff's maps", () => {
  const exam = () => {
    const folder = join(scratch(), "exam");
    mkdirSync(folder);
    writeFileSync(join(folder, "SECRET.house"), houseText(["D 3 ", " W 2"], 200, 40));
    writeFileSync(join(folder, "bad.house"), houseText(["123"]));
    return folder;
  };

  test("are a group in which the champion's score earns everything", () => {
    const options = ["--maps", exam(), "--only", "exam", "--points", "exam=40"];
    expect(grade("vacuum", "champion", options)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/Where the score went[\s\S]*Points: 40 of 40/),
      stderr: expect.stringContaining("bad.house is left out: it is not a valid map"),
    });
  });

  test.skipIf(!findTool("bubblewrap"))("can be hidden, but not in the agent's folder", () => {
    const folder = exam();
    const options = ["--maps", folder, "--only", "exam", "--hide", "exam"];
    const { stdout, stderr } = grade("vacuum", "random", options);
    expect(stdout + stderr).not.toMatch(/SECRET|score/);
    writeFileSync(join(folder, "..", "idle.mjs"), 'export default () => ({ act: () => "F" });');
    expect(grade("vacuum", "idle.mjs", options, join(folder, "..")).stderr).toContain("Move the hidden maps out");
  });
});

test("an agent that hangs is marked after a few games", () => {
  const hangs = `${process.execPath} -e "setInterval(() => {}, 1000)"`;
  const { points, cases } = gradeOf("dungeon", hangs, [...SHORT, "--startup-timeout", "0.3"]);
  expect([points, cases[0].faults[0].details[0]]).toEqual([0, expect.stringContaining("in 3 games")]);
});

test.each([
  [["maze", "--agent", "node22 bot.js"], 'This machine has no program "node22"'],
  [["maze", "--agent", "baseline", "--", "./maze"], "not both"],
  [["vacuum", "--agent", "baseline", "--format", "plain"], "--format is only for grading a whole program"],
  [["maze", "--step-timeout", "1", "--", "./maze"], "--step-timeout is only for grading an agent"],
  [["dungeon", "--", "./dungeon"], "only an agent"],
])("grade %j is refused", (args, message) => {
  expect(fogwalk(["grade", ...args], { cwd: scratch() })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
});
