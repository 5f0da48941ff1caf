import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { gradeProgram } from "../../src/grading/grade.js";
import { textReport } from "../../src/grading/reports/text.js";
import { Suite } from "../../src/grading/suite.js";
import { runToEnd } from "../../src/system/run-to-end.js";
import { MachineError } from "../../src/system/user-error.js";
import { maze } from "../../src/worlds/maze/index.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { inProcess } from "./in-process.js";
import { student } from "./support.js";

// A slip is a change to what the reference program printed and wrote.
vi.mock("../../src/system/run-to-end.js", () => ({ runToEnd: vi.fn() }));
const recorded = new Map();

function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return new Map(paths.map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}

async function rightAnswer(words, options) {
  const before = filesIn(options.cwd);
  const key = JSON.stringify([words, [...before]]).replaceAll(options.cwd, "<cwd>");
  if (!recorded.has(key)) {
    const run = inProcess(readFileSync(words[1], "utf8"))(words, options);
    const [name, file] = [...filesIn(options.cwd)].find(([path]) => !before.has(path)) ?? [];
    if (name) rmSync(join(options.cwd, name));
    const [stdout, stderr] = [run.stdout, run.stderr].map((text) => String(text).replaceAll(options.cwd, "<cwd>"));
    recorded.set(key, { stdout, stderr, name, file, valid: name !== undefined });
  }
  return recorded.get(key);
}

function gradeWith(suite, slip, { partial = true, manner = "right" } = {}) {
  runToEnd.mockImplementation(async (words, options) => {
    const right = await rightAnswer(words, options);
    const { stdout, stderr, name, file, signal = null, status = 0 } = { ...right, ...slip(right) };
    if (name && file !== undefined) writeFileSync(join(options.cwd, name), file);
    const [out, err] = [stdout, stderr].map((text) => Buffer.from(text.replaceAll("<cwd>", options.cwd)));
    return { status: signal ? null : status, signal, stdout: out, stderr: err };
  });
  return gradeProgram(suite, student(suite.world.name, manner), { seconds: 60, memory: 1024, partial });
}

const inFile = (from, to) => (right) => ({ file: right.file?.replace(from, to) });
const inPrint = (from, to) => (right) => ({ stdout: right.stdout.replace(from, to) });
const plusOne = (name) => inFile(RegExp(`(?<=${name}.{1,3})\\b\\d+`), (value) => Number(value) + 1);

const ANY_FILE = [
  ["a line above the rest", "extra-line", inFile(/^/, "Written by Student 1\n")],
  ["a line below the rest", "extra-line", inFile(/\n?$/, "\nAll done\n")],
  ["a crash at the very end", "crashed", () => ({ signal: "SIGSEGV" })],
];
const ANY_REPORT = [
  ...ANY_FILE,
  ["no message for a bad house", "no-message", () => ({ stderr: "" })],
  ["an empty report for a bad house", "output-left", ({ valid }) => !valid && { name: "output_input.house", file: "" }],
];
const shorten = inFile(/^(InDock|Score).*\n/gm, "");

const COURSES = [
  {
    name: "maze",
    suite: new Suite(maze, {}, () => {}),
    constants: [
      { stdout: "Succeeded in 2 steps\n", file: "R\nR\n!" },
      { stdout: "Failed to solve maze in 23 steps\n", file: `${"B\n".repeat(23)}X` },
      { stdout: "Bad maze in maze file:\nMissing @ in maze\n" },
      { stdout: "Error\n" },
    ],
    slips: [
      ...ANY_FILE,
      ["a greeting", "extra-printed-line", inPrint(/^/, "Welcome to the maze\n")],
      ["an empty line at the end", "extra-printed-line", inPrint(/$/, "\n")],
      ["errors on standard error", "standard-error", ({ valid, stdout }) => !valid && { stdout: "", stderr: stdout }],
      ["everything on standard error", "standard-error", ({ stdout }) => ({ stdout: "", stderr: stdout })],
      ["a full stop", "message-spelling", inPrint(/\n/g, ".\n")],
      ["BOOKMARK for B", "step-spelling", inFile(/B/g, "BOOKMARK")],
      ["steps in lower case", "step-spelling", inFile(/[URDL]/g, (step) => step.toLowerCase())],
      ["steps on one line", "steps-share-a-line", inFile(/\n/g, "")],
      ["no last mark", "no-mark", inFile(/[!X]$/, "")],
      ["a count one too high", "false-result-message", inPrint(/(?<=in )\d+(?= steps)/, (steps) => Number(steps) + 1)],
      ["rows from 0", "false-wrong-character-message", inPrint(/(?<=in row )\d+/g, (row) => row - 1)],
      ["errors in its own words", "own-words", ({ valid }) => !valid && { stdout: "That will not do.\n" }],
      ["another name for its file", "output-file-name", ({ valid }) => valid && { name: "moves.txt" }],
      ["up and down swapped", "false-game", inFile(/[UD]/g, (step) => (step === "U" ? "D" : "U"))],
    ],
  },
  {
    name: "house",
    suite: new Suite(vacuum, {}, () => {}),
    constants: [
      { file: "NumSteps = 0\nDirtLeft = 0\nStatus = FINISHED\nInDock = TRUE\nScore = 0\nSteps:\nF\n" },
      { file: "NumSteps = 0\nDirtLeft = 62\nStatus = FINISHED\nInDock = TRUE\nScore = 18600\nSteps:\nF\n" },
      { stderr: "Bad house\n" },
    ],
    slips: [
      ...ANY_REPORT,
      ["NumSteps:3", "head-spelling", inFile("NumSteps = ", "NumSteps:")],
      ["no spaces in the head", "head-spelling", inFile(/ = /g, "=")],
      ["another name for a figure", "head-spelling", inFile("DirtLeft", "Remaining dirt")],
      ["true for TRUE", "head-spelling", inFile("TRUE", "true")],
      ["steps on the Steps: line", "steps-on-another-line", inFile("Steps:\n", "Steps: ")],
      ["steps with commas", "step-spelling", inFile(/(?<=Steps:\n).*/, (steps) => [...steps].join(","))],
      ["North for N", "step-spelling", inFile(/(?<=Steps:\n).*/, (steps) => steps.replaceAll("N", "North"))],
      ["no Steps: line", "no-steps-heading", inFile("Steps:\n", "")],
      ["two lines swapped", "head-order", inFile(/(InDock.*\n)(Score.*\n)/, "$2$1")],
      ["no F", "no-finish", inFile(/F\n$/, "\n")],
      ["the short report", "short-report", shorten],
      ["no InDock", "no-in-dock", inFile(/InDock.*\n/, "")],
      ["a false score", "false-score", plusOne("Score")],
      ["F counted as a step", "false-num-steps", (right) => plusOne("Score")(plusOne("NumSteps")(right))],
    ],
  },
  {
    name: "plain",
    suite: new Suite(vacuum, { format: "plain" }, () => {}),
    constants: [
      {
        file: "Mission: Success\nTotal number of steps: 0\nTotal dirt left: 0\nBattery exhausted: False\nSteps log:\n",
      },
      { stderr: "Bad house\n" },
    ],
    slips: [
      ...ANY_REPORT.slice(0, -1),
      ["no space after a colon", "head-spelling", inFile("steps: ", "steps:")],
      ["a step on the Steps log: line", "steps-on-another-line", inFile(/log:\n(?=.)/, "log: ")],
      ["Move:E", "step-spelling", inFile(/Move: /g, "Move:")],
      ["Clean for Charge", "stay-name", inFile(/Charge/g, "Clean")],
      ["a false count of dirt", "false-total-dirt-left", plusOne("dirt left")],
    ],
  },
];

describe.each(COURSES)("$name", ({ suite, slips, constants }) => {
  test("a right program gets everything", async () => {
    expect(await gradeWith(suite, () => {})).toMatchObject({ points: suite.cases.length, causes: [] });
  });

  test.each(slips)("%s is the one cause %s, keeps 70%, and fits in 120 lines", async (_, cause, slip) => {
    const grade = await gradeWith(suite, slip);
    expect(grade.causes.map(({ id }) => id)).toEqual([cause]);
    expect(grade.points / grade.outOf).toBeGreaterThanOrEqual(0.7);
    expect(grade.points).toBeLessThan(grade.outOf);
    expect(textReport(grade).split("\n").length).toBeLessThanOrEqual(120);
  });

  test("a program that does nothing gets 0", async () => {
    expect((await gradeWith(suite, () => ({ stdout: "", stderr: "", name: undefined }))).points).toBe(0);
  });

  test.each(constants)("one that always answers %j, with noise, gets under 10%", async (answer) => {
    let runs = 0;
    const always = () => ({
      stdout: "",
      name: "output.txt",
      file: undefined,
      ...answer,
      stderr: `${answer.stderr} ${runs++}`,
    });
    const { points, outOf } = await gradeWith(suite, always);
    expect(points / outOf).toBeLessThan(0.1);
  });
});

const [MAZE, HOUSE] = COURSES.map(({ suite }) => suite);
const greeting = inPrint(/^/, "Hello\n");

test("without partial credit a slip costs each case that shows it", async () => {
  expect(await gradeWith(MAZE, greeting, { partial: false })).toMatchObject({ points: 0, outOf: MAZE.cases.length });
});

test("the content behind a slip is still judged", async () => {
  const both = (right) => plusOne("DirtLeft")(inFile("Steps:\n", "Steps: ")(right));
  const { causes } = await gradeWith(HOUSE, both);
  expect(causes.map(({ id }) => id).sort()).toEqual(["false-dirt-left", "steps-on-another-line"]);
});

test("a cause is shown once, with its smallest example, and every case only on request", async () => {
  const grade = await gradeWith(MAZE, greeting);
  expect(grade.causes[0].example).toBe("arguments/none");
  expect(textReport(grade)).toMatch(/^Cause 1 of 1: A line is printed .*\n {2}It costs .* in \d+ cases/);
  expect(textReport(grade).match(/\+ Hello¶/g)).toHaveLength(1);
  expect(textReport(grade, true).match(/\+ Hello¶/g)).toHaveLength(MAZE.cases.length);
});

test("causes are ranked by their cost, and a wrong game keeps its evidence before any wrong form", async () => {
  const forms = [
    greeting,
    inPrint(/\n/g, ".\n"),
    inFile(/^/, "Hello\n"),
    inFile(/[RL]/g, (step) => step.toLowerCase()),
  ];
  const slips = [...forms, inFile(/^Hello\nD\nD\nl\n!/, "Hello\nU\n!")];
  const grade = await gradeWith(MAZE, (right) => {
    const run = { ...right };
    for (const slip of slips) Object.assign(run, slip(run));
    return run;
  });
  const costs = grade.causes.map(({ cost }) => cost);
  expect(costs).toEqual(costs.toSorted((a, b) => b - a));
  expect(costs.reduce((sum, cost) => sum + cost)).toBeCloseTo(grade.outOf - grade.points, 1);
  expect(grade.causes.at(-1).id).toBe("false-game");
  expect(textReport(grade)).toContain("At that point @ is in row");
  expect(textReport(grade).split("\n").length).toBeLessThanOrEqual(120);
});

test.each([
  [
    "Java",
    'Exception in thread "main" java.lang.NumberFormatException: For input string: "a"\n\tat Main.main(Main.java:9)\n',
    1,
  ],
  ["Java, caught", "java.lang.NumberFormatException: a\n\tat Main.main(Main.java:9)\n", 0],
  ["Python", 'Traceback (most recent call last):\n  File "main.py", line 9\nValueError: a\n', 1],
])("an exception in %s is named as one", async (_, stderr, status) => {
  const { causes, cases } = await gradeWith(MAZE, ({ valid }) => !valid && { stdout: "", stderr, status });
  expect(causes).toMatchObject([{ id: "exception" }]);
  expect(cases[0].faults[0].message).toMatch(/^It ended with ".*(NumberFormatException|ValueError)/);
});

test("output that was cut off is not told to print a result that is false", async () => {
  const suite = new Suite(maze, { only: ["rules/sealed", "play/corridor"] }, () => {});
  const grade = await gradeWith(suite, ({ file }) => ({ stdout: "", file: file.slice(0, 6) }));
  expect(grade.causes).toMatchObject([{ id: "false-game" }]);
  expect(textReport(grade, true)).not.toContain("Failed·to·solve");
});

test("the feedback is the same on each run, and blames a report's layout only where there is a report", async () => {
  const suite = new Suite(maze, { only: ["arguments/absolute-path-in-error"] }, () => {});
  expect(textReport(await gradeWith(suite, greeting))).toBe(textReport(await gradeWith(suite, greeting)));
  const { causes } = await gradeWith(HOUSE, inFile(/^/, "Hello\n"));
  expect(causes.flatMap(({ cases }) => cases).filter((id) => id.startsWith("bad-files"))).toEqual([]);
});

test("a result is found after thousands of lines of logging", async () => {
  const { causes } = await gradeWith(MAZE, inPrint(/^/, "step\n".repeat(5000)));
  expect(causes).toMatchObject([{ id: "extra-printed-line" }]);
});

test("a grade says where the program never played a valid map, and why", async () => {
  const refusal = () => ({ name: undefined, stdout: "", stderr: "Line 1 must hold the battery.\n" });
  expect((await gradeWith(HOUSE, refusal)).neverPlayed).toMatch(/no valid map.*Line 1 must hold the battery/);
  expect((await gradeWith(HOUSE, ({ valid }) => valid && { file: "Done\n" })).neverPlayed).toBeDefined();
  expect((await gradeWith(HOUSE, plusOne("Score"))).neverPlayed).toBeUndefined();
});

test("a case that meets an error of the machine is run again, and one that lasts ends the run", async () => {
  const failing = (...calls) => {
    let call = 0;
    return () => {
      if (calls.includes(++call)) throw new MachineError("No files are left.", "Close some.");
    };
  };
  const suite = new Suite(maze, { only: ["rules/one-row"] }, () => {});
  expect((await gradeWith(suite, failing(2))).points).toBe(1);
  await expect(gradeWith(suite, failing(2, 3, 4, 5, 6, 7, 8, 9))).rejects.toThrow(MachineError);
});

test("the short report is right where it is asked for, and the full one is then a slip", async () => {
  const suite = new Suite(vacuum, { report: "short" }, () => {});
  expect((await gradeWith(suite, shorten)).causes).toEqual([]);
  expect((await gradeWith(suite, () => {})).causes).toMatchObject([{ id: "full-report" }]);
});

test.each([
  ["instant-charging", "charge=1/1"],
  ["one-unit-charging", "charge=1"],
])("a program with %s is told of %s, and of the battery's figures", async (manner, explainedBy) => {
  const grade = await gradeWith(new Suite(vacuum, { only: ["battery"] }, () => {}), () => {}, { manner });
  expect(grade.causes).toMatchObject([{ id: "battery", explainedBy }]);
  expect(textReport(grade)).toMatch(/The battery holds 3, .* a stay on it adds 0.15/);
  expect(textReport(grade)).toContain(`Under --rule ${explainedBy} none`);
});
