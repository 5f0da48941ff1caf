import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { distancesFromDock } from "../../src/worlds/vacuum/house.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { drawnHouse, drawnPlainHouse } from "../support/maps.js";

const PLENTY = 1_000_000;

const anyHouse = (steps) =>
  fc
    .record({
      cols: fc.integer({ min: 1, max: 10 }),
      tiles: fc.array(fc.constantFrom(..."WWW     1129"), { minLength: 1, maxLength: 90, size: "max" }),
      dock: fc.nat(),
      battery: fc.oneof(fc.nat(24), fc.nat(80)),
      plain: fc.boolean(),
      steps,
    })
    .map(({ cols, tiles, dock, battery, plain, steps }) => {
      const drawing = tiles.with(dock % tiles.length, "D").join("");
      const rows = drawing.replaceAll("W", plain ? "#" : "W").match(new RegExp(`.{1,${cols}}`, "g"));
      return (plain ? drawnPlainHouse : drawnHouse)(rows, steps, battery);
    });

function dirtBeyondReach(house) {
  const distances = distancesFromDock(house);
  const reached = (cell) => distances[cell] >= 0 && 2 * distances[cell] < house.maxBattery;
  return house.dirt.reduce((sum, level, cell) => (reached(cell) ? sum : sum + level), 0);
}

describe.each(["baseline", "champion"])("the vacuum's %s", (name) => {
  /** Plays a house, and checks that the robot ended on the dock. */
  function mission(house) {
    const game = vacuum.start(house);
    const agent = vacuum.agents[name](vacuum.brief(house), 0);
    while (game.outcome === undefined) game.step(agent.act(game.observation));
    const { outcome, docked, steps, dirtLeft } = game;
    expect(house.format === "house" ? ["finished"] : ["finished", "working"]).toContain(outcome);
    expect(docked).toBe(true);
    return { steps, dirtLeft };
  }

  it("always gets home, however few the steps", () => {
    fc.assert(
      fc.property(anyHouse(fc.nat(200)), (house) => void mission(house)),
      { numRuns: 400 },
    );
  });

  it("cleans all that its battery can reach, given the steps", () => {
    fc.assert(
      fc.property(anyHouse(fc.constant(PLENTY)), (house) => {
        expect(mission(house).dirtLeft).toBe(dirtBeyondReach(house));
      }),
      { numRuns: 400 },
    );
  });

  it.each([
    ["no battery", 100, 0],
    ["a battery of 1", 100, 1],
    ["a battery of 2", 100, 2],
    ["no steps", 0, 20],
    ["two steps", 2, 20],
  ])("stays on the dock with %s", (_what, steps, battery) => {
    expect(mission(drawnHouse(["D9"], steps, battery))).toEqual({ steps: 0, dirtLeft: 9 });
  });

  it("waits for a small battery to charge by fractions", () => {
    expect(mission(drawnHouse(["D2"], 100, 3))).toEqual({ steps: 26, dirtLeft: 0 });
  });

  it("uses the very last step", () => {
    expect(mission(drawnHouse(["D 9"], 7, 20))).toEqual({ steps: 7, dirtLeft: 6 });
  });

  it("is not troubled by huge limits", () => {
    const huge = 10 ** 14;
    expect(mission(drawnHouse(["D 9"], huge, huge))).toEqual({ steps: 13, dirtLeft: 0 });
  });

  it.each([
    ["north", [..."1".repeat(60), "D"]],
    ["east", [`D${"1".repeat(60)}`]],
    ["south", ["D", ..."1".repeat(60)]],
    ["west", [`${"1".repeat(60)}D`]],
  ])("follows a long corridor to the %s", (_heading, rows) => {
    expect(mission(drawnHouse(rows, PLENTY, 180))).toEqual({ steps: 180, dirtLeft: 0 });
  });

  it("reaches dirt that only a short cut brings within reach", () => {
    const rows = ["     ", " WWW ", "DW 1 ", "   WW"];
    expect(mission(drawnHouse(rows, PLENTY, 11)).dirtLeft).toBe(0);
    expect(mission(drawnHouse(rows, PLENTY, 10)).dirtLeft).toBe(1);
  });
});
