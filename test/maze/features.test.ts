import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { COL_STEP, HEADINGS, ROW_STEP, turned } from "../../src/core/grid/grid.js";
import { FeatureMap } from "../../src/worlds/maze/agents/champion/feature-map.js";
import { Hypothesis, moveStep } from "../../src/worlds/maze/agents/champion/hypothesis.js";
import * as windows from "../../src/worlds/maze/agents/champion/window.js";
import { PASSAGE, UNKNOWN, WALL } from "../../src/worlds/maze/agents/occupancy-grid.js";
import { NO_WRAP } from "../../src/worlds/maze/agents/wrap.js";

const { TUPLES, TUPLE_READINGS, newWindow, tupleIn, countIn } = windows;

describe("a window", () => {
  it("holds what reading each cell would give, over tiles and wraps, in every heading", () => {
    const side = fc.constantFrom(0, 1, 2, 3, 7, 20);
    const near = fc.integer({ min: -3, max: 3 });
    const cells = fc.array(fc.tuple(near, near, fc.constantFrom(PASSAGE, WALL)), { maxLength: 60, size: "max" });
    fc.assert(
      fc.property(side, side, cells, fc.constantFrom(...HEADINGS), (rows, cols, known, heading) => {
        const map = new FeatureMap({ rows, cols });
        for (const [row, col, terrain] of known) {
          const cell = map.at(row, col);
          if (map.terrain[cell] === UNKNOWN) map.discover(cell, map.row(cell), map.col(cell), terrain);
        }
        const terrainAt = (forward, right) => {
          const [row, col] = [ROW_STEP, COL_STEP].map(
            (step) => forward * step[heading] + right * step[turned(heading, 1)],
          );
          const cell = map.at(row, col);
          return map.terrain[cell];
        };
        const window = newWindow();
        map.readWindow(map.at(0, 0), heading, window);

        for (const [reading, { name, shape }] of TUPLE_READINGS.entries()) {
          const mirror = shape === TUPLES[name] ? 1 : -1;
          const digits = TUPLES[name].flatMap((line, row) =>
            [...line].flatMap((mark, col) => (mark === "x" ? [terrainAt(2 - row, mirror * (col - 2))] : [])),
          );
          expect(tupleIn(window, reading)).toBe(Number.parseInt(digits.reverse().join(""), 3));
        }
        const beside = [terrainAt(1, 0), terrainAt(0, -1), terrainAt(0, 1)];
        expect(countIn(window, windows.WALL_BESIDE)).toBe(beside.filter((terrain) => terrain === WALL).length);
        expect(countIn(window, windows.UNKNOWN_BEHIND)).toBe(Number(beside[0] === UNKNOWN));
      }),
    );
  });
});

describe("a labyrinth's lattice", () => {
  it("is told by the corridors walked, and by the walls that end them", () => {
    const hypothesis = new Hypothesis(NO_WRAP);
    const { rows, cols } = hypothesis.map;
    const [east, south] = [1, 2];
    for (const met of [PASSAGE, PASSAGE]) hypothesis.follow(moveStep(east, met, 1));
    expect([0, 1, 2, 3].map((row) => rows.phase(row))).toEqual([1, 5, 6, 7]);
    expect(cols.phase(1)).toBe(0);

    hypothesis.follow(moveStep(east, WALL, 1));
    expect([0, 1, 2, 3].map((col) => cols.phase(col))).toEqual([6, 7, 4, 2]);
    hypothesis.follow(moveStep(south, PASSAGE, 1));
    expect([0, 1, 2, 3].map((col) => cols.phase(col))).toEqual([6, 5, 1, 2]);
  });
});
