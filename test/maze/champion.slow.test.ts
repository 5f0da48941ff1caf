import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { expectedSteps, tour } from "../../bench/maze-tour.js";
import * as drawings from "../../scripts/tune/maze/drawings.js";
import { drawn } from "../../scripts/tune/maze/kinds.js";
import { Grid } from "../../src/core/grid/grid.js";
import { maze } from "../../src/worlds/maze/index.js";

const { champion, baseline } = maze.agents;

function torus(rows, cols, isWall) {
  const grid = new Grid(rows, cols, true);
  const walls = new Uint8Array(grid.size).map((_, cell) => cell > 0 && isWall(grid.row(cell), grid.col(cell)));
  return { grid, walls, start: 0, maxSteps: 20 * grid.size };
}

/** The actions and the remarks of a game with the treasure taken out. */
function watch(map, steps, seed = 0) {
  const game = maze.start({ ...map, treasure: -1, maxSteps: steps });
  const agent = champion({}, seed);
  const remarks = [];
  let actions = "";
  while (game.outcome === undefined) {
    actions += agent.act(game.observation, (text) => remarks.push(text));
    game.step(actions.at(-1));
  }
  return { actions, remarks };
}

const saving = (maps) => 1 - expectedSteps(maps, champion) / expectedSteps(maps, baseline);
const generated = (family, count, size) =>
  Array.from({ length: count }, (_, seed) => maze.generate({ seed, family, size }));

describe("the maze's champion", () => {
  it("is the default agent", () => {
    expect(Object.keys(maze.agents)[0]).toBe("champion");
  });

  it.each(["perfect", "looped", "seamless"])("saves 15 percent of the baseline's steps in %s labyrinths", (family) => {
    expect(saving(generated(family, 30))).toBeGreaterThan(0.15);
  });

  it.each(["open", "rooms", "caves", "rubble"])(
    "saves 5 percent of the baseline's steps in mazes of the %s family",
    (family) => {
      expect(saving(generated(family, 30))).toBeGreaterThan(0.05);
    },
  );

  it.each(["doodle", "floorPlan", "switchbacks", "rings", "tunnels"])(
    "covers %s drawings, and saves 5 percent of the baseline's steps",
    (name) => {
      const generate = drawn({ ...drawings }[name]);
      const maps = Array.from({ length: 40 }, (_, seed) => generate(seed));
      expect(saving(maps)).toBeGreaterThan(0.05);
      for (const map of maps) expect(tour(map, champion).missed).toBe(0);
    },
  );

  it("still saves 10% in a large labyrinth, where a search cannot afford to look everywhere", () => {
    expect(saving(generated("perfect", 1, 201))).toBeGreaterThan(0.1);
  });

  it("spends under 2% of its steps on bookmarks inside a closed border", () => {
    const actions = generated("rooms", 20, 31)
      .map((map) => watch(map, 500).actions)
      .join("");
    expect(actions.replaceAll(/[^B]/g, "").length / actions.length).toBeLessThan(0.02);
  });

  it("mostly tells the wrap from the walls, before a bookmark proves it", () => {
    const first = generated("seamless", 20, 20).map((map) =>
      watch(map, 1000).remarks.find((text) => text.includes("repeats")),
    );
    expect(first.filter((text) => text?.includes("probably repeats every 20")).length).toBeGreaterThan(10);
  });

  it("covers a repeated tile with a few flaws, where the walls suggest too short a wrap", () => {
    const side = fc.integer({ min: 1, max: 6 });
    const tile = fc.array(fc.nat(9), { minLength: 36, maxLength: 36 });
    const flaws = fc.array(fc.nat(), { maxLength: 3 });
    fc.assert(
      fc.property(side, side, side, side, tile, fc.nat(5), flaws, (rows, cols, down, across, height, level, flawed) => {
        const map = torus(rows * down, cols * across, (row, col) => height[(row % rows) * 6 + (col % cols)] < level);
        for (const flaw of flawed) map.walls[flaw % map.grid.size] ^= 1;
        map.walls[map.start] = 0;
        expect(tour(map, champion).missed).toBe(0);
      }),
      { numRuns: 500 },
    );
  });

  it("tries in the end a door in a wall that looked solid", () => {
    for (let door = 1; door < 29; door++) {
      const isWall = (row, col) => row === 29 || col === 29 || (row === 14 && col !== door);
      expect(tour(torus(30, 30, isWall), champion).missed).toBe(0);
    }
  });

  it("plays the same game whatever the seed, and whatever it has played before", () => {
    const map = maze.generate({ seed: 1, family: "rubble", size: 20 });
    const first = watch(map, 600, 1);
    watch(maze.generate({ seed: 2, family: "perfect" }), 600);
    expect(watch(map, 600, 2)).toEqual(first);
  });

  it.each([
    ["perfect", "a (winding|branching) labyrinth"],
    ["rooms", "rooms"],
    ["caves", "caves"],
    ["rubble", "open ground"],
  ])("takes a maze of the %s family for %s", (family, kind) => {
    const { remarks } = watch(maze.generate({ seed: 1, family, size: 41 }), 1000);
    expect(remarks).toContainEqual(expect.stringMatching(`^This looks like ${kind}\\.$`));
  });
});
