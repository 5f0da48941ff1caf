import { tour } from "../../../bench/maze-tour.js";
import { overrulable } from "../../../src/core/contract/agent.js";
import { HEADINGS } from "../../../src/core/grid/grid.js";
import type { Random } from "../../../src/core/grid/random.js";
import { logistic } from "../../../src/core/math.js";
import { Explorer } from "../../../src/worlds/maze/agents/champion/explorer.js";
import type { KindWeights } from "../../../src/worlds/maze/agents/champion/index.js";
import { FEATURES, Probe } from "../../../src/worlds/maze/agents/champion/probe.js";
import type { Kind } from "../../../src/worlds/maze/agents/champion/wall-model.js";
import { UNKNOWN } from "../../../src/worlds/maze/agents/occupancy-grid.js";
import type { MazeGame } from "../../../src/worlds/maze/game.js";
import { SPACES } from "../../../src/worlds/maze/maze.js";
import { trainingSeed } from "../trainer.js";
import { type Generate, mazeOf } from "./kinds.js";

/** Early steps delay more cells than late ones, so a long game gives only its first. */
const STEPS_A_GAME = 300;
const EPOCHS = 3;
const LEARNING_RATE = 0.25;
/** AdaGrad's first sum of squares, which keeps the weight of a rare value small. */
const DAMPING = 2;
const VALUES = Object.values(FEATURES).reduce((sum, size) => sum + size);
/** An example is a probe's features, and then 1 for a wall. */
const WIDTH = Object.keys(new Probe().features).length + 1;

/** The unknown cells beside the champion's own path, with their true terrain, whether or not it probes them. */
export function collect(
  sources: readonly Generate[],
  kinds: readonly Kind[],
  count: number,
  random: Random,
): Int16Array {
  const probe = new Probe();
  const examples = new Int16Array(count * WIDTH);
  for (let filled = 0; filled < examples.length; ) {
    const maze = mazeOf(sources, trainingSeed(random));
    const explorer = new Explorer(kinds);
    const record = (game: MazeGame): void => {
      const { map, here } = explorer.hypothesis;
      for (const heading of HEADINGS) {
        if (map.terrain[map.neighbour(here, heading)] !== UNKNOWN || filled === examples.length) continue;
        const { features } = probe.read(explorer.hypothesis, here, heading);
        for (const value of Object.values(features)) examples[filled++] = value;
        examples[filled++] = maze.walls[maze.grid.neighbour(game.cell, heading)];
      }
    };
    tour({ ...maze, maxSteps: STEPS_A_GAME }, () => overrulable(explorer, SPACES.actions), record);
  }
  return examples;
}

/** Turns one run of log-odds into each feature's factors. */
function wallsOf(logOdds: Float64Array): KindWeights["walls"] {
  const factors = Array.from(logOdds, Math.exp);
  return Object.fromEntries(Object.entries(FEATURES).map(([name, size]) => [name, factors.splice(0, size)]));
}

/** Every factor is 1, so a wall is as likely as a passage. */
export const NEUTRAL_WALLS = wallsOf(new Float64Array(VALUES));

/** Logistic regression by AdaGrad. The features that it is to do `without` keep their neutral factors. */
export function fitWalls(examples: Int16Array, random: Random, without: readonly string[] = []): KindWeights["walls"] {
  const count = examples.length / WIDTH;
  const weights = new Float64Array(VALUES);
  const squares = Float64Array.from(
    Object.entries(FEATURES).flatMap(([name, size]) => Array(size).fill(without.includes(name) ? Infinity : DAMPING)),
  );
  for (let draw = 0; draw < EPOCHS * count; draw++) {
    const first = WIDTH * Math.floor(random.fraction() * count);
    const label = first + WIDTH - 1;
    let logOdds = 0;
    for (let at = first; at < label; at++) logOdds += weights[examples[at]];
    const error = examples[label] - logistic(logOdds);
    for (let at = first; at < label; at++) {
      squares[examples[at]] += error * error;
      weights[examples[at]] += (LEARNING_RATE * error) / Math.sqrt(squares[examples[at]]);
    }
  }
  return wallsOf(weights);
}
