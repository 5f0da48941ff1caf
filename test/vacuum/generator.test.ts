import { describe, expect, it } from "vitest";
import { play } from "../../src/core/play/referee.js";
import { distancesFromDock, totalDirt } from "../../src/worlds/vacuum/house.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { parsed } from "../support/maps.js";

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);

describe.each(vacuum.families)("a generated %s", (family) => {
  it("is walled in, dirty, all of one piece, and won by the baseline", () => {
    for (const seed of seeds(200)) {
      const size = seed < 160 ? 5 + (seed % 10) : undefined;
      const house = vacuum.generate({ seed, family, size, format: seed % 3 ? "house" : "plain" });
      const { grid, walls } = house;
      const distances = distancesFromDock(house);
      const onEdge = (cell) => grid.row(cell) % (grid.rows - 1) === 0 || grid.col(cell) % (grid.cols - 1) === 0;
      const sound = walls.every((wall, cell) => wall === 1 || (!onEdge(cell) && distances[cell] >= 0));
      const { won } = play(vacuum, house, vacuum.agents.baseline);
      expect({ seed, sound, dirty: totalDirt(house.dirt) > 0, won }).toEqual({
        seed,
        sound: true,
        dirty: true,
        won: true,
      });
    }
  });

  it.each(["house", "plain"])("reads back as it was printed, in the %s format", (format) => {
    const house = vacuum.generate({ seed: 3, family, format });
    expect(house.format).toBe(format);
    expect(parsed(vacuum, vacuum.print(house))).toEqual(house);
  });

  it("has a battery that grows with its side, and mostly floor to use it on", () => {
    for (const size of [30, 300]) {
      const { grid, maxBattery, walls } = vacuum.generate({ seed: 1, family, size });
      expect([grid.rows, grid.cols]).toEqual([size, size]);
      expect(maxBattery / size).toBeGreaterThan(2);
      expect(maxBattery / size).toBeLessThan(12);
      expect(walls.filter((wall) => wall === 0).length / grid.size).toBeGreaterThan(0.35);
    }
  });
});

describe("the house generator", () => {
  it("lets the seed choose the family, the size and the shape", () => {
    const houses = seeds(40).map((seed) => vacuum.generate({ seed }));
    expect(new Set(houses.map(({ title }) => title.split(",")[0]))).toEqual(new Set(vacuum.families));
    expect(new Set(houses.map(({ grid }) => `${grid.rows} by ${grid.cols}`)).size).toBeGreaterThan(30);
    expect(houses.every(({ format }) => format === "house")).toBe(true);
    expect(vacuum.generate({ seed: 7 })).toEqual(houses[7]);
  });

  it.each([
    [{ family: "castle" }, /no house family "castle"/],
    [{ format: "xml" }, /no house format "xml"/],
    [{ size: 4 }, /from 5 to 5,000/],
    [{ size: 5001 }, /from 5 to 5,000/],
    [{ size: 7.5 }, /whole number/],
  ])("refuses %o", (options, message) => {
    const generate = () => vacuum.generate({ seed: 1, ...options });
    expect(generate).toThrow(RangeError);
    expect(generate).toThrow(message);
  });
});
