import { describe, expect, it } from "vitest";
import { play } from "../../src/core/play/referee.js";
import { generateHardDungeon, HARD_FAMILIES } from "../../src/worlds/dungeon/hard-dungeons.js";
import { dungeon } from "../../src/worlds/dungeon/index.js";

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);

describe("hard dungeons", () => {
  it.each(HARD_FAMILIES)("of the family %s are valid files, at every size", (family) => {
    for (const size of [4, 5, 30, undefined]) {
      for (const seed of seeds(size === 30 ? 1 : 15)) {
        const map = generateHardDungeon({ seed, family, size });
        expect(dungeon.parse(dungeon.print(map))).toEqual({ ok: true, map, warnings: [] });
        expect(map.grid.cols).toBe(size ?? map.grid.cols);
      }
    }
  });

  it.each([
    ["barren", { percent: 0 }],
    ["infested", { otyughs: 28 }],
    ["tree", { interconnectivity: 0 }],
    ["open", { interconnectivity: 101 }],
    ["narrow", { rows: 4, wrap: true }],
    ["hoard", { otyughs: 0, percent: 100 }],
  ])("of the family %s have %o", (family, settings) => {
    expect(generateHardDungeon({ seed: 1, family, size: 10 }).settings).toMatchObject(settings);
  });

  it("follow from the seed", () => {
    const [first, again, other] = [1, 1, 2].map((seed) => dungeon.print(generateHardDungeon({ seed })));
    expect(again).toBe(first);
    expect(other).not.toBe(first);
  });

  it("are won far less often than ordinary ones", () => {
    const wins = (generate) =>
      seeds(100).filter((seed) => play(dungeon, generate({ seed }), dungeon.agents.baseline).won);
    expect(wins(generateHardDungeon).length).toBeLessThan(wins(dungeon.generate).length - 15);
  });

  it("name the families when asked for another", () => {
    expect(() => generateHardDungeon({ seed: 1, family: "classic" })).toThrow("Choose scarce, barren");
  });
});
