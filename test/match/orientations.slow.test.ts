import { describe, expect, test } from "vitest";
import { actionsOf } from "../../src/core/contract/replay.js";
import { Grid, HEADINGS } from "../../src/core/grid/grid.js";
import { describeOrientation, GridTransform, ORIENTATIONS } from "../../src/core/grid/orientation.js";
import { play } from "../../src/core/play/referee.js";
import { WORLDS } from "../../src/worlds/index.js";
import { maze } from "../../src/worlds/maze/index.js";
import { drawnMaze, parsed } from "../support/maps.js";
import { agents, lanes, node, PATIENT, toPlay, walker, wholeMatch, workshop } from "./support.js";

const ALL = Array.from({ length: ORIENTATIONS }, (_, orientation) => orientation);

test.each([
  [0, "as drawn", ["@ #", "$  "]],
  [1, "turned 90°", ["$@", "  ", " #"]],
  [2, "turned 180°", ["  $", "# @"]],
  [4, "mirrored", ["# @", "  $"]],
  [7, "mirrored and turned 270°", ["@$", "  ", "# "]],
])("orientation %i is the map %s", (orientation, words, rows) => {
  expect(describeOrientation(orientation)).toBe(words);
  expect(maze.orient(drawnMaze(["@ #", "$  "]), orientation)).toEqual(drawnMaze(rows));
});

/** Each world's letters for north, east, south and west. */
const DIRECTIONS = { maze: /^([URDL])$/, vacuum: /^([NESW])$/, dungeon: /(?<= )([nesw])/ };
const LETTERS = { maze: "URDL", vacuum: "NESW", dungeon: "nesw" };

describe.each(WORLDS)("$name", (world) => {
  const maps = world.families.flatMap((family, seed) =>
    Object.keys(world.formats).map((format) => world.generate({ seed, family, format })),
  );

  test("a turned map is valid, and the same moves, turned with it, give the same game", () => {
    for (const map of maps) {
      const { replay, ...ending } = play(world, map, world.agents.baseline, { record: "" });
      for (const orientation of ALL) {
        const turned = world.orient(map, orientation);
        expect(world.parse(world.print(turned))).toMatchObject({ ok: true, warnings: [] });
        const read = parsed(world, world.print(turned));
        expect(world.brief(read)).toEqual(world.brief(turned));
        const [to, letters] = [new GridTransform(map.grid, orientation), LETTERS[world.name]];
        const actions = actionsOf(replay);
        const act = () =>
          actions
            .next()
            .value.replace(DIRECTIONS[world.name], (letter) => letters[to.heading(letters.indexOf(letter))]);
        expect(play(world, read, () => ({ act }))).toEqual(ending);
      }
    }
  });

  test("the eight orientations differ", () => {
    expect(new Set(ALL.map((orientation) => world.print(world.orient(maps[0], orientation)))).size).toBe(8);
  });
});

test("neighbours stay neighbours, across the borders too", () => {
  const grid = new Grid(3, 5, true);
  for (const to of ALL.map((orientation) => new GridTransform(grid, orientation))) {
    for (let cell = 0; cell < grid.size; cell++) {
      for (const heading of HEADINGS)
        expect(to.grid.neighbour(to.cell(cell), to.heading(heading))).toBe(to.cell(grid.neighbour(cell, heading)));
    }
  }
});

test("--orientations scores the mean of eight games, keeps those played as drawn, and counts a map once", () => {
  const { match, read, results, path } = workshop({ ...lanes(2), "walker.cjs": walker() });
  const args = ["maps", ...agents(node("right", "walker.cjs")), ...PATIENT, "--json", "--resume"];
  match(...args);
  const run = match(...args, "--orientations");
  expect(toPlay(run)).toBe(14);
  // Walking right wins where the treasure lies to the right: as drawn, and mirrored and turned twice.
  expect(results().flatMap(({ won, orientation = 0 }) => (won ? orientation : []))).toEqual([0, 6, 0, 6]);
  expect(read("out/summary.csv")).toBe("agent,1.maze,2.maze\nright,30.25,30.5\n");
  expect(JSON.parse(run.stdout)).toMatchObject({
    maps: 2,
    rows: [{ games: 16, outcomes: { solved: 4, unsolved: 12 } }],
  });
  expect(JSON.parse(read("out/match.json"))).toMatchObject({ version: 2, orientations: 8 });
  expect(wholeMatch(path("out")).results).toHaveLength(16);

  expect(match(...args).stderr).toContain("Moved 14 results to set-aside.jsonl");
  expect(toPlay(match(...args, "--orientations"))).toBe(0);
});
