import { describe, expect, it } from "vitest";
import { Referee } from "../../src/core/play/referee.js";
import { fromAlgorithm, play } from "../../src/index.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { drawnHouse, drawnPlainHouse } from "../support/maps.js";
import { observe, scripted } from "../support/scripted.js";

function mission(house, actions) {
  const referee = new Referee(vacuum, house);
  let report = "";
  const reporter = referee.addSpectator(
    vacuum.report(referee.game, (text) => {
      report += text;
    }),
  );
  const turn = referee.attach(scripted(...actions));
  while (!referee.over) turn();
  reporter.finish();
  return { ...referee.result(), report, why: vacuum.explain(referee.game) };
}

const batteries = (house, actions) => observe(vacuum.start(house), actions).map(({ battery }) => battery);

describe("the robot", () => {
  it("senses walls, drawn or not, and the dirt under it", () => {
    const game = vacuum.start(drawnHouse(["D2", "W "]));
    expect([game.observation, ...observe(game, "Esss")]).toEqual([
      { walls: "NSW", dirt: 0, battery: 20 },
      { walls: "NE", dirt: 2, battery: 19 },
      { walls: "NE", dirt: 1, battery: 18 },
      { walls: "NE", dirt: 0, battery: 17 },
      { walls: "NE", dirt: 0, battery: 16 },
    ]);
  });

  it("charges a twentieth a stay, keeping the fraction, up to full", () => {
    expect(batteries(drawnHouse(["D9"], 99, 10), "EWsssss")).toEqual([9, 8, 8, 9, 9, 10, 10]);
    expect(batteries(drawnHouse(["D9"], 99, 100), "EWs")).toEqual([99, 98, 100]);
  });

  it("is full after exactly twenty stays, whatever its battery", () => {
    for (let size = 2; size < 60; size++) {
      const levels = batteries(drawnHouse(["D9"], 999, size), `E${"s".repeat(size - 2)}W${"s".repeat(20)}`);
      expect([levels[size - 1], levels.at(-2) < size, levels.at(-1)]).toEqual([0, true, size]);
    }
  });
});

describe("a mission in a .house", () => {
  it.each([
    ["is finished on the dock", 50, 20, "EsWF", { outcome: "finished", steps: 3, score: 303, won: false }],
    ["is won when clean", 50, 20, "EssWF", { outcome: "finished", steps: 4, score: 4, won: true }],
    ["does not end by itself", 50, 20, "EssWs", { outcome: "working", steps: 50, score: 50 }],
    ["is finished off the dock", 50, 20, "EF", { outcome: "finished", steps: 1, score: 3650 }],
    ["runs out of steps off the dock", 2, 20, "EsF", { outcome: "working", steps: 2, score: 1302 }],
    ["may be finished when the steps run out on the dock", 3, 20, "EsWF", { outcome: "finished", steps: 3 }],
    ["takes no other last answer, even into a wall", 3, 20, "EsWN", { outcome: "working", steps: 3, score: 303 }],
    ["asks once with no steps at all", 0, 20, "F", { outcome: "finished", steps: 0, score: 600 }],
    ["dies off the dock", 50, 2, "Es", { outcome: "dead", steps: 2, score: 2350 }],
    ["dies on its last step", 2, 2, "Es", { outcome: "dead" }],
    ["lives on the dock with no battery", 50, 3, "EsWF", { outcome: "finished", score: 303 }],
    [
      "fails into a wall",
      50,
      20,
      "EsN",
      { outcome: "failed", steps: 2, score: 2700, failure: { kind: "illegal-move" } },
    ],
    ["fails off the dock with under 1 battery", 50, 3, "EsWsE", { outcome: "failed", steps: 4 }],
  ])("%s", (_rule, steps, battery, actions, result) => {
    expect(mission(drawnHouse(["D2"], steps, battery), actions)).toMatchObject(result);
  });

  it.each([
    [50, 20, "EssWsF", "NumSteps = 5\nDirtLeft = 0\nStatus = FINISHED\nInDock = TRUE\nScore = 5\nSteps:\nEssWsF\n"],
    [2, 20, "EWE", "NumSteps = 2\nDirtLeft = 2\nStatus = WORKING\nInDock = TRUE\nScore = 602\nSteps:\nEW\n"],
    [50, 1, "E", "NumSteps = 1\nDirtLeft = 2\nStatus = DEAD\nInDock = FALSE\nScore = 2650\nSteps:\nE\n"],
    [50, 20, "EE", "NumSteps = 1\nDirtLeft = 2\nStatus = WORKING\nInDock = FALSE\nScore = 2700\nSteps:\nE\n"],
  ])("with %i steps and a battery of %i, reports %s", (steps, battery, actions, report) => {
    expect(mission(drawnHouse(["D2"], steps, battery), actions).report).toBe(report);
  });

  it("reports a long mission whole", () => {
    expect(mission(drawnHouse(["D2"], 140_000), "EWs").report.split("\n")[6]).toBe(`EW${"s".repeat(139_998)}`);
  });
});

describe("a mission in a plain house", () => {
  it("ends by itself, clean and docked", () => {
    expect(mission(drawnPlainHouse(["D1"], 50, 3), "sEsWs").report).toBe(
      "Mission: Success\nTotal number of steps: 4\nTotal dirt left: 0\nBattery exhausted: True\nSteps log:\n" +
        "Charge\nMove: E\nClean\nMove: W\n",
    );
    expect(mission(drawnPlainHouse(["D "]), "E")).toMatchObject({ outcome: "finished", steps: 0, won: true });
  });

  it("is a failure with dirt out of reach, and asks nothing after the last step", () => {
    expect(mission(drawnPlainHouse(["D#5"], 1), "sF")).toMatchObject({
      outcome: "working",
      report:
        "Mission: Failure\nTotal number of steps: 1\nTotal dirt left: 5\nBattery exhausted: False\nSteps log:\nCharge\n",
    });
  });
});

describe("the summary", () => {
  it.each([
    [3, "EsWF", "Dirt left: 7 walled off, 4 beyond the battery's reach and 3 for lack of steps."],
    [99, "EsWF", "Dirt left: 7 walled off, 4 beyond the battery's reach and 3 within reach but not cleaned."],
  ])("says why dirt is left with %i steps", (steps, actions, reasons) => {
    expect(mission(drawnHouse(["D224W7"], steps, 5), actions).why).toBe(
      `The robot finished on its dock after 3 steps. ${reasons}`,
    );
  });
});

it("runs an algorithm on live sensors, which are right from the setters on", () => {
  const log = [];
  const sensors = {};
  const algorithm = {
    setMaxSteps: (steps) => log.push(`steps ${steps}`),
    setWallsSensor: (walls) => Object.assign(sensors, { walls }),
    setDirtSensor: (dirt) => Object.assign(sensors, { dirt }),
    setBatteryMeter(meter) {
      log.push(`size ${meter.getBatteryState()}`);
      sensors.meter = meter;
    },
    nextStep() {
      if (sensors.dirt.dirtLevel() > 0) return "Stay";
      if (sensors.walls.isWall("South")) return "North";
      return sensors.meter.getBatteryState() === 9 ? "South" : "Finish";
    },
  };
  const { replay } = play(
    vacuum,
    drawnHouse(["D", "2"], 30, 9),
    fromAlgorithm(() => algorithm),
    { record: "mine" },
  );
  expect([log, replay.actions]).toEqual([["steps 30", "size 9"], "S,s,s,N,F"]);
});
