// How often `fogwalk compare` calls two equal agents different, and tells two different ones apart.
// The draws are seeded, so every machine prints the same.

import { deriveSeed } from "../src/core/grid/random.js";
import { maze, play } from "../src/index.js";
import { EVERY_TREASURE } from "../src/worlds/maze/every-treasure.js";
import { compareScores, SCORES, shareCalledDifferent } from "./equal-agents.js";
import { figure } from "./measure.js";

const TRIALS = 4000;
/** 5%, and the two and a half standard errors that chance may add in so many trials. */
const AT_MOST = 5.9;

for (const spread of Object.keys(SCORES)) {
  for (const maps of [6, 10, 30]) {
    const percent = 100 * shareCalledDifferent(TRIALS, maps, spread);
    figure(`Scores ${spread}, ${maps} maps: % called different`, percent, { atMost: AT_MOST });
  }
}

const MAZES = 20;
const BATCHES = 100;
for (const [how, rules] of [
  ["one treasure", {}],
  ["every treasure", EVERY_TREASURE],
] as const) {
  let told = 0;
  for (let batch = 0; batch < BATCHES; batch++) {
    const scores = Array.from({ length: MAZES }, (_, index): [number, number] => {
      const map = maze.generate({
        seed: deriveSeed(batch, index),
        family: maze.families[index % maze.families.length],
      });
      const scoreOf = (agent: string): number => play(maze, map, maze.agents[agent], { rules }).score;
      return [scoreOf("champion"), scoreOf("baseline")];
    });
    if (compareScores(scores)?.verdict === "better") told++;
  }
  figure(`${MAZES} mazes, ${how}: % of matches in which the champion beats baseline`, (100 * told) / BATCHES);
}
