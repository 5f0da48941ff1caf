import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { dungeon } from "../../src/index.js";
import { parsed } from "../support/maps.js";

function settingsOf(text) {
  const [rows, cols, interconnectivity, percent, wrap, otyughs] = text.split(" ").map((word) => JSON.parse(word));
  return { rows, cols, interconnectivity, percent, wrap, otyughs };
}

const marked = (marks) => [...marks.keys()].filter((cell) => marks[cell]);

/** Holds a dungeon to every rule of building, worked out here from rows and columns alone. */
function expectLawful(map, { rows, cols, interconnectivity, percent, wrap, otyughs }) {
  const at = (cell) => [Math.floor(cell / cols), cell % cols];
  const cells = [...map.exits.keys()];
  const links = cells.map((cell) => {
    const [r, c] = at(cell);
    const sides = [
      [r - 1, c],
      [r, c + 1],
      [r + 1, c],
      [r, c - 1],
    ].filter((_, side) => map.exits[cell] & (1 << side));
    const inside = sides.filter(([row, col]) => wrap || (row >= 0 && col >= 0 && row < rows && col < cols));
    return inside.map(([row, col]) => ((row + rows) % rows) * cols + ((col + cols) % cols));
  });
  const movesFrom = (from) => {
    const moves = new Map([[from, 0]]);
    for (const [cell, count] of moves) for (const next of links[cell]) if (!moves.has(next)) moves.set(next, count + 1);
    return moves;
  };
  const apart = (a, b) => Math.abs(at(a)[0] - at(b)[0]) + Math.abs(at(a)[1] - at(b)[1]);
  const isCave = (cell) => links[cell].length !== 2;
  const caves = cells.filter(isCave);
  const wellApart = (a, b) => apart(a, b) >= 5 && movesFrom(a).get(b) >= 5;

  expect({
    twoWay: cells.every((cell) => links[cell].every((next) => links[next].includes(cell))),
    passages: links.flat().length / 2,
    joined: movesFrom(0).size,
    inCaves: [map.start, map.end, ...marked(map.treasure), ...marked(map.otyughs)].every(isCave),
    farEnd: apart(map.start, map.end) >= 5,
    longWay: wellApart(map.start, map.end) || !caves.some((a) => caves.some((b) => wellApart(a, b))),
    counts: [map.treasure, map.arrows, map.otyughs].map((marks) => marked(marks).length),
    ends: [map.otyughs[map.start], map.otyughs[map.end]],
  }).toEqual({
    twoWay: true,
    passages: cells.length - 1 + interconnectivity,
    joined: cells.length,
    inCaves: true,
    farEnd: true,
    longWay: true,
    counts: [Math.ceil((percent * caves.length) / 100), otyughs && Math.ceil((percent * cells.length) / 100), otyughs],
    ends: [0, otyughs ? 1 : 0],
  });
}

describe("the dungeon builder", () => {
  it.each(["4 4 3 30 false 3", "4 6 6 30 true 5"])("builds 1000 seeds of %s by the rules", (text) => {
    for (let seed = 0; seed < 1000; seed++) expectLawful(dungeon.build(settingsOf(text), seed), settingsOf(text));
  });

  it("builds any workable settings by the rules, and their files read back", () => {
    const side = fc.integer({ min: 4, max: 9 });
    const settings = fc.record({
      rows: side,
      cols: side,
      interconnectivity: fc.nat(7),
      percent: fc.nat(100),
      wrap: fc.boolean(),
      otyughs: fc.nat(6),
    });
    const check = (asked, seed) => {
      const map = dungeon.build(asked, seed);
      expectLawful(map, asked);
      expect(parsed(dungeon, dungeon.print(map))).toEqual(map);
    };
    fc.assert(fc.property(settings, fc.maxSafeNat(), check), { numRuns: 200 });
  });

  it.each(["4 4 17 0 true 15", "4 5 12 100 false 1", "4 4 8 30 false 1", "4 4 0 30 false 12"])(
    "finds a dungeon for the extreme %s",
    (text) => {
      expectLawful(dungeon.build(settingsOf(text), 1), settingsOf(text));
    },
  );

  it("builds 1000 × 1000", () => {
    expect(marked(dungeon.build(settingsOf("1000 1000 500 20 true 3000"), 1).otyughs)).toHaveLength(3000);
  });

  it.each([
    ["3 9 0 30 false 1", "Rows and columns must be 4 or more."],
    ["4 4 -1 30 false 1", "interconnectivity must be a whole number from 0."],
    ["4 4 0 101 false 1", "The percent must be from 0 to 100."],
    ["4 4 10 30 false 1", "A 4 × 4 dungeon without wrap has room for an interconnectivity of 9 at most."],
    ["4 4 18 30 true 1", "A 4 × 4 dungeon with wrap has room for an interconnectivity of 17 at most."],
    ["4 4 9 30 false 1", /corners are tunnels.*Lower the interconnectivity/],
    ["4 4 0 30 false 16", /need 17 caves, but there are only 16 places. Ask for fewer/],
    ["9 9 0 30 false 75", /need 76 caves, but no draw had more than \d+\. Ask for fewer/],
    ["2000000000 4 0 30 false 1", "above the limit of 4,000,000 cells"],
  ])("says why %s cannot work", (text, message) => {
    expect(() => dungeon.build(settingsOf(text), 1)).toThrow(message);
  });
});
