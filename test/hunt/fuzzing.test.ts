import { describe, expect, it } from "vitest";
import { faultIn, findFaults, signatureOf } from "../../src/arena/hunt/hunt.js";
import { shrink } from "../../src/arena/hunt/shrink.js";
import { DEFAULT_GAMES, testCases } from "../../src/arena/hunt/test-cases.js";
import { printReplay } from "../../src/core/contract/replay.js";
import { readReplay } from "../../src/core/play/replay-reader.js";
import { play } from "../../src/index.js";
import { dungeon } from "../../src/worlds/dungeon/index.js";
import { WORLDS } from "../../src/worlds/index.js";
import { maze } from "../../src/worlds/maze/index.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { parsed } from "../support/maps.js";
import { scripted } from "../support/scripted.js";

const faultOf = (world, text, agent, options) =>
  faultIn(
    readReplay(printReplay(play(world, parsed(world, text), agent, { ...options, record: "test" }).replay), [world]),
  );

describe.each(WORLDS)("hunting in the $name", (world) => {
  it.each(["baseline", "champion"])("finds no fault in the %s", (name) => {
    for (const { map, ...seeds } of testCases(world, 1, world.ranksByWins && name === "champion" ? 30 : 120))
      expect(faultOf(world, map, world.agents[name], seeds)).toBeUndefined();
  });
});

describe("a fault", () => {
  const house = (steps, battery, row) =>
    `T\nMaxSteps=${steps}\nMaxBattery=${battery}\nRows=1\nCols=${row.length}\n${row}`;
  const labyrinth = (steps, row) => `T\nMaxSteps=${steps}\nRows=1\nCols=${row.length}\n${row}`;

  it.each([
    ["dead", house(999, 1, "D1"), "E"],
    ["off-dock", house(999, 9, "D1"), "EF"],
    ["off-dock", house(1, 9, "D1"), "E"],
    ["illegal-move", house(999, 9, "D1"), "N"],
    ["dirt-left", house(999, 3, "D1"), "F"],
    [undefined, house(5, 3, "D1"), "F"],
    [undefined, house(999, 2, "D1"), "F"],
    [undefined, house(999, 9, "DW1"), "F"],
    [undefined, house(999, 3, "D1"), "F", { charge: "0" }],
  ])("in a house is %s for %j and %s", (kind, text, actions, rules) => {
    expect(faultOf(vacuum, text, scripted(...actions), { rules })?.kind).toBe(kind);
  });

  it.each([
    ["treasure-not-found", labyrinth(60, "@ $")],
    [undefined, labyrinth(59, "@ $")],
    [undefined, labyrinth(999, "@#$#")],
  ])("in a maze is %s for %j", (kind, text) => {
    expect(faultOf(maze, text, () => ({ act: () => "U" }))?.kind).toBe(kind);
  });

  it("in a dungeon is never being eaten", () => {
    const games = [...testCases(dungeon, 1, 20)].map(({ map }) =>
      play(dungeon, parsed(dungeon, map), dungeon.agents.random, { record: "" }),
    );
    const eaten = games.filter(({ outcome }) => outcome === "eaten");
    expect(eaten.length).toBeGreaterThan(2);
    for (const { replay } of eaten) expect(faultIn(readReplay(printReplay(replay), [dungeon]))).toBeUndefined();
  });

  it.each([
    [true, ["dirt-left"]],
    [false, []],
  ])("that does not come again counts only if its game had a new process: %s", async (wasFirst, kinds) => {
    const house = vacuum.generate({ seed: 1, size: 5 });
    const [idle, sound] = [() => ({ act: () => "F" }), vacuum.agents.baseline].map((agent) =>
      readReplay(printReplay(play(vacuum, house, agent, { record: "bot" }).replay), [vacuum]),
    );
    const { faults } = await findFaults({ playAll: () => [{ ...idle, wasFirst }], play: () => sound }, []);
    expect(faults.map(({ first }) => first.kind)).toEqual(kinds);
  });

  it("is told from another by where it crashed, and not by what was printed before", () => {
    const python = (log, line) =>
      `It exited with status 1.\n  ${log}\n    File "a.py", line 40, in <module>\n    File "a.py", line ${line}, in act\n    File "/usr/lib/python3.11/random.py", line 373, in choice\n  KeyError: ${log}`;
    const [first, same, other] = [python(1, 7), python(2, 7), python(1, 8)].map((message) =>
      signatureOf({ kind: "crashed", message }),
    );
    expect([first === same, first === other]).toEqual([true, false]);
  });
});

describe("shrinking", () => {
  async function shrunk(world, map, breaks) {
    const agent = (briefing, seed) => {
      const sound = world.agents.baseline(briefing, seed);
      return { act: (sensed) => (breaks(sensed) ? "broken" : sound.act(sensed)) };
    };
    return shrunkFor(world, world.print(map), agent);
  }

  async function shrunkFor(world, text, agent) {
    const { signature } = faultOf(world, text, agent);
    async function* showsIt(maps) {
      for (const map of maps) yield faultOf(world, map, agent)?.signature === signature;
    }
    const { map, minimal } = await shrink(world, text, showsIt, () => false);
    expect(minimal).toBe(true);
    return parsed(world, map);
  }

  /** Cleans a cell beside the dock, trip after trip. It needs `spare` steps to set out again, and `home` to go on cleaning. */
  const shuttle =
    ({ spare = 2, home = 2, onlyWith }) =>
    ({ maxSteps, maxBattery }) => {
      let [left, trips, back] = [maxSteps + 1, 0, undefined];
      return {
        act({ walls, dirt, battery }) {
          left--;
          if (back && dirt > 0 && battery > 1 && left >= home) return "s";
          const side = back ?? [..."NESW"].find((each) => !walls.includes(each));
          if (!back && battery < maxBattery && left > 1) return "s";
          const least = trips > 0 && maxBattery === (onlyWith ?? maxBattery) ? spare : 2;
          if (!back && (!side || battery < 3 || left < least || trips++ > 1)) return "F";
          back = back ? undefined : "SWNE"["NESW".indexOf(side)];
          return side;
        },
      };
    };

  it.each([
    ["sets out on its last step", { spare: 1 }, { maxBattery: 3, maxSteps: 17 }],
    ["does so only with a battery of 7", { spare: 1, onlyWith: 7 }, { maxBattery: 7, maxSteps: 3 }],
    ["goes on cleaning when its steps call it home", { home: 0 }, { maxBattery: 3, maxSteps: 2 }],
  ])("lowers the limits with the house, for a robot that %s", async (_, flaw, limits) => {
    let found = "";
    for (const { map } of testCases(vacuum, 1, DEFAULT_GAMES)) {
      found = map;
      if (faultOf(vacuum, map, shuttle(flaw))?.kind === "off-dock") break;
    }
    expect(faultOf(vacuum, found, shuttle({}))?.kind).not.toBe("off-dock");
    expect(await shrunkFor(vacuum, found, shuttle(flaw))).toMatchObject({ ...limits, grid: { size: 2 } });
  });

  it("takes a large house down to what the fault needs", async () => {
    const large = vacuum.generate({ seed: 2, family: "cluttered", size: 25 });
    const deep = { ...large, dirt: large.dirt.map((level) => level && 9) };
    const { grid, dirt, walls } = await shrunk(vacuum, deep, ({ dirt, walls }) => dirt > 6 && walls.length === 3);
    expect([grid.size, Math.max(...dirt), Math.max(...walls)]).toEqual([2, 7, 0]);
  });

  it("takes a large maze down to a wall, a start and a treasure", async () => {
    const { grid, walls } = await shrunk(
      maze,
      maze.generate({ seed: 1, family: "perfect", size: 21 }),
      ({ wall }) => wall,
    );
    expect(grid.size).toBeLessThanOrEqual(4);
    expect(walls.filter(Boolean)).toHaveLength(1);
  });

  it("takes a dungeon down to the smallest that can be built", async () => {
    const large = dungeon.generate({ seed: 1, family: "crowded", size: 9 });
    const { grid, settings } = await shrunk(dungeon, large, ({ smell }) => smell === "pungent");
    expect(grid.size).toBeLessThanOrEqual(20);
    expect(settings).toMatchObject({ otyughs: 1, percent: 0 });
  });
});
