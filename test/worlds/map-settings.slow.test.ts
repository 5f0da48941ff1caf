import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { dungeon, maze, play, vacuum } from "../../src/index.js";
import { fogwalk, scratch } from "../support/cli.js";

describe("fixed settings", () => {
  it("leave the rest of a maze or a house as it was", () => {
    expect(maze.generate({ seed: 1, settings: { steps: 7 } })).toEqual({
      ...maze.generate({ seed: 1 }),
      maxSteps: 7,
    });
    expect(vacuum.generate({ seed: 1, settings: { steps: "0", battery: 4 } })).toEqual({
      ...vacuum.generate({ seed: 1 }),
      maxSteps: 0,
      maxBattery: 4,
    });
  });

  it("keep a house's steps ample for the battery given", () => {
    const house = vacuum.generate({ seed: 1, size: 9, settings: { battery: 9 } });
    const dirtLeft = (maxSteps) =>
      Math.floor(
        (({ score, steps }) => score - steps)(play(vacuum, { ...house, maxSteps }, vacuum.agents.baseline)) / 300,
      );
    expect(dirtLeft(house.maxSteps)).toBe(dirtLeft(10 * house.maxSteps));
  });

  it("give a dungeon all six, or scale the others to its size", () => {
    const settings = { rows: 4, cols: 6, interconnectivity: 6, percent: 0, wrap: true, otyughs: 5 };
    expect(dungeon.generate({ seed: 1, settings }).settings).toEqual(settings);
    for (let seed = 0; seed < 30; seed++)
      expect(dungeon.generate({ seed, settings: { rows: 4, cols: 5 } }).settings.otyughs).toBeLessThan(6);
  });

  it.each([
    [maze, { battery: 3 }, 'no setting "battery". Choose steps.'],
    [maze, { MaxSteps: 3 }, 'no setting "MaxSteps". Choose steps.'],
    [vacuum, { steps: -1 }, "steps must be a whole number from 0"],
    [dungeon, { wrap: "yes" }, "true or false"],
    [dungeon, { rows: 4, cols: 4, interconnectivity: 50 }, "has room for"],
  ])("are refused with the cause (%#)", (world, settings, message) => {
    expect(() => world.generate({ seed: 1, settings })).toThrow(message);
  });
});

it("generate --hard makes each hard family in turn, beside the ordinary maps", () => {
  const cwd = scratch();
  fogwalk(["generate", "vacuum", "--count", "1"], { cwd });
  fogwalk(["generate", "vacuum", "--hard", "--set", "battery=12", "--count", `${vacuum.hardFamilies.length}`], { cwd });
  const hard = readdirSync(join(cwd, "maps")).filter((name) => name.startsWith("hard-"));
  expect(hard.map((name) => name.split("-")[1])).toEqual(vacuum.hardFamilies.toSorted());
  for (const name of hard) expect(readFileSync(join(cwd, "maps", name), "utf8")).toContain("MaxBattery = 12\n");
});
