import { tour } from "../../../bench/maze-tour.js";
import { overrulable } from "../../../src/core/contract/agent.js";
import { HEADINGS } from "../../../src/core/grid/grid.js";
import { Explorer } from "../../../src/worlds/maze/agents/champion/explorer.js";
import { FEATURE_VALUES, Probe } from "../../../src/worlds/maze/agents/champion/features.js";
import { logistic, WEIGHT_UNIT } from "../../../src/worlds/maze/agents/champion/wall-model.js";
import type { FlatWeights } from "../../../src/worlds/maze/agents/champion/weights.js";
import { UNKNOWN } from "../../../src/worlds/maze/agents/occupancy-grid.js";
import type { MazeGame } from "../../../src/worlds/maze/game.js";
import { SPACES } from "../../../src/worlds/maze/maze.js";
import { type Training, trainingSeed } from "../trainer.js";
import type { Kind } from "./kinds.js";

/** Early steps delay more cells than late ones, so a long game gives only its first. */
const STEPS_A_GAME = 600;
const EPOCHS = 3;
const LEARNING_RATE = 0.25;
/** AdaGrad's first sum of squares, which keeps the weight of a rare value small. */
const DAMPING = 2;

/** A row for each example: a probe's features, and then 1 for a wall. */
interface Examples {
  readonly rows: Int16Array;
  readonly width: number;
}

/** The unknown cells beside the champion's own path, with their true terrain, whether or not it probes them. */
function collect(kind: Kind, weights: FlatWeights, count: number, { random }: Training): Examples {
  const probe = new Probe();
  const width = probe.features.length + 1;
  const rows = new Int16Array(count * width);
  let filled = 0;
  while (filled < rows.length) {
    const maze = kind.generate(trainingSeed(random));
    const explorer = new Explorer(weights);
    const record = (game: MazeGame): void => {
      const { map, here } = explorer.hypothesis;
      for (const heading of HEADINGS) {
        const cell = map.neighbour(here, heading);
        if (map.terrain[cell] !== UNKNOWN || filled === rows.length) continue;
        for (const value of probe.read(explorer.hypothesis, cell, heading).features) rows[filled++] = value;
        rows[filled++] = maze.walls[maze.grid.neighbour(game.cell, heading)];
      }
    };
    tour({ ...maze, maxSteps: STEPS_A_GAME }, () => overrulable(explorer, SPACES.actions), record);
  }
  return { rows, width };
}

/** Logistic regression by AdaGrad, on what the champion meets with these weights in mazes of one kind. */
export function fitWalls(kind: Kind, weights: FlatWeights, examples: number, training: Training): Int16Array {
  const count = Math.ceil(examples * training.effort);
  const { rows, width } = collect(kind, weights, count, training);
  const regression = new Float64Array(FEATURE_VALUES);
  const squares = new Float64Array(FEATURE_VALUES).fill(DAMPING);
  for (let draw = 0; draw < EPOCHS * count; draw++) {
    const first = width * Math.floor(training.random.fraction() * count);
    const label = first + width - 1;
    let logOdds = 0;
    for (let at = first; at < label; at++) logOdds += regression[rows[at]];
    const error = rows[label] - logistic(logOdds);
    for (let at = first; at < label; at++) {
      squares[rows[at]] += error * error;
      regression[rows[at]] += (LEARNING_RATE * error) / Math.sqrt(squares[rows[at]]);
    }
  }
  return Int16Array.from(regression, (weight) => Math.round(weight / WEIGHT_UNIT));
}
