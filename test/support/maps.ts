import { dungeon } from "../../src/worlds/dungeon/index.js";
import { maze } from "../../src/worlds/maze/index.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";

export function parsed(world, text) {
  const result = world.parse(text);
  if (!result.ok) throw new Error(JSON.stringify(result.problems));
  return result.map;
}

export const mazeText = (rows, maxSteps = 100) =>
  `Test\nMaxSteps = ${maxSteps}\nRows = ${rows.length}\nCols = ${rows[0].length}\n${rows.join("\n")}\n`;

export const houseText = (rows, maxSteps = 100, maxBattery = 20) =>
  `Test\nMaxSteps = ${maxSteps}\nMaxBattery = ${maxBattery}\nRows = ${rows.length}\nCols = ${rows[0].length}\n${rows.join("\n")}\n`;

export const plainText = (rows, maxSteps = 100, maxBattery = 20) =>
  `max_steps = ${maxSteps}\nmax_battery_steps = ${maxBattery}\n\n${rows.join("\n")}\n`;

export const drawnMaze = (...args) => parsed(maze, mazeText(...args));
export const drawnHouse = (...args) => parsed(vacuum, houseText(...args));
export const drawnPlainHouse = (...args) => parsed(vacuum, plainText(...args));
export const dungeonFrom = (text) => parsed(dungeon, text);
