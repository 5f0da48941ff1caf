import { expect, it } from "vitest";
import { divideRoom, fillRectangle, inset, outline, smooth } from "../../src/core/grid/carving.js";
import { Grid } from "../../src/core/grid/grid.js";

const grid = new Grid(4, 5, false);

function drawn(draw) {
  const walls = new Uint8Array(grid.size);
  draw(walls);
  return walls.join("").replaceAll("0", ".").replaceAll("1", "#").match(/.{5}/g);
}

it("fills only the part of a rectangle that lies on the grid", () => {
  const fill = (top, left) => drawn((walls) => fillRectangle(grid, walls, { top, left, height: 2, width: 3 }, 1));
  expect(fill(-1, -1)).toEqual(["##...", ".....", ".....", "....."]);
  expect(fill(2, 4)).toEqual([".....", ".....", "....#", "....#"]);
  for (const left of [-7, 6]) expect(fill(0, left).join("")).not.toContain("#");
});

it("outlines a rectangle", () => {
  expect(drawn((walls) => outline(grid, walls, inset(grid, 0)))).toEqual(["#####", "#...#", "#...#", "#####"]);
});

it("smooths by the majority, and leaves cells at a border that does not wrap", () => {
  const smoothed = drawn((walls) => {
    walls.fill(1, 0, 5)[5] = walls[10] = walls[13] = 1;
    smooth(walls, 1, (cell, heading) => grid.neighbour(cell, heading));
  });
  expect(smoothed).toEqual(["#####", "##...", "#....", "....."]);
});

it("divides a room in two", () => {
  expect(divideRoom(grid, new Uint8Array(grid.size), inset(grid, 0), false, 1)).toEqual({
    wall: [1, 6, 11, 16],
    rooms: [
      { top: 0, left: 0, height: 4, width: 1 },
      { top: 0, left: 2, height: 4, width: 3 },
    ],
  });
});
