import { describe, expect, it } from "vitest";
import { maze } from "../../src/worlds/maze/index.js";
import { distancesFromStart } from "../../src/worlds/maze/maze.js";
import { parsed } from "../support/maps.js";

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
const passagesOf = ({ walls }) => [...walls.keys()].filter((cell) => !walls[cell]);
const doorwaysOf = (map) =>
  passagesOf(map).flatMap((cell) => [1, 2].filter((heading) => !map.walls[map.grid.neighbour(cell, heading)])).length;

describe.each(maze.families)("%s mazes", (family) => {
  it("can be won, at the smallest sizes too", () => {
    const lost = [undefined, 5, 6, 7].flatMap((size) =>
      seeds(150).filter((seed) => {
        const map = maze.generate({ seed, family, size });
        const distance = distancesFromStart(map)[map.treasure];
        return map.walls[map.start] || distance < 1 || distance > map.maxSteps;
      }),
    );
    expect(lost).toEqual([]);
  });

  it("have the size asked for, and survive printing", () => {
    for (const size of [5, 12, 31]) {
      const map = maze.generate({ seed: size, family, size });
      expect([map.grid.rows, map.grid.cols]).toEqual([size, size]);
      expect(parsed(maze, maze.print(map))).toEqual(map);
    }
  });
});

it.each(["perfect", "looped", "seamless", "rooms"])("joins all the passages of %s mazes", (family) => {
  for (const seed of seeds(40)) {
    const map = maze.generate({ seed, family, size: 5 + seed });
    expect(distancesFromStart(map).filter((distance) => distance >= 0).length).toBe(passagesOf(map).length);
  }
});

it("makes perfect mazes without loops, and looped ones with them", () => {
  for (const seed of seeds(20)) {
    const [perfect, looped] = ["perfect", "looped"].map((family) => maze.generate({ seed, family }));
    expect(doorwaysOf(perfect)).toBe(passagesOf(perfect).length - 1);
    expect(doorwaysOf(looped)).toBeGreaterThan(passagesOf(looped).length);
  }
});

it("lets the seed choose the family, the size and the shape", () => {
  const maps = seeds(60).map((seed) => maze.generate({ seed }));
  expect(new Set(maps.map(({ title }) => title.split(",")[0]))).toEqual(new Set(maze.families));
  expect(new Set(maps.map(({ grid }) => grid.size)).size).toBeGreaterThan(30);
  expect(maps.some(({ grid }) => grid.rows !== grid.cols)).toBe(true);
  expect(maze.generate({ seed: 7 })).toEqual(maps[7]);
});

it.each([
  [{ family: "spiral" }, /no maze family "spiral"/],
  [{ format: "plain" }, /no maze format "plain"/],
  [{ size: 4 }, /from 5 to 5,000/],
  [{ size: 5001 }, /from 5 to 5,000/],
  [{ size: 7.5 }, /whole number/],
])("refuses %o", (options, message) => {
  const generate = () => maze.generate({ seed: 1, ...options });
  expect(generate).toThrow(RangeError);
  expect(generate).toThrow(message);
});
