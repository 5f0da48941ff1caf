import { DisjointSets } from "../../core/grid/disjoint-sets.js";
import {
  cellOfEdge,
  EAST,
  type Edge,
  edgeOf,
  Grid,
  headingOfEdge,
  NOWHERE,
  opposite,
  SOUTH,
} from "../../core/grid/grid.js";
import { Random } from "../../core/grid/random.js";
import { sizeProblem } from "../../core/text/problem.js";
import { counted, grouped } from "../../core/text/text.js";
import {
  type Dungeon,
  type DungeonSettings,
  END_DISTANCE,
  isTunnel,
  MAX_PLACES,
  MIN_SIDE,
  type Passages,
  shareOf,
} from "./dungeon.js";
import { placesWithin } from "./rules.js";

/** Draws are bounded by the places drawn in all, so that a refusal is quick at every size. */
const PLACES_TO_DRAW = 2_000_000;

export function mostInterconnectivity({ rows, cols, wrap }: Pick<DungeonSettings, "rows" | "cols" | "wrap">): number {
  return wrap ? rows * cols + 1 : (rows - 1) * (cols - 1);
}

/** Why these settings cannot work, where that is plain without drawing. */
export function settingsFault(settings: DungeonSettings): string | undefined {
  const { rows, cols, interconnectivity, percent, wrap, otyughs } = settings;
  const numbers = { rows, cols, interconnectivity, percent, otyughs };
  const [broken] = Object.entries(numbers).find(([, value]) => !Number.isInteger(value) || value < 0) ?? [];
  if (broken) return `${broken} must be a whole number from 0.`;
  if (rows < MIN_SIDE || cols < MIN_SIDE) return `Rows and columns must be ${MIN_SIDE} or more.`;
  const tooLarge = sizeProblem(rows, cols, MAX_PLACES);
  if (tooLarge) return tooLarge.message;
  if (percent > 100) return "The percent must be from 0 to 100.";
  const most = mostInterconnectivity(settings);
  if (interconnectivity > most) {
    const shape = `${rows} × ${cols} dungeon ${wrap ? "with" : "without"} wrap`;
    return `A ${shape} has room for an interconnectivity of ${grouped(most)} at most.`;
  }
  if (otyughs >= rows * cols) return tooManyOtyughs(otyughs, `there are only ${counted(rows * cols, "place")}`);
  return undefined;
}

const tooManyOtyughs = (otyughs: number, but: string): string =>
  `${counted(otyughs, "Otyugh")} and the start need ${counted(otyughs + 1, "cave")}, but ${but}. ` +
  "Ask for fewer Otyughs, a larger dungeon or more interconnectivity.";

/** The dungeon of these settings and this seed. Throws a `RangeError` that says what to change if there is none. */
export function buildDungeon(settings: DungeonSettings, seed: number): Dungeon {
  const fault = settingsFault(settings);
  if (fault) throw new RangeError(fault);
  const { rows, cols, interconnectivity, percent, wrap, otyughs } = settings;
  const grid = new Grid(rows, cols, wrap);
  const rng = Random.from(seed, "dungeon");
  const sites = passageSites(grid);
  const draws = interconnectivity === mostInterconnectivity(settings) ? 1 : 1 + Math.ceil(PLACES_TO_DRAW / grid.size);
  let mostCaves = 0;
  for (let draw = 0; draw < draws; draw++) {
    const passages = dig(grid, rng.shuffle(sites), interconnectivity, rng);
    const caves = cavesOf(passages);
    mostCaves = Math.max(mostCaves, caves.length);
    if (caves.length <= otyughs) continue;
    rng.shuffle(caves);
    const ends = chooseEnds(passages, caves, END_DISTANCE, rng) ?? chooseEnds(passages, caves, 1, rng);
    if (!ends) continue;

    const { start, end } = ends;
    const scatter = (places: Int32Array, count: number): Uint8Array => {
      const marks = new Uint8Array(grid.size);
      for (const place of rng.shuffle(places, count).subarray(0, count)) marks[place] = 1;
      return marks;
    };
    const everywhere = new Int32Array(grid.size).map((_, cell) => cell);
    const otherCaves = caves.filter((cave) => cave !== start && cave !== end);
    const lairs = scatter(otherCaves, Math.max(0, otyughs - 1));
    lairs[end] = Math.min(1, otyughs);
    return {
      settings: { rows, cols, interconnectivity, percent, wrap, otyughs },
      ...passages,
      treasure: scatter(caves, shareOf(percent, caves.length)),
      arrows: scatter(everywhere, otyughs > 0 ? shareOf(percent, grid.size) : 0),
      otyughs: lairs,
      start,
      end,
    };
  }
  if (mostCaves <= otyughs)
    throw new RangeError(tooManyOtyughs(otyughs, `no draw had more than ${grouped(mostCaves)}`));
  throw new RangeError(
    `The start and the end must be caves ${END_DISTANCE} or more apart, but with this many passages the corners ` +
      "are tunnels and no two caves are that far apart. Lower the interconnectivity, add rows or columns, or wrap.",
  );
}

/** Everywhere that a passage could run: each cell's east and south edges. */
function passageSites(grid: Grid): Int32Array {
  const sites = new Int32Array(2 * grid.size);
  let count = 0;
  for (let cell = 0; cell < grid.size; cell++) {
    if (grid.neighbour(cell, EAST) !== NOWHERE) sites[count++] = edgeOf(cell, EAST);
    if (grid.neighbour(cell, SOUTH) !== NOWHERE) sites[count++] = edgeOf(cell, SOUTH);
  }
  return sites.subarray(0, count);
}

/** Kruskal's spanning tree over the shuffled sites, and then some of the sites that it left over. */
function dig(grid: Grid, sites: Int32Array, interconnectivity: number, rng: Random): Passages {
  const exits = new Uint8Array(grid.size);
  const open = (site: Edge): void => {
    const heading = headingOfEdge(site);
    exits[cellOfEdge(site)] |= 1 << heading;
    exits[grid.neighbour(cellOfEdge(site), heading)] |= 1 << opposite(heading);
  };
  const joined = new DisjointSets(grid.size);
  const spare = new Int32Array(sites.length - grid.size + 1);
  let spares = 0;
  for (const site of sites) {
    if (joined.join(cellOfEdge(site), grid.neighbour(cellOfEdge(site), headingOfEdge(site)))) open(site);
    else spare[spares++] = site;
  }
  rng.shuffle(spare, interconnectivity).subarray(0, interconnectivity).forEach(open);
  return { grid, exits };
}

function cavesOf({ exits }: Passages): Int32Array {
  const caves = new Int32Array(exits.length);
  let count = 0;
  for (let cell = 0; cell < exits.length; cell++) if (!isTunnel(exits[cell])) caves[count++] = cell;
  return caves.subarray(0, count);
}

/** Only a few dozen caves can be too near any start, so in a large dungeon the first start tried will do. */
function chooseEnds(
  passages: Passages,
  caves: Int32Array,
  leastMoves: number,
  rng: Random,
): Pick<Dungeon, "start" | "end"> | undefined {
  for (const start of caves) {
    const distant = caves.filter((cave) => passages.grid.manhattan(start, cave) >= END_DISTANCE);
    if (distant.length === 0) continue;
    const near = new Set(placesWithin(passages, start, leastMoves - 1));
    const ends = distant.filter((cave) => !near.has(cave));
    if (ends.length > 0) return { start, end: rng.pick(ends) };
  }
  return undefined;
}
