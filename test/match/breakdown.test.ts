import { expect, test } from "vitest";
import { breakdownOf } from "../../src/core/contract/analysis.js";
import { dungeon } from "../../src/worlds/dungeon/index.js";
import { WORLDS } from "../../src/worlds/index.js";
import { maze } from "../../src/worlds/maze/index.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { drawnMaze, parsed } from "../support/maps.js";

function after(world, map, actions, seed = 1, rules = {}) {
  const game = world.start(map, seed, rules);
  for (const action of actions) game.step(action);
  return breakdownOf(world, game);
}

test.each([
  [["#@ $#"], "RR", { steps: 2, penalties: 0 }, undefined],
  [["#@ $#"], "LLL", { steps: 3, penalties: 3 }, "out of steps"],
  [["#@#$#"], "LLL", { steps: 3, penalties: 3 }, "no way to the treasure"],
])("in the maze %j, %s", (rows, actions, score, loss) => {
  expect(after(maze, drawnMaze(rows, 3), actions)).toEqual({ score, loss });
});

const house = (row) => parsed(vacuum, `A house\nMaxSteps = 50\nMaxBattery = 4\nRows = 1\nCols = 5\n${row}`);

test.each([
  ["D1", "EsWF", [3, 0, 0], undefined],
  ["D2", "EsWF", [3, 300, 0], "dirt left within reach but not cleaned"],
  ["D1W2", "EsWF", [3, 600, 0], "dirt left walled off"],
  ["D1", "EsF", [2, 0, 3048], "finished off the dock"],
  ["D9", "Esss", [4, 1800, 2046], "the battery died"],
  ["D1", "N", [0, 300, 2100], "failed: illegal-move"],
])("in the house %s, %s", (row, actions, [steps, dirt, penalties], loss) => {
  expect(after(vacuum, house(row), actions)).toEqual({ score: { steps, "dirt left": dirt, penalties }, loss });
});

test("a death in the dungeon is put down to the quiver, a wound or rashness", () => {
  const lair = dungeon.generate({ seed: 1 });
  const heading = [0, 1, 2, 3].find((side) => lair.exits[lair.end] & (1 << side));
  const [map, way] = [{ ...lair, start: lair.grid.neighbour(lair.end, heading) }, "swne"[heading]];
  expect(after(dungeon, map, [`m ${way}`]).loss).toBe("walked into a pungent smell with arrows in hand");
  expect(after(dungeon, map, [`m ${way}`], 1, { arrows: 0 }).loss).toBe("eaten with an empty quiver");
  const losses = [1, 2, 3, 4, 5, 6].map((seed) => after(dungeon, map, [`s ${way} 1`, `m ${way}`], seed).loss);
  expect(new Set(losses)).toEqual(new Set([undefined, "eaten by a wounded Otyugh"]));
});

test.each(WORLDS)("in the $name, no part of a score is negative", (world) => {
  for (let seed = 0; seed < 20; seed++) {
    const map = world.generate({ seed, size: 6 });
    const game = world.start(map, seed);
    const agent = world.agents[seed % 2 ? "baseline" : "random"](world.brief(map), seed);
    while (game.outcome === undefined) game.step(agent.act(game.observation));
    expect(Math.min(...Object.values(breakdownOf(world, game).score))).toBeGreaterThanOrEqual(0);
  }
});
