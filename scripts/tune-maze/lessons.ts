import type { Random } from "../../src/core/grid/random.js";
import { STYLES } from "../../src/worlds/maze/agents/champion/styles.js";
import { generateMaze } from "../../src/worlds/maze/generator.js";
import { distancesFromStart, type Maze } from "../../src/worlds/maze/maze.js";
import { type Drawing, doodle, floorPlan, rings, switchbacks, tunnels } from "./drawings.js";

/** A kind of maze to train on. */
export interface Lesson {
  readonly name: string;
  /** The index of the style that is to predict its walls. */
  readonly style: number;
  /** How often it is drawn. */
  readonly weight: number;
  make(random: Random): Maze;
}

/** Tests and benchmarks use small seeds, so they measure on mazes that were never trained on. */
const SEEDS = [1000, 2 ** 30] as const;
/** A larger maze takes longer to play, so it is drawn more seldom. */
const CHEAP_CELLS = 300;
const LEAST_REACHABLE = 8;

function generated(family: string, random: Random): Maze {
  for (;;) {
    const map = generateMaze({ seed: random.between(...SEEDS), family });
    if (random.chance(CHEAP_CELLS / map.grid.size)) return map;
  }
}

/** People often start near the top left corner, where they begin to type. */
function drawn(draw: (random: Random) => Drawing, random: Random): Maze {
  for (;;) {
    const { grid, walls } = draw(random);
    const passages = [...walls.keys()].filter((cell) => !walls[cell]);
    if (passages.length <= LEAST_REACHABLE) continue;
    const fromCorner = (cell: number): number => grid.row(cell) + grid.col(cell);
    const choices = Array.from({ length: random.pick([1, 1, 4, 30]) }, () => random.pick(passages));
    const start = choices.reduce((a, b) => (fromCorner(b) < fromCorner(a) ? b : a));
    const reachable = distancesFromStart({ grid, walls, start }).filter((distance) => distance > 0).length;
    if (reachable < Math.max(LEAST_REACHABLE, passages.length / 2)) continue;
    return { title: draw.name, maxSteps: 20 * grid.size, grid, walls, start, treasure: -1 };
  }
}

function lesson(source: string | ((random: Random) => Drawing), style: (typeof STYLES)[number], weight = 1): Lesson {
  const common = { style: STYLES.indexOf(style), weight };
  return typeof source === "string"
    ? { ...common, name: source, make: (random) => generated(source, random) }
    : { ...common, name: source.name, make: (random) => drawn(source, random) };
}

export const LESSONS: readonly Lesson[] = [
  lesson("perfect", "a perfect labyrinth"),
  lesson("seamless", "a perfect labyrinth"),
  lesson("looped", "a labyrinth with loops"),
  lesson("open", "scattered walls"),
  lesson("rubble", "scattered walls"),
  lesson("caves", "caves"),
  lesson("rooms", "rooms"),
  lesson(doodle, "a freehand drawing", 8),
  lesson(floorPlan, "a freehand drawing", 3),
  lesson(switchbacks, "freehand corridors", 2),
  lesson(rings, "freehand corridors"),
  lesson(tunnels, "freehand corridors", 2),
];

const DECK = LESSONS.flatMap((lesson) => Array<Lesson>(lesson.weight).fill(lesson));

export const anyLesson = (random: Random): Lesson => random.pick(DECK);
