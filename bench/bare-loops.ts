// Each world's rules as one plain loop over typed arrays: the measure for the cost of `step()`.
// A loop takes action codes, and returns the checksum of what was sensed, which `step()` must match.
import { cellOfEdge, hasSide, headingOfEdge } from "../src/core/grid/grid.js";
import { Random } from "../src/core/grid/random.js";
import type { Dungeon, House, Maze } from "../src/index.js";
import { SMELLS } from "../src/worlds/dungeon/dungeon.js";
import { smellAt } from "../src/worlds/dungeon/rules.js";

export function bareMaze({ grid: { rows, cols }, walls, start, treasure, maxSteps }: Maze, codes: Uint8Array): number {
  const bookmarks = new Int32Array(rows * cols);
  let [row, col, placed, sum] = [Math.floor(start / cols), start % cols, 0, 0];
  for (let step = 0; step < codes.length && step < maxSteps && row * cols + col !== treasure; step++) {
    const code = codes[step];
    if (code === 4) {
      bookmarks[row * cols + col] = ++placed;
      continue;
    }
    const r = code === 0 ? (row || rows) - 1 : code === 2 ? (row + 1 === rows ? 0 : row + 1) : row;
    const c = code === 3 ? (col || cols) - 1 : code === 1 ? (col + 1 === cols ? 0 : col + 1) : col;
    if (walls[r * cols + c]) sum = (sum + 1) | 0;
    else {
      row = r;
      col = c;
      sum = (sum + bookmarks[r * cols + c]) | 0;
    }
  }
  return sum;
}

/** The house must be drawn with its outer walls. */
export function bareVacuum(house: House, codes: Uint8Array): number {
  const { grid, walls, dock, maxBattery, maxSteps } = house;
  const { cols } = grid;
  const strides = Int32Array.of(-cols, 1, cols, -1);
  const dirt = house.dirt.slice();
  let [cell, charge, sum] = [dock, 20 * maxBattery, 0];
  for (let step = 0; step < codes.length && step < maxSteps; step++) {
    const code = codes[step];
    if (code === 4 && cell === dock) charge = Math.min(charge + maxBattery, 20 * maxBattery);
    else {
      if (charge < 20) break;
      charge -= 20;
      if (code < 4) cell += strides[code];
      else if (dirt[cell] > 0) dirt[cell]--;
      if (walls[cell]) break;
    }
    const walled = walls[cell - cols] + walls[cell + 1] + walls[cell + cols] + walls[cell - 1];
    sum = (sum + walled + dirt[cell] + Math.floor(charge / 20)) | 0;
  }
  return sum;
}

/** Codes 0 to 3 move, 4 picks, and 5 to 8 shoot at distance 1. */
export function bareDungeon(map: Dungeon, codes: Uint8Array): number {
  const { grid, exits, end } = map;
  const links = new Int32Array(4 * grid.size).map((_, edge) =>
    hasSide(exits[cellOfEdge(edge)], headingOfEdge(edge)) ? grid.neighbour(cellOfEdge(edge), headingOfEdge(edge)) : -1,
  );
  const [treasure, arrows, health] = [
    map.treasure.slice(),
    map.arrows.slice(),
    map.otyughs.map((otyugh) => 2 * otyugh),
  ];
  const tunnels = exits.map((sides) => Number([3, 5, 6, 9, 10, 12].includes(sides)));
  const smellField = (): Uint8Array => exits.map((_, place) => SMELLS.indexOf(smellAt(map, health, place)));
  let smells = smellField();
  const rng = Random.from(1, "luck");
  let [cell, quiver, sum] = [map.start, 3, 0];
  for (let step = 0; step < codes.length; step++) {
    const code = codes[step];
    if (code < 4) {
      const to = links[4 * cell + code];
      if (to >= 0) {
        cell = to;
        if (health[to] === 2 || (health[to] === 1 && rng.chance(0.5)) || to === end) break;
      }
    } else if (code === 4) {
      quiver += arrows[cell];
      arrows[cell] = 0;
      treasure[cell] = 0;
    } else if (quiver > 0) {
      quiver--;
      let heading = code - 5;
      let at = links[4 * cell + heading];
      for (; at >= 0 && tunnels[at]; at = links[4 * at + heading])
        heading = 31 - Math.clz32(exits[at] ^ (1 << (heading ^ 2)));
      if (at >= 0 && health[at] > 0 && --health[at] === 0) smells = smellField();
    }
    sum = (sum + cell + smells[cell] + quiver + arrows[cell] + 2 * treasure[cell]) | 0;
  }
  return sum;
}
