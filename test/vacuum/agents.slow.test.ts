import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Random } from "../../src/core/grid/random.js";
import { play } from "../../src/core/play/referee.js";
import { distancesFromDock, MOVES } from "../../src/worlds/vacuum/house.js";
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

/** For so many steps, takes a random action where the way back is sure to be in range afterwards. */
function meddler(seed, steps) {
  const random = Random.from(seed);
  let movesOut = 0;
  return (answer, { docked, battery, observation, map, steps: taken }) => {
    movesOut = docked ? 1 : movesOut + 1;
    if (taken >= steps || Math.min(battery, map.maxSteps - taken) <= movesOut + 1 || random.chance(0.3)) return answer;
    return random.pick(["s", ...MOVES.filter((move) => !observation.walls.includes(move))]);
  };
}

/** Takes these actions first, whatever the agent answers. */
const opening = (actions) => (answer, game) => actions[game.steps] ?? answer;

const RATES = ["1/20", "1/1", "1/7", "1/50", "1/20:up", "1", "2.5", "0.3", "1000"];

describe.each(["baseline", "champion"])("the vacuum's %s", (name) => {
  /** Plays a house, and checks that the robot ended on the dock. */
  function mission(house, rules, replace = (answer, _game) => answer) {
    const game = vacuum.start(house, 1, rules);
    const agent = vacuum.agents[name](vacuum.brief(house, rules), 0);
    while (game.outcome === undefined) {
      const action = replace(agent.act(game.observation), game);
      agent.overrule(action);
      game.step(action);
    }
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

  it("gets home under any charging rule, and cleans all within reach under any that charges", () => {
    const anyRate = fc.constantFrom(...RATES, "0", "1/20:down");
    fc.assert(
      fc.property(anyHouse(fc.nat(200)), anyRate, (house, charge) => void mission(house, { charge })),
      { numRuns: 300 },
    );
    fc.assert(
      fc.property(anyHouse(fc.constant(PLENTY)), fc.constantFrom(...RATES), (house, charge) => {
        expect(mission(house, { charge }).dirtLeft).toBe(dirtBeyondReach(house));
      }),
      { numRuns: 200 },
    );
  });

  it.each(["0", "1/20:down"])("spends its one battery and finishes, where the charge is %s", (charge) => {
    expect(mission(drawnHouse(["D99"], PLENTY, 10), { charge })).toEqual({ steps: 10, dirtLeft: 10 });
  });

  it("plays on soundly after being overruled", () => {
    fc.assert(
      fc.property(anyHouse(fc.nat(200)), fc.nat(), (house, seed) => void mission(house, {}, meddler(seed, 200))),
      { numRuns: 300 },
    );
    fc.assert(
      fc.property(anyHouse(fc.constant(PLENTY)), fc.nat(), (house, seed) => {
        expect(mission(house, {}, meddler(seed, 150)).dirtLeft).toBe(dirtBeyondReach(house));
      }),
      { numRuns: 200 },
    );
  });

  it("plays the same game when it is overruled by its own answers", () => {
    const house = vacuum.generate({ seed: 2 });
    expect(mission(house).steps).toBe(play(vacuum, house, vacuum.agents[name]).steps);
  });

  it("tries unseen floor when it is left too far out for the way that it knows", () => {
    const rows = ["D    ", " WWW ", " WWW ", "     "];
    expect(mission(drawnHouse(rows, 14, 14), {}, opening("EEEESSSWW")).steps).toBe(14);
  });

  it.each([
    ["a battery that a move left as it was", "E", { battery: 20 }, /from 20 to 20/],
    ["a battery past its size", "s", { battery: 21 }, /cannot hold 21/],
    ["a battery that charging lowered", "s", { walls: "NSW", battery: 19 }, /lowered/],
    ["a wall where the robot came from", "E", { walls: "NSW" }, /west was floor/],
    ["a wall that has gone", "s", { walls: "NS", battery: 20 }, /west was a wall/],
    ["walls that are no sides", "E", { walls: "up" }, /NESW/],
    ["dirt on the dock", "s", { walls: "NSW", dirt: 1, battery: 20 }, /should hold 0 dirt/],
    ["too much dirt", "E", { dirt: 200 }, /200 dirt/],
    ["life after a move into a wall", "N", {}, /north was into a wall/],
  ])("refuses to believe %s", (_what, action, observation, why) => {
    const agent = vacuum.agents[name]({ maxSteps: 100, maxBattery: 20 }, 0);
    agent.act({ walls: "NSW", dirt: 0, battery: 20 });
    agent.overrule(action);
    expect(() => agent.act({ walls: "NS", dirt: 0, battery: 19, ...observation })).toThrow(why);
  });

  it("refuses to be overruled before it has answered, or by what is no action", () => {
    const agent = vacuum.agents[name]({ maxSteps: 100, maxBattery: 20 }, 0);
    expect(() => agent.overrule("s")).toThrow(/call act first/);
    agent.act({ walls: "NSW", dirt: 0, battery: 20 });
    expect(() => agent.overrule("up")).toThrow(/not an action/);
  });
});

describe("the vacuum's random agent", () => {
  it("breaks no rule, whatever the charge", () => {
    fc.assert(
      fc.property(anyHouse(fc.nat(200)), fc.constantFrom(...RATES, "0"), (house, charge) => {
        expect(play(vacuum, house, vacuum.agents.random, { rules: { charge } }).outcome).not.toBe("failed");
      }),
    );
  });
});
