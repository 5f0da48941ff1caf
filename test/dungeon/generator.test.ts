import { describe, expect, it } from "vitest";
import { hasSafeWin } from "../../src/worlds/dungeon/generator.js";
import { dungeon } from "../../src/worlds/dungeon/index.js";
import { dungeonFrom } from "../support/maps.js";

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);

/** The only way to the end runs along the top row. */
const corridor = (top, otyughs) =>
  dungeonFrom(`Version = 1\nRows = 4\nCols = 6\nPercent = 0\nWrap = 0\nOtyughs = ${otyughs}\n
${top}
    |   |   |   |
+---o   +   +   o---+
|   |   |   |   |   |
+   +   +   +   +   +
|   |   |   |   |   |
o   o   o   o   o   o
`);

describe("a safe win", () => {
  const withArrows = (map, ...places) => ({
    ...map,
    arrows: map.arrows.map((_, cell) => Number(places.includes(cell))),
  });

  it("needs two arrows for the end", () => {
    expect(hasSafeWin(corridor("S---o---o---o---o---E", 1))).toBe(true);
  });

  it("needs two more for each Otyugh in the way, found before they are needed", () => {
    const map = corridor("S---X---o---X---o---E", 3);
    expect(hasSafeWin(withArrows(map, 18, 19))).toBe(false);
    expect(hasSafeWin(withArrows(map, 18, 19, 23))).toBe(true);
    expect(hasSafeWin(withArrows(map, 21, 22, 23))).toBe(false);
  });
});

describe("the dungeon generator", () => {
  it.each(dungeon.families)("makes valid %s dungeons with a safe win, at every size", (family) => {
    for (const size of [undefined, 4, 5, 20]) {
      for (const seed of seeds(25)) {
        const map = dungeon.generate({ seed, family, size });
        expect(dungeon.parse(dungeon.print(map))).toMatchObject({ ok: true, map: { settings: map.settings } });
        expect(hasSafeWin(map)).toBe(true);
        expect(map.settings.otyughs === 0).toBe(family === "hunt");
        if (size) expect([map.grid.rows, map.grid.cols]).toEqual([size, size]);
      }
    }
  });

  it("finds a safe win in a large dungeon with few arrows", () => {
    expect(hasSafeWin(dungeon.generate({ seed: 1, family: "sparse", size: 200 }))).toBe(true);
  });

  it("lets the seed choose the family and the shape, but never a treasure hunt", () => {
    const settings = seeds(100).map((seed) => dungeon.generate({ seed }).settings);
    expect(new Set(settings.map(({ percent, wrap }) => `${percent} ${wrap}`)).size).toBe(4);
    expect(new Set(settings.map(({ rows, cols }) => `${rows} ${cols}`)).size).toBeGreaterThan(30);
    expect(settings.every(({ otyughs }) => otyughs > 0)).toBe(true);
  });

  it.each([
    [{ family: "cosy" }, /no dungeon family "cosy"/],
    [{ format: "house" }, /no dungeon format "house"/],
    [{ size: 3 }, /from 4 to 2,000/],
    [{ size: 4.5 }, /whole number/],
    [{ size: 2001 }, /from 4 to 2,000/],
  ])("refuses %j", (options, message) => {
    const generate = () => dungeon.generate({ seed: 1, ...options });
    expect(generate).toThrow(RangeError);
    expect(generate).toThrow(message);
  });
});
