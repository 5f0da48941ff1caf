import { describe, expect, it } from "vitest";
import { play } from "../../src/core/play/referee.js";
import { generateHardHouse } from "../../src/worlds/vacuum/hard-houses.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { drawnHouse } from "../support/maps.js";

const { champion, baseline } = vacuum.agents;

const housesOf = (family) => Array.from({ length: 30 }, (_, seed) => vacuum.generate({ seed, family }));
const total = (houses, agent, what) => houses.reduce((sum, house) => sum + play(vacuum, house, agent)[what], 0);

/** The actions of a whole mission, the remarks, and the game at its end. */
function watch(house, seed = 0, rules = {}) {
  const game = vacuum.start(house, 1, rules);
  const agent = champion(vacuum.brief(house, rules), seed);
  const remarks = [];
  let actions = "";
  while (game.outcome === undefined) {
    actions += agent.act(game.observation, (text) => remarks.push(text));
    game.step(actions.at(-1));
  }
  return { actions, remarks, game };
}

describe("the vacuum's champion", () => {
  it("is the default agent", () => {
    expect(Object.keys(vacuum.agents)[0]).toBe("champion");
  });

  it.each([
    ["hall", 37483],
    ["flat", 38559],
    ["cluttered", 34956],
    ["grotto", 29311],
    ["passages", 32875],
  ])("cleans thirty houses of the %s family in at most %i steps, fewer than the baseline's", (family, most) => {
    const houses = housesOf(family);
    expect(total(houses, champion, "won")).toBe(houses.length);
    const steps = total(houses, champion, "steps");
    expect(steps).toBeLessThanOrEqual(most);
    expect(steps).toBeLessThan(total(houses, baseline, "steps"));
  });

  it.each([
    ["hall", 659678],
    ["flat", 699291],
    ["cluttered", 724425],
    ["grotto", 566820],
    ["passages", 657122],
  ])("scores, on thirty houses of the %s family with too few steps, at most %i", (family, most) => {
    const houses = housesOf(family).map((house) => ({ ...house, maxSteps: house.maxSteps >> 2 }));
    expect(total(houses, champion, "score")).toBeLessThanOrEqual(most);
  });

  it("leaves a clean wing for a dirty one when the steps are short", () => {
    const wings = Array(5).fill(`${"4".repeat(14)}${" ".repeat(60)}`);
    const houses = [0, 1, 2, 3, 4].map((row) => drawnHouse(wings.with(row, `D${wings[row].slice(1)}`), 330, 330));
    expect(total(houses, champion, "score")).toBeLessThanOrEqual(51448);
  });

  it.each([
    ["island", 0.5],
    ["patches", 0.8],
    ["rows", 0.8],
  ])("scores, on hard houses of the %s family, under %f of the baseline's score", (family, most) => {
    const houses = Array.from({ length: 40 }, (_, seed) => generateHardHouse({ seed, family }));
    const logs = houses.map((house) => Math.log(total([house], champion, "score") / total([house], baseline, "score")));
    expect(Math.exp(logs.reduce((sum, log) => sum + log) / logs.length)).toBeLessThan(most);
  });

  it("keeps to the dirt round the dock in a wide open house with few steps", () => {
    const tile = (row, col) => (row === 0 && col === 0 ? "D" : Math.hypot(row, col) < 4 ? "3" : " ");
    const offsets = Array.from({ length: 121 }, (_, index) => index - 60);
    const house = drawnHouse(
      offsets.map((row) => offsets.map((col) => tile(row, col)).join("")),
      250,
      250,
    );
    expect(watch(house).game.dirtLeft).toBe(0);
  });

  it("tours an empty room of 36 cells with at most two moves to spare", () => {
    const { game } = watch(drawnHouse(["D     ", ...Array(5).fill("      ")], 1000, 100));
    expect(game.steps).toBeLessThanOrEqual(38);
  });

  it("charges only what the last trip needs", () => {
    const { game } = watch(drawnHouse(["D999999"], 1000, 60));
    expect(game.won).toBe(true);
    // A full charge would leave more than half.
    expect(game.battery).toBeLessThan(10);
  });

  it("plays alike whatever its seed, and whether or not its remarks are kept", () => {
    const house = vacuum.generate({ seed: 5 });
    const { actions, game } = watch(house, 1);
    expect(watch(house, 2).actions).toBe(actions);
    expect(play(vacuum, house, champion).score).toBe(game.score);
  });

  it("says what each trip is for, and why it stops", () => {
    expect(watch(drawnHouse(["D9"], 1000, 20)).remarks).toEqual([
      expect.stringMatching(/^Setting out with range for 20 steps\. The work in sight needs about \d+/),
      "No work is in range. Going home.",
      "All within reach is clean.",
    ]);
    expect(watch(drawnHouse(["D9"], 5, 20)).remarks.at(-1)).toBe("Too few steps are left for another trip.");
    expect(watch(drawnHouse(["D9"], 100, 5), 0, { charge: "0" }).remarks.at(-1)).toMatch(/does not charge/);
  });
});
