import { checkedSize, oneOf } from "../../core/generate-options.js";
import { Grid } from "../../core/grid.js";
import { Random } from "../../core/random.js";
import type { GenerateOptions } from "../../core/world.js";
import type { Maze } from "./maze.js";

export const FAMILIES = ["open"] as const;

export function generateMaze({ seed, family = "open", size = 12 }: GenerateOptions): Maze {
  const title = `${oneOf("maze family", family, FAMILIES)}, seed ${seed}`;
  const grid = new Grid(checkedSize(size, 5), size, true);
  const treasure = Random.from(seed).between(1, grid.size - 1);
  return { title, maxSteps: 20 * grid.size, grid, walls: new Uint8Array(grid.size), start: 0, treasure };
}
