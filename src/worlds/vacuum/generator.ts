import { checkedSize, oneOf } from "../../core/generate-options.js";
import { Grid } from "../../core/grid.js";
import { Random } from "../../core/random.js";
import type { GenerateOptions } from "../../core/world.js";
import type { House } from "./house.js";

export const FAMILIES = ["hall"] as const;

export function generateHouse({ seed, family = "hall", size = 10, format = "house" }: GenerateOptions): House {
  const luck = Random.from(seed);
  const grid = new Grid(checkedSize(size, 5), size, false);
  return {
    format: oneOf("house format", format, ["house", "plain"]),
    title: `${oneOf("house family", family, FAMILIES)}, seed ${seed}`,
    maxSteps: 40 * grid.size,
    maxBattery: 8 * size,
    grid,
    walls: new Uint8Array(grid.size),
    dirt: Uint8Array.from({ length: grid.size }, (_, cell) => (cell === 0 ? 0 : luck.below(10))),
    dock: 0,
  };
}
