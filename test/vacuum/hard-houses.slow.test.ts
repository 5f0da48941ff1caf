import { describe, expect, it } from "vitest";
import { play } from "../../src/core/play/referee.js";
import { generateHardHouse, HARD_FAMILIES } from "../../src/worlds/vacuum/hard-houses.js";
import { distancesFromDock, totalDirt } from "../../src/worlds/vacuum/house.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { parsed } from "../support/maps.js";

const housesOf = (family, size) => Array.from({ length: 30 }, (_, seed) => generateHardHouse({ seed, family, size }));
const dirtyCells = ({ dirt }) => [...dirt.keys()].filter((cell) => dirt[cell] > 0);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** How much likelier a cell is to be dirty if the one `stride` before it is, than if that one is clean floor. */
function likeness(house, stride) {
  const { dirt, walls } = house;
  const floor = [...dirt.keys()].filter((cell) => walls[cell] === 0 && walls[cell + stride] === 0);
  const after = (dirty) =>
    floor.filter((cell) => dirt[cell] > 0 === dirty).map((cell) => Number(dirt[cell + stride] > 0));
  return mean(after(true)) - mean(after(false)) || 0;
}

describe.each(HARD_FAMILIES)("a hard house of the family %s", (family) => {
  it.each(["house", "plain"])("has dirt and the size asked for, and reads back from the %s format", (format) => {
    for (let seed = 0; seed < 40; seed++) {
      const size = 5 + (seed % 8);
      const house = generateHardHouse({ seed, family, size, format });
      expect([house.grid.rows, house.grid.cols, house.format]).toEqual([size, size, format]);
      expect(totalDirt(house.dirt)).toBeGreaterThan(0);
      expect(parsed(vacuum, vacuum.print(house))).toEqual(house);
    }
  });
});

describe("the hard houses", () => {
  it("let the seed choose the family, and are the same when it is named", () => {
    const houses = housesOf().concat(Array.from({ length: 40 }, (_, seed) => generateHardHouse({ seed: 30 + seed })));
    const families = houses.map(({ title }) => title.split(",")[0]);
    expect(new Set(families)).toEqual(new Set(HARD_FAMILIES));
    expect(families.map((family, seed) => generateHardHouse({ seed, family }))).toEqual(houses);
  });

  it("short: has too few steps", () => {
    const won = housesOf("short").filter((house) => play(vacuum, house, vacuum.agents.baseline).won);
    expect(won.map(({ title }) => title)).toEqual([]);
  });

  it("battery: has a tiny battery", () => {
    expect(Math.max(...housesOf("battery").map(({ maxBattery }) => maxBattery))).toBeLessThanOrEqual(12);
  });

  it.each([
    ["sealed", "is walled off", (distance) => distance < 0],
    ["distant", "is out of reach", (distance, house) => 2 * distance >= house.maxBattery],
  ])("%s: has dirt that %s", (family, _what, isLost) => {
    for (const house of [...housesOf(family), ...housesOf(family, 5)]) {
      const distances = distancesFromDock(house);
      expect(dirtyCells(house).some((cell) => isLost(distances[cell], house))).toBe(true);
    }
  });

  it.each(["island", "halo"])("%s: has all its dirt round the dock", (family) => {
    for (const house of housesOf(family, 60)) {
      expect(Math.max(...dirtyCells(house).map((cell) => house.grid.manhattan(cell, house.dock)))).toBeLessThan(20);
    }
  });

  it("patches and rows: has dirt that lies together, both ways or one way", () => {
    const both = (family) => housesOf(family, 30).map((house) => [likeness(house, 1), likeness(house, 30)]);
    expect(mean(both("patches").map((pair) => Math.min(...pair)))).toBeGreaterThan(0.5);
    expect(mean(both("rows").map((pair) => Math.max(...pair)))).toBeGreaterThan(0.7);
    expect(mean(both("rows").map((pair) => Math.min(...pair)))).toBeLessThan(0.1);
  });

  it.each([
    [{ family: "hall" }, /no hard house family "hall"/],
    [{ format: "xml" }, /no house format "xml"/],
    [{ size: 4 }, /from 5 to 5,000/],
  ])("refuse %o", (options, message) => {
    expect(() => generateHardHouse({ seed: 1, ...options })).toThrow(message);
  });
});
