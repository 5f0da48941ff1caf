import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { changed, continued, historyOf, redone, shortened, undone } from "../../src/web/edit/history.js";
import { MapFile } from "../../src/web/edit/map-file.js";
import { painted, resized, squaresUnder } from "../../src/web/edit/painting.js";
import { dungeon } from "../../src/worlds/dungeon/index.js";
import { WORLDS } from "../../src/worlds/index.js";
import { maze } from "../../src/worlds/maze/index.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { drawnHouse, drawnMaze, dungeonFrom, houseText, mazeText, plainText } from "../support/maps.js";

const opened = (world, map) => new MapFile(world, { name: "", text: typeof map === "string" ? map : world.print(map) });
const withSettings = (draft, settings) => ({ ...draft, settings: { ...draft.settings, ...settings } });

/** Paints strokes, each a brush's label and its squares. */
function drawOn({ editor }, first, ...strokes) {
  return strokes.reduce((draft, [label, ...squares]) => {
    const brush = editor.brushes.find((candidate) => candidate.label === label);
    return painted(draft, editor.sceneryOf(draft).grid, brush, squares);
  }, first);
}

const draw = (world, map, ...strokes) => drawOn(world, opened(world, map).first, ...strokes);

describe.each(WORLDS)("the $name's editor", (world) => {
  const { editor } = world;

  it("starts from a map with no problem, and gives each brush a key of its own", () => {
    expect(new MapFile(world).review(editor.blank()).problems).toEqual([]);
    const keys = [...editor.brushes.map(({ key }) => key), ..."0cdgmopvyz"];
    expect(new Set(keys).size).toBe(keys.length);
  });

  it("saves an untouched map as it was", () => {
    for (const family of world.families) {
      for (const format of Object.keys(world.formats)) {
        const map = world.generate({ seed: 1, family, format, size: 8 });
        const file = opened(world, map);
        const { text, problems } = file.review(file.first);
        expect([text, problems.filter(({ warning }) => !warning)]).toEqual([world.print(map), []]);
      }
    }
  });

  it("passes a drawing only as a file that reads back the same, and otherwise says why not", () => {
    const stroke = fc.tuple(fc.constantFrom(...editor.brushes), fc.nat(5), fc.nat(6), fc.boolean());
    fc.assert(
      fc.property(fc.array(stroke, { maxLength: 5 }), (strokes) => {
        let draft = editor.blank();
        for (const [brush, row, col, down] of strokes) {
          const squares = [[row, col], down ? [row + 1, col] : [row, col + 1]];
          draft = painted(draft, editor.sceneryOf(draft).grid, brush, squares);
        }
        const { map, problems } = editor.review(draft);
        expect(problems.some(({ warning }) => !warning)).toBe(map === undefined);
        if (!map) return;
        const parsed = world.parse(world.print(map));
        expect(parsed.map).toEqual(map);
        if (problems.length === 0) expect(parsed.warnings).toEqual([]);
      }),
    );
  });
});

const LAIR_TEXT = `Version = 1
Rows = 4
Cols = 4
Percent = 0
Wrap = 0
Otyughs = 0

S---o---o---o
    |   |
o---o   +---o
    |
o---o---+---o
    |
o---o---+---E
`;
const LAIR = dungeonFrom(LAIR_TEXT);

it.each([
  [maze, drawnMaze(["@ $ "]), [["Wall", [0, 2]]], "has no treasure", undefined],
  [
    maze,
    drawnMaze(["@ $ "]),
    [
      ["Wall", [0, 1]],
      ["Wall", [0, 3]],
    ],
    "No way leads to the treasure",
    [2],
  ],
  [maze, drawnMaze(["@ $ "], 1), [], "2 steps away. Raise MaxSteps", [2]],
  [vacuum, drawnHouse(["D 1"]), [["Erase", [0, 0]]], "has no dock", undefined],
  [vacuum, drawnHouse(["D 1"]), [["Wall", [0, 1]]], "walled off", [2]],
  [vacuum, drawnHouse(["D1 "], 100, 4), [["Dirt 9", [0, 2]]], "Raise MaxBattery to 5", [2]],
  [dungeon, LAIR, [["Treasure", [1, 2]]], "Treasure lies only in a cave. Move it, or give this place one passage", [6]],
  [dungeon, LAIR, [["Otyugh", [1, 2]]], "An Otyugh lives only in a cave", [6]],
  [dungeon, LAIR, [["Otyugh", [0, 0]]], "No Otyugh lives at the start", [0]],
  [dungeon, LAIR, [["Passage", [0, 0], [1, 0]]], "The start must be a cave", [0]],
  [dungeon, LAIR, [["End", [0, 3]]], "Move them 2 farther apart", [3]],
  [dungeon, LAIR, [["Rock", [2, 2], [2, 1]]], "No way leads here from the start. Draw a passage", [10, 11]],
  [
    dungeon,
    LAIR,
    [
      ["Treasure", [0, 1]],
      ["Otyugh", [0, 2]],
    ],
    "To make that true, erase 1 treasure",
    undefined,
  ],
  [dungeon, LAIR, [["Arrow", [0, 1]]], "with no Otyugh there is no arrow. To make that true, erase 1 arrow", undefined],
])("a drawing's problem is told with its cells and what would mend it (%#)", (world, map, strokes, text, cells) => {
  const [first] = world.editor.review(draw(world, map, ...strokes)).problems;
  expect([first.message, first.cells]).toEqual([expect.stringContaining(text), cells]);
});

it("a dungeon's settings follow from its drawing", () => {
  const wrapping = { ...opened(dungeon, LAIR).first, settings: { wrap: "wrap", percent: "" } };
  const strokes = [
    ["Passage", [0, 1], [-1, 1]],
    ["Otyugh", [0, 2]],
    ["Treasure", [0, 3]],
    ["Arrow", [1, 1]],
  ];
  const { map, problems } = dungeon.editor.review(drawOn(dungeon, wrapping, ...strokes));
  expect(problems).toEqual([]);
  expect(map.settings).toEqual({ rows: 4, cols: 4, interconnectivity: 1, percent: 1, wrap: true, otyughs: 2 });
});

it("a title that a house's file would read as a setting is refused", () => {
  const file = opened(vacuum, drawnHouse(["D1"]));
  const { text, problems } = file.review(withSettings(file.first, { title: "Rows = 7" }));
  expect([text, problems[0].message]).toEqual([undefined, expect.stringContaining("would not read back")]);
});

it("a quick stroke leaves no gap", () => {
  const point = fc.record({
    x: fc.double({ min: -3, max: 30, noNaN: true }),
    y: fc.double({ min: -3, max: 30, noNaN: true }),
  });
  fc.assert(
    fc.property(point, point, (from, to) => {
      const squares = squaresUnder(from, to);
      const gaps = squares
        .slice(1)
        .map(([row, col], i) => Math.abs(row - squares[i][0]) + Math.abs(col - squares[i][1]));
      expect(gaps.filter((gap) => gap !== 1)).toEqual([]);
      expect(Math.hypot(squares.at(-1)[0] - Math.floor(to.y), squares.at(-1)[1] - Math.floor(to.x))).toBe(0);
    }),
  );
});

it("undo takes back a whole stroke or a change of size, and a reload keeps what fits", () => {
  const first = { rows: 1, cols: 2, cells: [1, 2], settings: {} };
  let history = historyOf(first);
  for (const cells of [
    [1, 2],
    [3, 2],
    [3, 3],
  ])
    history = continued(history, "stroke", () => ({ ...first, cells }));
  history = changed(history, resized(maze.editor, history.present, 2, 1));
  expect(history.present.cells).toEqual([3, 0]);
  expect(undone(undone(history))).toMatchObject({ present: first, past: [] });
  expect(redone(undone(history)).present).toBe(history.present);
  const large = resized(maze.editor, first, 300, 300);
  expect(shortened({ past: new Array(50).fill(large), present: large, future: [] }).past).toHaveLength(3);
});

const crlf = (text) => text.replaceAll("\n", "\r\n");
const NOTED = {
  maze: crlf(" Garden \nMaxSteps=050\nRows = 3\nCols = 4\n#@ # top\n#\n# $#\nby Ada"),
  house: "Flat\nsecond line\n\ncols = 3\nRows=2\nMaxSteps = 9\nMaxBattery = 9\nD0.| hall\n1\n\nRows = 5 is a note\n",
  plain: "D 1\n#\n\nmax_steps = 9\nmax_battery_steps = 9\n",
  short: "Short\nMaxSteps = 9\nRows = 4\nCols = 3\n@$\n",
  dungeon: crlf(`My lair\n${LAIR_TEXT.replace("Percent = 0", "Percent = 40").replace("S---o---", "S---o>$-")}`),
};
const WORLD_OF = { maze, short: maze, house: vacuum, plain: vacuum, dungeon };

describe("saving changes only what was touched", () => {
  it.each(Object.keys(NOTED))("so an untouched %s stays the same", (kind) => {
    const file = opened(WORLD_OF[kind], NOTED[kind]);
    expect(file.review(file.first).text).toBe(NOTED[kind]);
  });

  const paint =
    (label, ...squares) =>
    (world, draft) =>
      drawOn(world, draft, [label, ...squares]);
  const set = (settings) => (_, draft) => withSettings(draft, settings);
  const size = (rows, cols) => (world, draft) => resized(world.editor, draft, rows, cols);
  it.each([
    ["maze", paint("Wall", [0, 2]), "#@ # top", "#@## top"],
    ["maze", set({ maxSteps: "7", title: "Park" }), " Garden \r\nMaxSteps=050", "Park\r\nMaxSteps=7"],
    ["maze", size(4, 4), /Rows = 3(.*)by/s, "Rows = 4$1    \r\nby"],
    ["maze", size(3, 5), /Cols.*by/s, crlf("Cols = 5\n#@ #  top\n#    \n# $# \nby")],
    ["short", paint("Wall", [2, 1]), "@$\n", "@$\n\n # \n"],
    ["house", paint("Dirt 4", [0, 1]), "D0.|", "D4.|"],
    ["house", size(1, 3), /Rows=2(.*)hall\n1/s, "Rows=1$1hall"],
    ["plain", size(3, 3), "#\n", "#  \n   \n"],
    ["dungeon", paint("Passage", [1, 1], [1, 2]), "o---o   +---o", "o---o---o---o"],
  ])("in a %s (%#)", (kind, change, before, after) => {
    const file = opened(WORLD_OF[kind], NOTED[kind]);
    const { text } = file.review(change(WORLD_OF[kind], file.first));
    expect(text).toBe(NOTED[kind].replace(before, after));
  });

  it("and says so where a letter could not be read", () => {
    const file = opened(maze, mazeText(["@$"]).replace("Test", "S\uFFFDren"));
    expect(file.review(file.first).problems).toMatchObject([{ message: expect.stringContaining("not in UTF-8") }]);
  });

  it("and never needs to write a file anew, whatever is painted at whatever size", () => {
    const stroke = fc.tuple(fc.nat(), fc.nat(3), fc.nat(3));
    const kinds = fc.constantFrom(...Object.keys(NOTED));
    fc.assert(
      fc.property(
        kinds,
        fc.integer({ min: -1, max: 2 }),
        fc.nat(1),
        fc.array(stroke),
        (kind, down, across, strokes) => {
          const world = WORLD_OF[kind];
          const file = opened(world, NOTED[kind]);
          const { brushes, leastSide } = world.editor;
          const first = resized(
            world.editor,
            file.first,
            Math.max(leastSide, file.first.rows + down),
            file.first.cols + across,
          );
          const painting = strokes.map(([brush, row, col]) => [brushes[brush % brushes.length].label, [row, col]]);
          const { problems } = file.review(drawOn(world, first, ...painting));
          expect(problems.filter(({ message }) => /anew|read back/.test(message))).toEqual([]);
        },
      ),
      { numRuns: 300 },
    );
  });
});

it.each([
  [maze, mazeText(["  $"]), "has no start", undefined, ["Start", [0, 0]], mazeText(["@ $"])],
  [maze, mazeText(["@$$"]), "more than one treasure", [1, 2], ["Treasure", [0, 2]], mazeText(["@ $"])],
  [maze, mazeText(["@\t$"]), 'has "\\t" here', [1], ["Wall", [0, 1]], mazeText(["@#$"])],
  [vacuum, houseText(["D1D"]), "more than one dock", [0, 2], ["Erase", [0, 0]], houseText([" 1D"])],
  [vacuum, plainText(["DW1"]), 'has "W" here', [1], ["Erase", [0, 1]], plainText(["D 1"])],
  [vacuum, houseText(["D#1"]), "# is floor", [1], ["Wall", [0, 1]], houseText(["DW1"])],
  [dungeon, LAIR_TEXT.replace("S---o", "S---S"), "more than one start", [0, 1], ["Start", [0, 0]], LAIR_TEXT],
  [dungeon, LAIR_TEXT.replace("S---o", "S---?"), "neither a place nor", [1], ["Erase", [0, 1]], LAIR_TEXT],
  [
    dungeon,
    LAIR_TEXT.replace("S---o", "S---+"),
    "Saving mends line 8: With 3",
    undefined,
    ["Erase", [0, 1]],
    LAIR_TEXT,
  ],
])(
  "a broken file opens with its problem at its cells, and is mended (%#)",
  (world, text, problem, cells, mend, mended) => {
    const file = opened(world, text);
    const [first] = file.review(file.first).problems;
    expect([first.message, first.cells]).toEqual([expect.stringContaining(problem), cells]);
    expect(file.review(drawOn(world, file.first, mend)).text).toBe(mended);
  },
);

it("passages that a change of size cut do not come back across the border", () => {
  const first = withSettings(dungeon.editor.blank(), { wrap: "wrap" });
  const { grid, passagesAt } = dungeon.editor.sceneryOf(resized(dungeon.editor, first, 4, 4));
  const across = [0, 1, 2, 3].flatMap((i) => [passagesAt(grid.cell(0, i)) & 1, passagesAt(grid.cell(i, 0)) & 8]);
  expect(across).toEqual(new Array(8).fill(0));
});
