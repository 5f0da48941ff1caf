import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { COL_STEP, EAST, HEADINGS, ROW_STEP, SOUTH, turned } from "../../src/core/grid/grid.js";
import { Hypothesis } from "../../src/worlds/maze/agents/champion/hypothesis.js";
import {
  CORRIDOR,
  LIKELY_CORRIDOR,
  LIKELY_PARTITION,
  PARTITION,
  UNSURE,
} from "../../src/worlds/maze/agents/champion/lines.js";
import * as windows from "../../src/worlds/maze/agents/champion/window.js";
import { PASSAGE, UNKNOWN, WALL } from "../../src/worlds/maze/agents/occupancy-grid.js";
import { NO_WRAP } from "../../src/worlds/maze/agents/wrap.js";

/** How far forward and to the right each place of a window lies. */
const PLACES = new Map([
  [windows.AHEAD, [1, 0]],
  [windows.FAR_RIGHT, [1, 1]],
  [windows.RIGHT, [0, 1]],
  [windows.NEAR_RIGHT, [-1, 1]],
  [windows.BEHIND, [-1, 0]],
  [windows.NEAR_LEFT, [-1, -1]],
  [windows.LEFT, [0, -1]],
  [windows.FAR_LEFT, [1, -1]],
]);

describe("a window", () => {
  it("holds what reading each cell would give, over tiles and wraps, in every heading", () => {
    const side = fc.constantFrom(0, 1, 2, 3, 7, 40);
    const near = fc.integer({ min: -2, max: 2 });
    const cells = fc.array(fc.tuple(near, near, fc.constantFrom(PASSAGE, WALL)), { maxLength: 40, size: "max" });
    const centre = fc.constantFrom(0, 15, 16, 32);
    fc.assert(
      fc.property(side, side, centre, cells, fc.constantFrom(...HEADINGS), (rows, cols, at, known, heading) => {
        const map = new windows.WindowGrid({ rows, cols });
        for (const [row, col, terrain] of known) {
          const cell = map.at(at + row, at + col);
          if (map.terrain[cell] === UNKNOWN) map.discover(cell, terrain);
        }
        const window = map.window(map.at(at, at), heading);
        const corners = [];
        for (const [place, [forward, right]] of PLACES) {
          const [row, col] = [ROW_STEP, COL_STEP].map(
            (step) => forward * step[heading] + right * step[turned(heading, 1)],
          );
          const cell = map.at(at + row, at + col);
          expect(windows.terrainIn(window, place)).toBe(map.terrain[cell]);
          if (forward && right) corners.push(map.terrain[cell]);
        }
        expect(windows.countKnown(window, windows.CORNERS)).toBe(corners.filter((met) => met !== UNKNOWN).length);
      }),
    );
  });
});

describe("a hypothesis", () => {
  it("tells a labyrinth's lattice by the corridors walked, and by the walls that end them", () => {
    const hypothesis = new Hypothesis(NO_WRAP);
    const roles = (lines) => [0, 1, 2, 3].map((index) => lines.roleOf(lines.get(index)));
    for (const met of [PASSAGE, PASSAGE]) hypothesis.move(EAST, met, 1);
    expect(roles(hypothesis.rows)).toEqual([CORRIDOR, PARTITION, LIKELY_CORRIDOR, LIKELY_PARTITION]);
    expect(roles(hypothesis.cols)).toEqual([UNSURE, UNSURE, UNSURE, UNSURE]);

    hypothesis.move(EAST, WALL, 1);
    expect(roles(hypothesis.cols)).toEqual([LIKELY_CORRIDOR, PARTITION, CORRIDOR, PARTITION]);
  });

  it("favours the width at which the walls beside a row repeat", () => {
    const hypothesis = new Hypothesis(NO_WRAP);
    for (const below of "##.#...".repeat(3)) {
      hypothesis.move(SOUTH, below === "#" ? WALL : PASSAGE, 2);
      if (below !== "#") hypothesis.move(turned(SOUTH, 2), PASSAGE, 1);
      hypothesis.move(EAST, PASSAGE, 1);
    }
    expect(hypothesis.width.mode).toBe(7);
    expect(hypothesis.width.odds).toBeGreaterThan(10);
  });
});
