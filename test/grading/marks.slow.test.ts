import { describe, expect, test } from "vitest";
import { BIN } from "../support/cli.js";
import { graded, gradedHere, only, script, student } from "./support.js";

const PLAIN = ["--format", "plain"];
const COURSES = [
  ["maze", []],
  ["vacuum", []],
  ["vacuum", PLAIN],
];

function expectFullMarks({ status, failed, results }) {
  expect(failed).toEqual([]);
  expect(results.score).toBe(results.tests.length);
  expect(status).toBe(0);
}

describe.each(COURSES)("%s %j", (world, options) => {
  test("a right program with baseline's play gets full marks", () => {
    expectFullMarks(graded(world, options, [process.execPath, BIN, world, "--agent", "baseline"]));
  });

  test("so does a program on the other side of all that courses differ on", () => {
    expectFullMarks(graded(world, options, student(world, "other-side")));
  });

  test("a program that does nothing gets none", () => {
    const { status, results, failed } = graded(world, options, process.platform === "win32" ? script("") : ["true"]);
    expect([status, results.score]).toEqual([1, 0]);
    expect(failed).toHaveLength(results.tests.length);
  });
});

test.each([
  ["maze", "rows-from-0", "maze-errors/rows-count-from-1", "+ Wrong·character·in·maze:·x·in·row·2,·col·2¶"],
  ["maze", "drops-empty-lines", "layout/empty-row-is-counted", "- Wrong·character·in·maze:·x·in·row·4,·col·3¶"],
  ["maze", "drops-empty-lines", "layout/empty-row-is-floor", '"!" claims the treasure'],
  ["maze", "scan-order", "maze-errors/order-of-errors", "Standard output differs"],
  ["maze", "up-down-swapped", "rules/up-and-down", '"!" claims the treasure'],
  ["maze", "leaves-empty-output", "maze-errors/no-output-file", "output.txt was left"],
  ["maze", "overwrites", "arguments/output-exists", "output.txt existed already"],
  ["maze", "no-wrapping", "rules/wraps-sideways", "the treasure is found at step 2"],
  ["maze", "ignores-the-last-step", "rules/treasure-on-the-last-step-vertically", '"!" belongs here'],
  ["maze", "miscounts", "rules/left-and-right", "- Succeeded·in·3·steps¶"],
  ["maze", "aborts-at-the-end", "rules/one-row", "killed by SIGTERM"],
  ["vacuum", "finish-is-a-step", "report/finish-is-not-a-step", "NumSteps is given as"],
  ["vacuum", "whole-number-charging", "battery/charging-keeps-the-fraction", "Does charging drop the fraction?"],
  ["vacuum", "foresees-whole-number-charging", "battery/charging-keeps-the-fraction", "Does charging drop"],
  ["vacuum", "instant-charging", "battery/several-trips", "the battery died"],
  ["vacuum", "leaves-empty-output", "bad-files/no-dock", "must leave no report"],
])("the %s program whose one mistake is %s fails %s", (world, mistake, id, reason) => {
  const { status, failed, stdout } = graded(world, only(id), student(world, mistake));
  expect([status, failed]).toEqual([1, [id]]);
  expect(stdout).toContain(reason);
});

test("a program that hangs on a sealed maze fails that case, at the time limit", () => {
  const { failed, stdout } = graded("maze", [...only("rules/sealed"), "--game-timeout", "1"], student("maze", "hangs"));
  expect(failed).toEqual(["rules/sealed"]);
  expect(stdout).toContain("still running at the time limit of 1 second");
});

test("a robot that charges rightly but never sets out again is poor, not wrong", () => {
  expectFullMarks(
    graded("vacuum", only("battery/charging-keeps-the-fraction"), student("vacuum", "rests-after-one-trip")),
  );
});

test.each([
  ["maze", "header/bad-rows", 'console.log("Bad  maze"); process.kill(process.pid)', "+ Bad··maze¶"],
  ["maze", "rules/one-row", 'fs.writeFileSync("out.txt", "")', "- output.txt¶\n    + out.txt¶"],
  ["maze", "rules/one-row", 'fs.writeFileSync("output.txt", "")', "- <more>¶"],
  ["maze", "arguments/output-exists", 'fs.writeFileSync("output.txt", "")', "- Keep·this·file·as·it·is.¶"],
  ["vacuum", "report/clean-house", "", "- <report>¶"],
  ["vacuum", "bad-files/no-dock", "", "- <message>¶"],
])("a failure in %s %s by %j shows a diff", (world, id, code, diff) => {
  expect(graded(world, only(id), script(code)).stdout).toContain(diff);
});

test("one mistake costs only the cases that it touches", () => {
  const cases = only("report/finish-is-not-a-step", "bad-files/no-dock");
  expect(graded("vacuum", cases, student("vacuum", "finish-is-a-step")).failed).toEqual([
    "report/finish-is-not-a-step",
  ]);
});

test("a program that passes its memory limit earns nothing", () => {
  const hog = script("const kept = Buffer.alloc(2 ** 28, 1); setInterval(() => kept, 1000)");
  expect(graded("maze", [...only("rules/sealed"), "--memory-limit", "100"], hog).stdout).toContain("limit of 100 MiB");
});

test.each([
  ["maze", "maze-errors/missing-start", 'console.log("Bad maze in maze file:\\nMissing @ in maze")'],
  [
    "maze",
    "header/free-spacing",
    'fs.writeFileSync(process.argv[2], "R\\nR\\n!"); console.log("Succeeded in 2 steps")',
  ],
  ["vacuum", "bad-files/no-dock", 'console.error("Bad file", process.argv[1], Math.random())'],
  [
    "vacuum",
    "report/clean-house",
    'fs.writeFileSync("out", "NumSteps = 0\\nDirtLeft = 0\\nStatus = FINISHED\\nInDock = TRUE\\nScore = 0\\nSteps:\\nF\\n")',
  ],
])("a %s program with one answer for everything fails even %s, where that answer is right", (world, id, code) => {
  const { failed, stdout } = graded(world, only(id), script(code));
  expect(failed).toEqual([id]);
  expect(stdout).toMatch(/same answer for a different input|no report for a valid house either/);
});

test("a poor algorithm in a correct program passes, and shows in quality alone", () => {
  const run = graded("vacuum", only("games/flat"), [process.execPath, BIN, "vacuum", "--agent", "random"]);
  expectFullMarks(run);
  const [score, champion] = run.stdout
    .match(/games\/flat.*/)[0]
    .replaceAll(",", "")
    .match(/\d+/g)
    .map(Number);
  expect(score).toBeGreaterThan(champion);
  expect(run.results.leaderboard).toEqual([{ name: "Score", value: score, order: "asc" }]);
});

test("a slip of form keeps the game's score in quality, and a crash forfeits it", async () => {
  const qualityAfter = async (line) => {
    const words = ["sh", "-c", `"$0" "$@"; ${line}`, process.execPath, BIN, "maze"];
    return (await gradedHere("maze", { only: ["games/rooms"] }, words)).cases[0].quality;
  };
  const { score, champion, forfeit } = await qualityAfter("echo Goodbye");
  expect([score, forfeit]).toEqual([champion, undefined]);
  expect(await qualityAfter("kill -SEGV $$")).toMatchObject({ forfeit: true });
});

test.each([
  ["one-unit-charging", "1"],
  ["instant-charging", "1/1"],
  ["whole-number-charging", "1/20:down"],
])("a program with %s is right at the rate %s, and only there", async (manner, charge) => {
  const cases = ["battery/charging-keeps-the-fraction"];
  for (const format of ["house", "plain"]) {
    const pointsUnder = async (rules) =>
      (await gradedHere("vacuum", { format, rules, only: cases }, student("vacuum", manner))).points;
    expect([await pointsUnder({ charge }), await pointsUnder({})]).toEqual([1, 0]);
  }
});

test.each([[["--rule", "charge=1"]], [[...PLAIN, "--rule", "charge=1"]]])("the rate is set by %j", (options) => {
  expectFullMarks(
    graded("vacuum", [...options, ...only("battery/battery-of-three")], student("vacuum", "one-unit-charging")),
  );
});
