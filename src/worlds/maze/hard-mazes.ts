import type { GenerateOptions } from "../../core/contract/generation.js";
import { checkedSize, oneOf } from "../../core/contract/generation.js";
import { scatter } from "../../core/grid/carving.js";
import { Grid, HEADINGS } from "../../core/grid/grid.js";
import { Random } from "../../core/grid/random.js";
import { LEAST_SIZE, mazeFrom } from "./generator.js";
import { perfect } from "./labyrinths.js";
import { rubble } from "./layouts.js";
import { distancesFromStart, type Maze } from "./maze.js";

// Mazes like those that courses test with. Each is a valid file, but not each can be won.

type Builder = (grid: Grid, random: Random) => Maze;

const USUAL_SIDES = [LEAST_SIZE, 24] as const;

const untitled = (grid: Grid, walls: Uint8Array, random: Random): Maze => mazeFrom("", grid, walls, random);

/** A ring, or with a wall in it a corridor. Every move across it comes back to the same cell. */
function line(grid: Grid, random: Random): Maze {
  const walls = new Uint8Array(grid.size);
  if (random.chance(0.5)) walls[random.below(grid.size)] = 1;
  return untitled(grid, walls, random);
}

const row: Builder = ({ cols }, random) => line(new Grid(1, cols, true), random);
const column: Builder = ({ rows }, random) => line(new Grid(rows, 1, true), random);

/** No walls, so that only a bookmark shows the wrap. */
const empty: Builder = (grid, random) => untitled(grid, new Uint8Array(grid.size), random);

/** A wall from top to bottom stands between the start and the treasure, so the only way is over the border. */
const wrapped: Builder = (grid, random) => {
  const divider = random.between(1, grid.cols - 2);
  const walls = new Uint8Array(grid.size).map((_, cell) => Number(grid.col(cell) === divider));
  const [start, treasure] = random.shuffle(
    [random.below(divider), random.between(divider + 1, grid.cols - 1)].map((col) =>
      grid.cell(random.below(grid.rows), col),
    ),
  );
  return { ...untitled(grid, walls, random), start, treasure };
};

/** One small pattern of walls, repeated, so that different cells look alike. */
const tiled: Builder = (grid, random) => {
  const tile = new Grid(random.between(2, 4), random.between(2, 4), true);
  const pattern = scatter(new Uint8Array(tile.size), 0.2, random);
  pattern[0] = 0;
  pattern[tile.size - 1] = 1;
  const walls = new Uint8Array(grid.size).map(
    (_, cell) => pattern[tile.cell(grid.row(cell) % tile.rows, grid.col(cell) % tile.cols)],
  );
  return untitled(grid, walls, random);
};

/** The treasure is as far off as can be, and the steps are one too few for the shortest way, or barely enough. */
const short: Builder = (grid, random) => {
  const maze = untitled(grid, random.pick([perfect, rubble])(grid, random), random);
  const distances = distancesFromStart(maze);
  const farthest = distances.reduce((most, distance) => Math.max(most, distance));
  const maxSteps = Math.max(1, random.pick([farthest - 1, farthest, 2 * farthest]));
  return { ...maze, treasure: distances.indexOf(farthest), maxSteps };
};

/** Walls in the start or the treasure, so that an agent runs out of places to try and must still answer. */
const walledIn =
  (which: "start" | "treasure"): Builder =>
  (grid, random) => {
    for (;;) {
      const maze = untitled(grid, rubble(grid, random), random);
      for (const heading of HEADINGS) maze.walls[grid.neighbour(maze[which], heading)] = 1;
      if (!maze.walls[maze.start] && !maze.walls[maze.treasure]) return maze;
    }
  };

const BUILDERS = {
  row,
  column,
  empty,
  wrapped,
  tiled,
  short,
  sealed: walledIn("treasure"),
  trapped: walledIn("start"),
};
export const HARD_FAMILIES = Object.keys(BUILDERS) as readonly (keyof typeof BUILDERS)[];

export function generateHardMaze({ seed, family, size, format = "maze" }: GenerateOptions): Maze {
  oneOf("maze format", format, ["maze"]);
  const kind = oneOf("hard maze family", family ?? Random.from(seed, "family").pick(HARD_FAMILIES), HARD_FAMILIES);
  const random = Random.from(seed, kind);
  const side = (): number => (size === undefined ? random.between(...USUAL_SIDES) : checkedSize(size, LEAST_SIZE));
  return { ...BUILDERS[kind](new Grid(side(), side(), true), random), title: `${kind}, seed ${seed}` };
}
