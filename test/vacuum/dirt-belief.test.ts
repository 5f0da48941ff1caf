import { describe, expect, it } from "vitest";
import { EAST, SOUTH, sidesOf, WEST } from "../../src/core/grid/grid.js";
import { DirtBelief } from "../../src/worlds/vacuum/agents/champion/dirt-belief.js";
import WEIGHTS from "../../src/worlds/vacuum/agents/champion/weights.json" with { type: "json" };
import { FloorPlan } from "../../src/worlds/vacuum/agents/floor-plan.js";

/** Visits a square of open floor round the dock, and gives the dirt expected so many rows and columns from the dock. */
function afterVisiting(radius, dirtAt, skipped = (_row, _col) => false) {
  const plan = new FloorPlan();
  const belief = new DirtBelief(plan, WEIGHTS.belief);
  const cellAt = (row, col) => plan.dock + row * plan.grid.cols + col;
  for (let ring = 0; ring <= radius; ring++) {
    for (let row = -ring; row <= ring; row++) {
      for (let col = -ring; col <= ring; col++) {
        if (Math.max(Math.abs(row), Math.abs(col)) !== ring || skipped(row, col)) continue;
        plan.here = cellAt(row, col);
        plan.addVisit(0, ring === 0 ? 0 : dirtAt(row, col));
        belief.learn(plan.here);
      }
    }
  }
  return (row, col) => belief.at(cellAt(row, col));
}

describe("the champion's belief about dirt", () => {
  it("expects more of the same where all is dirty alike", () => {
    expect(afterVisiting(4, () => 6)(5, 0)).toBeCloseTo(6, 0);
  });

  it.each([4, 14])("continues a dirty row, and not a clean one, %i cells out", (radius) => {
    const expected = afterVisiting(radius, (row) => (row % 3 === 1 ? 5 : 0));
    expect(expected(1, radius + 1)).toBeGreaterThan(4);
    expect(expected(2, radius + 1)).toBeLessThan(0.5);
  });

  it("expects dirt beside a patch, and little elsewhere", () => {
    const expected = afterVisiting(6, (row, col) => (row > 2 && col > 2 ? 5 : 0));
    expect(expected(5, 7)).toBeGreaterThan(3);
    expect(expected(5, -7)).toBeLessThan(1);
    expect(expected(-5, 7)).toBeLessThan(1);
  });

  it("expects more dirt away from a wall along which it has found none", () => {
    const plan = new FloorPlan();
    const belief = new DirtBelief(plan, WEIGHTS.belief);
    // Round a corner, so that no model of rows or columns accounts for it.
    for (const [walls, heading] of [...Array(6).fill(["N", EAST]), ["NE", SOUTH], ...Array(6).fill(["E", SOUTH])]) {
      plan.addVisit(sidesOf(walls), 0);
      belief.learn(plan.here);
      plan.here += plan.strides[heading];
    }
    const [ahead, inward] = [plan.here, plan.here + plan.strides[WEST]];
    expect(belief.at(inward)).toBeGreaterThan(1.2 * belief.at(ahead));
  });

  it("expects dirt near the dock, even among clean cells, where none has been found farther out", () => {
    const dirtAt = (row, col) => (Math.hypot(row, col) < 4 && (row + col) % 2 === 0 ? 6 : 0);
    const expected = afterVisiting(7, dirtAt, (row, col) => row === 2 && col === 0);
    expect(expected(2, 0)).toBeGreaterThan(1.5);
    expect(expected(8, 0)).toBeLessThan(0.3);
  });
});
