import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { expectedSteps, tour } from "../../bench/maze-tour.js";
import * as drawings from "../../scripts/tune/maze/drawings.js";
import { drawn } from "../../scripts/tune/maze/kinds.js";
import { Grid } from "../../src/core/grid/grid.js";
import weights from "../../src/worlds/maze/agents/champion/weights.json" with { type: "json" };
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

function expectGain(maps, most) {
  const steps = expectedSteps(maps, champion);
  expect(steps).toBeLessThanOrEqual(most);
  expect(steps).toBeLessThan(0.95 * expectedSteps(maps, baseline));
}

describe("the maze's champion", () => {
  it("is the default agent", () => {
    expect(Object.keys(maze.agents)[0]).toBe("champion");
  });

  it.each([
    ["perfect", 219],
    ["looped", 154],
    ["seamless", 165],
    ["open", 186],
    ["rooms", 219],
    ["caves", 336],
    ["rubble", 263],
  ])("expects the treasure of a maze of the %s family within %i steps, sooner than the baseline", (family, most) => {
    const maps = Array.from({ length: 30 }, (_, seed) => maze.generate({ seed, family }));
    expectGain(maps, most);
  });

  it.each([
    ["doodle", 23],
    ["floorPlan", 106],
    ["switchbacks", 99],
    ["rings", 132],
    ["tunnels", 66],
  ])("expects the treasure of a %s drawing within %i steps, sooner than the baseline", (name, most) => {
    const generate = drawn({ ...drawings }[name]);
    const maps = Array.from({ length: 60 }, (_, seed) => generate(seed));
    expectGain(maps, most);
    for (const map of maps) expect(tour(map, champion).missed).toBe(0);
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
      { numRuns: 1000 },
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
    ["rubble", "scattered walls"],
  ])("takes a maze of the %s family for %s", (family, kind) => {
    const { remarks } = watch(maze.generate({ seed: 1, family, size: 41 }), 1000);
    expect(remarks).toContainEqual(expect.stringMatching(`^This looks like ${kind}\\.$`));
  });

  it("has weights of its own for each kind of maze, and priors that sum to 1", () => {
    for (const part of ["policy", "walls"]) {
      expect(new Set(weights.map((kind) => JSON.stringify(kind[part]))).size).toBe(weights.length);
    }
    expect(weights.reduce((sum, { prior }) => sum + prior, 0)).toBeCloseTo(1);
  });
});
