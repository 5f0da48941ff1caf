import type { GenerateOptions } from "../../core/contract/generation.js";
import { checkedSize, oneOf } from "../../core/contract/generation.js";
import { fillRectangle, inset, outline, scatter } from "../../core/grid/carving.js";
import { Grid, UNREACHED } from "../../core/grid/grid.js";
import { Random } from "../../core/grid/random.js";
import { type DirtPattern, even, patches, roundDock, rows, specks } from "./dirt-patterns.js";
import { FAMILIES, type Floor, LEAST_SIZE, layFloor } from "./generator.js";
import { CHARGING_STEPS, distancesFromDock, type House, MOST_DIRT } from "./house.js";

// Houses like those that courses test with. Each is a valid file with some dirt, but few can be cleaned.

/** What makes a family hard. What it leaves out is as in an ordinary house. */
interface Recipe {
  /** The least and the most rows and columns, where no size is asked for. */
  readonly sides?: readonly [number, number];
  readonly floor?: (grid: Grid, random: Random) => Floor;
  readonly dirt?: DirtPattern;
  /** The battery, given the distance from the dock to the farthest dirt. */
  readonly battery?: (farthest: number, random: Random) => number;
  /** The least and the most steps, as shares of an estimate of those needed. */
  readonly steps: readonly [number, number];
}

const TOO_FEW = [0.15, 0.6] as const;
const DOUBTFUL = [0.35, 1.4] as const;
const AMPLE = [3, 4] as const;

const anyFloor = (grid: Grid, random: Random): Floor => layFloor(random.pick(FAMILIES), grid, random);

/** No outer walls are drawn, and the dock is near the middle. */
function openFloor(grid: Grid, random: Random): Floor {
  const walls = scatter(new Uint8Array(grid.size), random.pick([0, 0, 0.03]), random);
  const [row, col] = [grid.rows, grid.cols].map((side) => Math.floor(side * (0.3 + 0.4 * random.fraction())));
  const dock = grid.cell(row, col);
  fillRectangle(grid, walls, { top: row - 1, left: col - 1, height: 3, width: 3 }, 0);
  return { grid, walls, dock, distances: distancesFromDock({ grid, walls, dock }) };
}

/** A hall, with a room in one corner that has no door. */
function floorWithSealedRoom(grid: Grid, random: Random): Floor {
  const walls = new Uint8Array(grid.size);
  const [height, width] = [grid.rows, grid.cols].map((side) => random.between(3, Math.ceil(side / 2)));
  const dock = grid.cell(random.between(height, grid.rows - 2), random.between(width, grid.cols - 2));
  outline(grid, walls, inset(grid, 0));
  outline(grid, walls, { top: 0, left: 0, height, width });
  return { grid, walls, dock, distances: distancesFromDock({ grid, walls, dock }) };
}

const anyBattery = (farthest: number, random: Random): number =>
  Math.ceil((2 * farthest + MOST_DIRT) * random.pick([1, 1.3, 2, 3, 6]));

const RECIPES = {
  short: { steps: TOO_FEW },
  battery: { sides: [LEAST_SIZE, 12], battery: (_farthest, random) => random.between(3, 12), steps: AMPLE },
  sealed: { floor: floorWithSealedRoom, steps: AMPLE },
  distant: { battery: (farthest, random) => Math.max(2, random.between(farthest, 2 * farthest)), steps: AMPLE },
  island: { sides: [20, 50], floor: openFloor, dirt: roundDock, steps: [0.7, 3] },
  halo: { dirt: roundDock, steps: DOUBTFUL },
  patches: { dirt: patches, steps: DOUBTFUL },
  rows: { dirt: rows, steps: DOUBTFUL },
  specks: { dirt: specks, steps: DOUBTFUL },
} satisfies Record<string, Recipe>;

export const HARD_FAMILIES = Object.keys(RECIPES) as (keyof typeof RECIPES)[];

export function generateHardHouse({ seed, family, size, format = "house" }: GenerateOptions): House {
  const random = Random.from(seed, "hard house");
  // Drawn whether or not they are needed, so that naming the seed's own choice gives the same house.
  const anyFamily = random.pick(HARD_FAMILIES);
  const kind = oneOf("hard house family", family ?? anyFamily, HARD_FAMILIES);
  const houseFormat = oneOf("house format", format, ["house", "plain"]);
  const recipe: Recipe = RECIPES[kind];
  const [least, most] = recipe.sides ?? [7, 18];
  const [anyRows, anyCols] = [random.between(least, most), random.between(least, most)];
  const side = size === undefined ? undefined : checkedSize(size, LEAST_SIZE);

  const floor = (recipe.floor ?? anyFloor)(new Grid(side ?? anyRows, side ?? anyCols, false), random);
  const { grid, walls, dock, distances } = floor;
  const dirt = spreadDirt(floor, recipe.dirt ?? even, random);
  if (kind === "sealed") dirt[grid.cell(1, 1)] ||= 1;
  const farthest = distances.reduce((far, distance, cell) => (dirt[cell] > 0 ? Math.max(far, distance) : far), 1);
  const maxBattery = (recipe.battery ?? anyBattery)(farthest, random);
  const [fewest, mostSteps] = recipe.steps;
  const share = fewest + (mostSteps - fewest) * random.fraction();
  // An island's steps are for the island. Elsewhere they are for all the floor.
  const needed = stepsNeeded(floor, dirt, maxBattery, kind === "island" ? farthest : grid.size);
  const maxSteps = Math.ceil(share * needed);
  return { format: houseFormat, title: `${kind}, seed ${seed}`, maxSteps, maxBattery, grid, walls, dirt, dock };
}

/** Never none. */
function spreadDirt(floor: Floor, pattern: DirtPattern, random: Random): Uint8Array {
  const { walls, dock, distances } = floor;
  const chanceAt = pattern(floor, random);
  const deepest = random.pick([2, 5, MOST_DIRT, MOST_DIRT, MOST_DIRT]);
  const dirt = walls.map((wall, cell) =>
    wall === 0 && cell !== dock && random.chance(chanceAt(cell)) ? random.between(1, deepest) : 0,
  );
  if (!dirt.some((level, cell) => level > 0 && distances[cell] !== UNREACHED)) dirt[distances.indexOf(1)] = deepest;
  return dirt;
}

/** An estimate for the floor within reach and within `radius` moves: each cell's work, out of what a trip has left. */
function stepsNeeded({ distances }: Floor, dirt: Uint8Array, maxBattery: number, radius: number): number {
  let trips = 0;
  for (const [cell, distance] of distances.entries()) {
    const spare = maxBattery - 2 * distance;
    if (distance > 0 && distance <= radius && spare > 0) trips += (1.3 + dirt[cell]) / spare;
  }
  return trips * maxBattery + Math.max(0, trips - 0.5) * CHARGING_STEPS;
}
