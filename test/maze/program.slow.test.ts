import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readReplay } from "../../src/index.js";
import { fogwalk, scratch } from "../support/cli.js";
import { mazeText } from "../support/maps.js";

const GOOD = mazeText(["#####", "#@ $#", "#####"]);
const FILES = {
  good: GOOD,
  sealed: mazeText(["###", "#@#", "###", " $ "], 25),
  header: "T\nMaxSteps=1\nRows=x\nCols=1",
  body: mazeText(["@x"]),
  taken: "",
};
const badMaze = (path) =>
  `Command line argument for maze: ${path} doesn't lead to a maze file or leads to a file that cannot be opened`;
const badOutput = (path) =>
  `Command line argument for output file: ${path} points to a bad path or to a file that already exists`;
const NO_OUTPUT = "Missing output file argument in command line";
const HEADER = ["Bad maze file header:", "expected in line 3 - Rows = <num>", "got: Rows=x"];
const BODY = ["Bad maze in maze file:", "Missing $ in maze", "Wrong character in maze: x in row 1, col 2"];

describe("fogwalk maze", () => {
  it("writes a step a line, and a mark with no newline after it", () => {
    const cwd = scratch(FILES);
    const { status, stdout, stderr } = fogwalk(["maze", "good", join(cwd, "out"), "--replay", "game.json"], { cwd });
    const output = readFileSync(join(cwd, "out"), "utf8");
    const moves = output.split("\n").slice(0, -1);
    expect(output).toMatch(/^([URDLB]\n)+!$/);
    expect([status, stdout, stderr]).toEqual([0, `Succeeded in ${moves.length} steps\n`, ""]);
    expect(readReplay(readFileSync(join(cwd, "game.json"), "utf8")).replay.actions).toBe(moves.join());
  });

  it("plays a sealed maze to the limit", () => {
    const cwd = scratch(FILES);
    expect(fogwalk(["maze", "sealed", "out"], { cwd })).toEqual({
      status: 0,
      stdout: "Failed to solve maze in 25 steps\n",
      stderr: "",
    });
    expect(readFileSync(join(cwd, "out"), "utf8")).toMatch(/^([URDLB]\n){25}X$/);
  });

  it.each([
    [[], ["Missing maze file argument in command line", NO_OUTPUT]],
    [["good"], [NO_OUTPUT]],
    [["absent"], [badMaze("absent"), NO_OUTPUT]],
    [["folder", "out"], [badMaze("folder")]],
    [
      ["absent", "taken"],
      [badMaze("absent"), badOutput("taken")],
    ],
    [["good", "good"], [badOutput("good")]],
    [["good", "folder"], [badOutput("folder")]],
    [["good", "no/such/out"], [badOutput("no/such/out")]],
    [["good", "good/out"], [badOutput("good/out")]],
    [["good", "new/"], [badOutput("new/")]],
    [["good", "dangling"], [badOutput("dangling")]],
    [
      ["", ""],
      [badMaze(""), badOutput("")],
    ],
    [["header", "out"], HEADER],
    [["header"], [NO_OUTPUT, ...HEADER]],
    [["body", "out"], BODY],
    [
      ["body", "taken"],
      [badOutput("taken"), ...BODY],
    ],
  ])("given %j, prints its errors in order and touches no file", (args, lines) => {
    const cwd = scratch(FILES);
    mkdirSync(join(cwd, "folder"));
    symlinkSync("nowhere", join(cwd, "dangling"));
    const before = readdirSync(cwd);
    expect(fogwalk(["maze", ...args], { cwd })).toEqual({ status: 1, stdout: `${lines.join("\n")}\n`, stderr: "" });
    expect(readdirSync(cwd)).toEqual(before);
    expect(readFileSync(join(cwd, "good"), "utf8")).toBe(GOOD);
  });

  it("prints every wrong character, however many", () => {
    const cwd = scratch({ maze: mazeText([`@$${"x".repeat(5000)}`]) });
    expect(fogwalk(["maze", "maze", "out"], { cwd }).stdout.split("\n").slice(5000)).toEqual([
      "Wrong character in maze: x in row 1, col 5002",
      "",
    ]);
  });

  it("refuses a maze past the limit on standard error", () => {
    const cwd = scratch({ huge: "T\nMaxSteps=1\nRows=2000000000\nCols=2\n@$" });
    expect(fogwalk(["maze", "huge", "out"], { cwd })).toEqual({
      status: 1,
      stdout: "",
      stderr: "huge:4: 2,000,000,000 rows by 2 columns is above the limit of 25,000,000 cells.\n",
    });
    expect(readdirSync(cwd)).toEqual(["huge"]);
  });

  it("names lone carriage returns on standard error, beside the courses' messages", () => {
    const cwd = scratch({ old: GOOD.replaceAll("\n", "\r") });
    expect(fogwalk(["maze", "old", "out"], { cwd })).toEqual({
      status: 1,
      stdout: expect.stringMatching(/^Bad maze file header:\n/),
      stderr: "old:1: Lines end in a lone carriage return. Save the file with LF or CRLF line ends.\n",
    });
  });

  it("gives the seed to the agent", () => {
    const cwd = scratch(FILES);
    const moves = (name, seed) => {
      fogwalk(["maze", "sealed", name, "--agent", "random", "--seed", seed], { cwd });
      return readFileSync(join(cwd, name), "utf8");
    };
    expect(moves("a", "1")).toBe(moves("b", "1"));
    expect(moves("c", "1")).not.toBe(moves("d", "2"));
  });
});
