import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { describeProblem } from "../../src/core/text/problem.js";
import { vacuum } from "../../src/index.js";
import { houseText, parsed, plainText } from "../support/maps.js";

const PLAIN = "max_steps = 9\nmax_battery_steps = 5\n";
const HOUSE = "T\nMaxSteps = 9\nMaxBattery = 5\nRows = 2\nCols = 3\n";

function drawn(text) {
  const house = parsed(vacuum, text);
  return vacuum
    .print(house)
    .split("\n")
    .slice(-house.grid.rows - 1, -1);
}

const problems = (text) => vacuum.parse(text).problems.map((problem) => describeProblem("f", problem));

describe("the plain format", () => {
  it.each([
    ["pads short rows and empty lines", `${PLAIN}\n\n#D3#\n\n 0\n\n`, ["#D3#", "    ", "    "]],
    ["keeps a line of spaces as a row", `${PLAIN} \nD1\n`, ["  ", "D1"]],
    ["takes settings below the map", `##\nD1\n\n${PLAIN}`, ["##", "D1"]],
    ["takes settings on both sides", "max_steps=9\nD1\nmax_battery_steps=5", ["D1"]],
    ["ignores a title", `Dorm 3\n###\n${PLAIN}D1`, ["D1"]],
    ["takes keys in any order, case and spacing", "MAX_Battery_steps\t=5\n  Max_Steps=  9 \nD1", ["D1"]],
  ])("%s", (_rule, text, rows) => {
    expect(parsed(vacuum, text)).toMatchObject({ format: "plain", maxSteps: 9, maxBattery: 5 });
    expect(drawn(text)).toEqual(rows);
  });

  it("lists every problem with its place", () => {
    expect(problems("max_steps = ten\nmax_steps = 4\n#D\tW\n D")).toEqual([
      'f:1: max_steps must be a whole number from 0, not "ten".',
      "f:2: max_steps is set twice: it is on line 1 too.",
      'f:1: The setting "max_battery_steps = <number>" is missing.',
      'f:3:3: "\\t" is not a wall (#), dirt (0 to 9), floor (space) or the dock (D).',
      'f:3:4: "W" is not a wall (#), dirt (0 to 9), floor (space) or the dock (D).',
      "f:4:2: A house has one dock, and there is a D at line 3, column 2 already.",
    ]);
  });

  it("names a misspelt setting once, not letter by letter", () => {
    expect(problems("max_steps = 9\nmax_battery = 5\n#D#")).toEqual([
      'f:2: Expected max_battery_steps here, but found "max_battery = 5".',
      'f:1: The setting "max_battery_steps = <number>" is missing.',
    ]);
  });

  it("refuses a map that would be padded past the limit", () => {
    expect(problems(`${PLAIN}D${" ".repeat(9999)}${"\n".repeat(9999)}#`)).toEqual([
      "f:3: 10,000 rows by 10,000 columns is above the limit of 25,000,000 cells.",
    ]);
  });
});

describe("the .house format", () => {
  it.each([
    ["pads and crops", `${HOUSE}WD\n1 2D9\nDDD`, ["WD ", "1 2"]],
    ["starts the map right after the fourth setting", `${HOUSE}\nD`, ["   ", "D  "]],
    ["reads any other character as floor", `${HOUSE}x😀D\nw\t7`, ["  D", "  7"]],
    ["skips titles and blank lines", "A\nB = 1\n\ncols=3\n \nROWS=1\nmaxbattery=5\n\nMaxSteps=09\nD1", ["D1 "]],
  ])("%s", (_rule, text, rows) => {
    expect(parsed(vacuum, text)).toMatchObject({ format: "house", maxSteps: 9, maxBattery: 5 });
    expect(drawn(text)).toEqual(rows);
  });

  it("warns that a fifth setting is a row of the map", () => {
    expect(vacuum.parse(`${HOUSE}rows=3\nD`)).toMatchObject({
      map: { grid: { rows: 2 } },
      warnings: [{ message: "Warning: Rows is set on line 4, so this is a row of the map.", line: 6 }],
    });
  });

  it.each(["ChargeRate = 5", "charge rate=1/10", "Seed = 3"])("warns that %j after the settings is a row", (line) => {
    expect(vacuum.parse(`T\nMaxSteps=9\nMaxBattery=9\nRows=2\nCols=1\n${line}\nD`).warnings).toEqual([
      { message: expect.stringMatching(/no setting like .*, so this is a row of the map/), line: 6 },
    ]);
    expect(vacuum.parse("T\nMaxSteps=9\nMaxBattery=9\nRows=1\nCols=5\nWD1=W").warnings).toEqual([]);
  });

  it("warns once that # is floor", () => {
    expect(vacuum.parse(`${HOUSE}D##`).warnings).toEqual([
      { message: "Warning: in this format # is floor. Walls are W.", line: 6, column: 2 },
    ]);
  });

  it.each([
    [
      "",
      [
        "f:1: No settings found. A house needs MaxSteps, MaxBattery, Rows and Cols, or max_steps and max_battery_steps.",
      ],
    ],
    [`${HOUSE}WWWD`, ["f:6: There is no dock (D) in the map's 2 rows and 3 columns."]],
    [
      HOUSE.replace("9", "-9").concat("DD"),
      [
        'f:2: MaxSteps must be a whole number from 0, not "-9".',
        "f:6:2: A house has one dock, and there is a D at line 6, column 1 already.",
      ],
    ],
    [HOUSE.replace("Cols = 3\n", "WDW"), ['f:5: Expected Cols here, but found "WDW".']],
    [HOUSE.replace("Cols = 3\n", ""), ['f:4: The setting "Cols = <number>" is missing.']],
    [HOUSE.replace("9", "9".repeat(20)).concat("D"), ["f:2: MaxSteps is above the limit of 100,000,000,000,000."]],
    [
      HOUSE.replace("2", "2000000000"),
      ["f:5: 2,000,000,000 rows by 3 columns is above the limit of 25,000,000 cells."],
    ],
    [
      `${HOUSE}D`.replaceAll("\n", "\r"),
      ["f:1: Lines end in a lone carriage return. Save the file with LF or CRLF line ends."],
    ],
  ])("refuses %j", (text, messages) => {
    expect(problems(text)).toEqual(messages);
  });
});

it("reads the same house from both formats", () => {
  const row = fc.string({ unit: fc.constantFrom(..."# 019"), minLength: 5, maxLength: 5 });
  const check = (rest, steps, battery) => {
    const rows = [...rest, "D    "];
    const sized = rows.map((line) => line.replaceAll("#", "W"));
    const house = parsed(vacuum, houseText(sized, steps, battery));
    expect(parsed(vacuum, plainText(rows, steps, battery))).toEqual({ ...house, format: "plain", title: "" });
  };
  fc.assert(fc.property(fc.array(row, { maxLength: 6 }), fc.nat(), fc.nat(), check));
});
