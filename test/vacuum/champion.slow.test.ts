import { describe, expect, it } from "vitest";
import { play } from "../../src/core/play/referee.js";
import { generateHardHouse } from "../../src/worlds/vacuum/hard-houses.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { drawnHouse } from "../support/maps.js";

const { champion, baseline } = vacuum.agents;

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** The geometric mean of the champion's score over the baseline's. */
function overBaseline(houses) {
  const logs = houses.map((house) =>
    Math.log(play(vacuum, house, champion).score / play(vacuum, house, baseline).score),
  );
  return Math.exp(logs.reduce((sum, log) => sum + log) / logs.length);
}

/** The actions of a whole mission, the cell after each, the remarks, and the game at its end. */
function watch(house, seed = 0, rules = {}) {
  const game = vacuum.start(house, 1, rules);
  const agent = champion(vacuum.brief(house, rules), seed);
  const remarks = [];
  const cells = [];
  let actions = "";
  while (game.outcome === undefined) {
    actions += agent.act(game.observation, (text) => remarks.push(text));
    game.step(actions.at(-1));
    cells.push(game.cell);
  }
  return { actions, cells, remarks, game };
}

describe("the vacuum's champion", () => {
  it("is the default agent", () => {
    expect(Object.keys(vacuum.agents)[0]).toBe("champion");
  });

  it.each([
    ["hall", 5],
    ["flat", 5],
    ["grotto", 5],
    ["cluttered", 2],
  ])("beats the baseline in the %s family by %i percent, with ample steps", (family, percent) => {
    expect(overBaseline(many(15, (seed) => vacuum.generate({ seed, family })))).toBeLessThan(1 - percent / 100);
  });

  // Such scores are so much luck that the families are taken together.
  it("beats the baseline by 5 percent with too few steps", () => {
    const houses = many(80, (seed) => vacuum.generate({ seed }));
    const cut = (house) => ({ ...house, maxSteps: Math.floor(0.6 * play(vacuum, house, baseline).steps) });
    expect(overBaseline(houses.map(cut))).toBeLessThan(0.95);
  });

  it("takes fewer steps than the baseline even in a maze of passages, which leaves little to choose", () => {
    expect(overBaseline(many(100, (seed) => vacuum.generate({ seed, family: "passages" })))).toBeLessThan(1);
  });

  it.each([
    ["island", 50],
    ["patches", 20],
    ["rows", 20],
  ])("beats the baseline on hard houses of the %s family by %i percent", (family, percent) => {
    expect(overBaseline(many(40, (seed) => generateHardHouse({ seed, family })))).toBeLessThan(1 - percent / 100);
  });

  it.each([0, 1, 2, 3, 4])(
    "spends under 20 steps in a clean wing, and cleans 90%% of a dirty one, from row %i",
    (row) => {
      const wings = Array(5).fill(`${"4".repeat(14)}${" ".repeat(60)}`);
      const house = drawnHouse(wings.with(row, `D${wings[row].slice(1)}`), 330, 330);
      const { cells, game } = watch(house);
      expect(cells.filter((cell) => house.grid.col(cell) >= 14).length).toBeLessThan(20);
      expect(game.dirtLeft).toBeLessThan(0.1 * game.dirtAtStart);
    },
  );

  it("turns in from a hall's clean edge within 20 steps of a corner, and on average before half-way round", () => {
    const onEdge = (row, col) => row % 15 === 0 || col % 22 === 0;
    const docks = many(16, (row) => many(23, (col) => [row, col])).flat();
    const stepsToDirt = docks
      .filter(([row, col]) => onEdge(row, col))
      .map(([top, left]) => {
        const tile = (row, col) => (row === top && col === left ? "D" : onEdge(row, col) ? " " : "5");
        const house = drawnHouse(
          many(16, (row) => many(23, (col) => tile(row, col)).join("")),
          250,
          250,
        );
        return watch(house).cells.findIndex((cell) => house.dirt[cell] > 0);
      });
    expect(stepsToDirt).not.toContain(-1);
    expect(stepsToDirt[0]).toBeLessThan(20);
    expect(stepsToDirt.reduce((sum, steps) => sum + steps) / stepsToDirt.length).toBeLessThan(stepsToDirt.length / 2);
  });

  it("cleans all the dirt round the dock in a wide open house with few steps", () => {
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
