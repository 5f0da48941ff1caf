import { describe, expect, it } from "vitest";
import { describeProblem } from "../../src/core/text/problem.js";
import { dungeon } from "../../src/index.js";
import { drawnDungeon, dungeonText, LAIR } from "../support/dungeons.js";

const TEXT = dungeonText(LAIR);

describe("a .dungeon file", () => {
  it("is printed as it was drawn, and gives its interconnectivity by its passages", () => {
    const map = drawnDungeon(LAIR);
    expect(dungeon.print(map).split("\n").slice(1).join("\n")).toBe(TEXT);
    expect(map.settings).toEqual({ rows: 4, cols: 5, interconnectivity: 0, percent: 10, wrap: false, otyughs: 2 });
  });

  it("reads the same with trailing spaces and blank lines", () => {
    expect(dungeon.parse(`${TEXT.replaceAll("\n", "   \n")}\n\n`).map).toEqual(drawnDungeon(LAIR));
  });

  it("warns where the items are not what agents will be told", () => {
    expect(dungeon.parse(TEXT).warnings).toEqual([
      { message: "Warning: Percent tells agents to expect 2 treasures and 2 arrows, which the map lacks.", line: 4 },
    ]);
  });

  it.each([
    [
      "Version = 1",
      "Version = 2\nColour = red",
      "f:1: The file is of format 2, but this fogwalk reads up to 1. Upgrade fogwalk.",
    ],
    ["Wrap = 0\n", "", 'f:7: The setting "Wrap = <number>" is missing.'],
    ["Wrap = 0", "Wrap = 2", "f:5: Wrap must be 0 or 1."],
    ["Rows = 4", "Rows = 2000000000", "f:2: 2,000,000,000 rows by 5 columns is above the limit of 4,000,000 cells."],
    ["Rows = 4", "Rows = 5", "f:8: The map has 4 rows, but Rows is 5."],
    ["Otyughs = 2", "Otyughs = 3", "f:8: Otyughs is 3, but the map has 2, counting any in the end."],
    ["X---o", "X---o   o", "f:8:21: This lies beyond the Rows and Cols given."],
    ["X---o", "X---o---", "f:8:17: This passage crosses the border, but Wrap is 0."],
    ["X---o", "?---o", "f:8:13: Expected S, E, X, o or +"],
    ["|           |", "|          |", "f:13:9: Expected | or a space under the place"],
    ["X---o", "X---S", "f:8:17: This is a second start."],
    ["S$>", "o$>", "f:8: The map has no start (S)."],
    ["X---o", "+---o", "f:8:13: With 3 exits, this place is a cave (o)."],
    ["o---+   o", "o---o   o", "f:10:5: With 2 exits, this place is a tunnel (+)."],
    ["o---+   o", "o---+$  o", "f:10:5: Treasure never lies in a tunnel."],
    ["E---o", "E   o", "f:14:13: With 2 exits, this place is a tunnel (+)."],
    ["o   o---+---E", "o   o   o---E", "f:14:5: No way leads here from the start."],
    ["o   o---+---E", "E   o---+---o", "f:14:1: The end must be 5 or more rows and columns from the start."],
  ])("with %j changed to %j is refused", (from, to, message) => {
    expect(describeProblem("f", dungeon.parse(TEXT.replace(from, to)).problems[0])).toContain(message);
  });
});
