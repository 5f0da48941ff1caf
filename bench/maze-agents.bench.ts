import { play } from "../src/core/play/referee.js";
import { maze } from "../src/worlds/maze/index.js";
import type { Maze } from "../src/worlds/maze/maze.js";
import { expectedSteps, tour } from "./maze-tour.js";
import { fastest, figure, peakMegabytes } from "./measure.js";

const { champion, baseline, random } = maze.agents;
const MAPS_A_FAMILY = 30;
/** Sides whose squares are a factor of ten apart. */
const [SMALL, LARGE] = [158, 500];
const LARGEST = 1000;

const geometricMean = (values: number[]): number =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

const mapsOf = (family: string): Maze[] =>
  Array.from({ length: MAPS_A_FAMILY }, (_, seed) => maze.generate({ seed, family }));

function compareSteps(): void {
  console.log(`Expected steps to the treasure: the geometric mean over ${MAPS_A_FAMILY} mazes a family`);
  const row = (cells: string[]): void => console.log(cells.map((cell) => cell.padStart(12)).join(""));
  row(["family", "champion", "baseline", "random", "ratio"]);
  const ratios = maze.families.map((family) => {
    const maps = mapsOf(family);
    const means = [champion, baseline, random].map((agent) => expectedSteps(maps, agent));
    row([family, ...means.map((mean) => mean.toFixed(0)), (means[0] / means[1]).toFixed(2)]);
    return means[0] / means[1];
  });
  figure("champion's steps over baseline's", geometricMean(ratios), { atMost: 0.9 });
}

function compareTime(what: string, maps: Maze[]): void {
  const steps = [0, 0];
  const [slow, quick] = fastest(
    [champion, baseline].map((agent, index) => () => {
      steps[index] = maps.reduce((sum, map) => sum + play(maze, map, agent).steps, 0);
    }),
  );
  figure(`${what}: champion's time a step over baseline's`, slow / steps[0] / (quick / steps[1]), { atMost: 10 });
  figure(`${what}: champion's microseconds a step`, (1000 * slow) / steps[0], { atMost: 1000 });
}

function compareSizes(family: string): void {
  const maps = [SMALL, LARGE].map((size) => maze.generate({ seed: 1, family, size }));
  const [small, large] = fastest(
    maps.map((map) => () => tour(map, champion)),
    2,
  );
  figure(`${family}: champion's time for ten times the cells`, large / small, { atMost: 15 });
}

const [touredFamily] = process.argv.slice(2);
if (touredFamily !== undefined) {
  const map = maze.generate({ seed: 1, family: touredFamily, size: LARGEST });
  if (tour(map, champion).missed > 0) process.exitCode = 1;
} else {
  compareSteps();
  compareTime("usual sizes", maze.families.flatMap(mapsOf));
  compareTime(
    `${SMALL} x ${SMALL}`,
    maze.families.map((family) => maze.generate({ seed: 1, family, size: SMALL })),
  );
  for (const family of maze.families) compareSizes(family);
  for (const family of ["seamless", "rubble"]) {
    const megabytes = peakMegabytes([process.argv[1], family]);
    figure(`${family}: champion's megabytes to cover ${LARGEST} x ${LARGEST}`, megabytes, { atMost: 512 });
  }
}
