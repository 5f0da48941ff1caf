import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { changed, historyOf, redone, shortened, undone } from "../../src/web/edit/history.js";
import { painted, resized, squaresUnder } from "../../src/web/edit/painting.js";
import { reviewOf } from "../../src/web/edit/review.js";
import { dungeon } from "../../src/worlds/dungeon/index.js";
import { WORLDS } from "../../src/worlds/index.js";
import { maze } from "../../src/worlds/maze/index.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { drawnHouse, drawnMaze, dungeonFrom } from "../support/maps.js";

/** Paints strokes, each a brush's label and its squares, on a map. */
function draw({ editor }, map, ...strokes) {
  return strokes.reduce((draft, [label, ...squares]) => {
    const brush = editor.brushes.find((candidate) => candidate.label === label);
    return painted(draft, editor.sceneryOf(draft).grid, brush, squares);
  }, editor.draftOf(map));
}

describe.each(WORLDS)("the $name's editor", (world) => {
  const { editor } = world;

  it("starts from a map with no problem, and gives each brush a key of its own", () => {
    expect(reviewOf(world, editor, editor.blank()).problems).toEqual([]);
    const keys = [...editor.brushes.map(({ key }) => key), ..."0cdgmopvyz"];
    expect(new Set(keys).size).toBe(keys.length);
  });

  it("saves an untouched map as it was", () => {
    for (const family of world.families) {
      for (const format of Object.keys(world.formats)) {
        const map = world.generate({ seed: 1, family, format, size: 8 });
        const { text, problems } = reviewOf(world, editor, editor.draftOf(map));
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

const LAIR = dungeonFrom(`Version = 1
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
`);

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
  const wrapping = {
    ...LAIR,
    grid: dungeon.editor.sceneryOf({ ...dungeon.editor.draftOf(LAIR), settings: { wrap: "wrap" } }).grid,
  };
  const strokes = [
    ["Passage", [0, 1], [-1, 1]],
    ["Otyugh", [0, 2]],
    ["Treasure", [0, 3]],
    ["Arrow", [1, 1]],
  ];
  const { map, problems } = dungeon.editor.review(draw(dungeon, wrapping, ...strokes));
  expect(problems).toEqual([]);
  expect(map.settings).toEqual({ rows: 4, cols: 4, interconnectivity: 1, percent: 1, wrap: true, otyughs: 2 });
});

it("a title that a house's file would read as a setting is refused", () => {
  const draft = vacuum.editor.draftOf({ ...drawnHouse(["D1"]), title: "Rows = 7" });
  const { text, problems } = reviewOf(vacuum, vacuum.editor, draft);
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
    history = changed(history, { ...first, cells }, 7);
  history = changed(history, resized(history.present, 2, 1));
  expect(history.present.cells).toEqual([3, 0]);
  expect(undone(undone(history))).toMatchObject({ present: first, past: [] });
  expect(redone(undone(history)).present).toBe(history.present);
  const large = resized(first, 300, 300);
  expect(shortened({ past: new Array(50).fill(large), present: large, future: [] }).past).toHaveLength(3);
});
