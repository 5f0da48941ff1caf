import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { maze } from "../../src/index.js";
import { errorLines, readMaze } from "../../src/worlds/maze/format.js";
import { mazeText, parsed } from "../support/maps.js";

const errors = (text) => [...errorLines(readMaze(text))];
const file = (rows, cols, body) => `T\nMaxSteps = 9\nRows = ${rows}\nCols = ${cols}\n${body}`;
const drawn = (text) => maze.print(parsed(maze, text)).split("\n").slice(4, -1);
const withSteps = (line) => `T\n${line}\nRows = 1\nCols = 2\n@$`;

describe("a maze's header", () => {
  it.each([
    ["MaxSteps=1", 1],
    [" \tMaxSteps\t =  010 \t", 10],
    ["MaxSteps = 2147483647", 2147483647],
  ])("takes %j", (line, value) => {
    expect(parsed(maze, withSteps(line)).maxSteps).toBe(value);
  });

  it.each(
    ["a", "10 a", "10a", "1 0", "0", "-1", "+1", "1.5", "1e3", "", "2147483648", "٣"]
      .map((value) => `MaxSteps = ${value}`)
      .concat("maxsteps = 5", "Max Steps = 5", "MaxSteps 5", "Rows = 5", "MaxSteps == 5"),
  )("refuses %j", (line) => {
    expect(errors(withSteps(line))).toEqual([
      "Bad maze file header:",
      "expected in line 2 - MaxSteps = <num>",
      `got: ${line}`,
    ]);
  });

  it("lists each bad or missing line under one heading, and says nothing of the maze", () => {
    expect(errors("T\r\nMaxSteps = 5\r\n Rows: 3 \r\n")).toEqual([
      "Bad maze file header:",
      "expected in line 3 - Rows = <num>",
      "got:  Rows: 3 ",
      "expected in line 4 - Cols = <num>",
      "got: ",
    ]);
  });

  it("refuses more cells than the limit, but not exactly that many", () => {
    expect(maze.parse(file(2e9, 2e9, "@$")).problems).toEqual([
      {
        message: "2,000,000,000 rows by 2,000,000,000 columns is above the limit of 25,000,000 cells.",
        line: 4,
        pastLimit: true,
      },
    ]);
    expect([maze.parse(file(5000, 5000, "@$")).ok, maze.parse(file(5000, 5001, "@$")).ok]).toEqual([true, false]);
  });
});

describe("a maze's rows", () => {
  it("are padded and cropped to the header's size, and an empty line is one", () => {
    expect(drawn(file(4, 3, "#@\n\n $#@$x"))).toEqual(["#@ ", "   ", " $#", "   "]);
    expect(drawn(file(1, 2, "@$\n@$x"))).toEqual(["@$"]);
  });

  it.each([
    ["  ", ["Missing @ in maze", "Missing $ in maze"]],
    ["$$", ["Missing @ in maze", "More than one $ in maze"]],
    ["@@", ["Missing $ in maze", "More than one @ in maze"]],
    ["x$$@@", ["More than one @ in maze", "More than one $ in maze", "Wrong character in maze: x in row 1, col 1"]],
    ["@$ \t\n7", ["Wrong character in maze: TAB in row 1, col 4", "Wrong character in maze: 7 in row 2, col 1"]],
    ["😀é@ $", ["Wrong character in maze: 😀 in row 1, col 1", "Wrong character in maze: é in row 1, col 2"]],
    ["@$\r\r\n", ["Wrong character in maze: \r in row 1, col 3"]],
  ])("give the errors of %j in order", (body, lines) => {
    expect(errors(file(2, 5, body))).toEqual(["Bad maze in maze file:", ...lines]);
  });

  it("give the library each problem's place in the file, and stop at a thousand", () => {
    expect(maze.parse(file(2, 3, "@$\n #?")).problems).toMatchObject([{ line: 6, column: 3 }]);
    const { problems } = maze.parse(mazeText([`@$${"x".repeat(5000)}`]));
    expect([problems.length, problems.at(-1).message]).toEqual([1001, "Reading stopped after 1,000 problems."]);
  });

  it("read the same with trailing spaces trimmed and junk beyond their size", () => {
    const rows = fc.array(fc.string({ unit: fc.constantFrom("#", " "), minLength: 6, maxLength: 6 }), { maxLength: 6 });
    const check = (rest, junk) => {
      const clean = ["@    $", ...rest];
      expect(drawn(file(clean.length, 6, clean.map((row) => row.trimEnd()).join("\n")))).toEqual(clean);
      expect(drawn(file(clean.length, 6, [...clean.map((row) => row + junk), junk].join("\r\n")))).toEqual(clean);
    };
    fc.assert(fc.property(rows, fc.string(), check));
  });
});
