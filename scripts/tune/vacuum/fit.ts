import { overrulable } from "../../../src/core/contract/agent.js";
import { Champion } from "../../../src/worlds/vacuum/agents/champion/index.js";
import type { Weights } from "../../../src/worlds/vacuum/agents/champion/weights.js";
import { VacuumGame } from "../../../src/worlds/vacuum/game.js";
import { ACTION_SPACE, type House } from "../../../src/worlds/vacuum/house.js";
import { minimise } from "../evolution-strategy.js";
import type { Training } from "../trainer.js";
import { type Exercise, exerciseOf, type Steps } from "./houses.js";
import { SCALES } from "./start.js";

/** One run of the optimiser: some groups of weights, on houses of some kinds. The other weights stand still. */
export interface Stage {
  readonly groups: readonly (keyof Weights)[];
  readonly steps: readonly Steps[];
  readonly rounds: number;
  readonly pairs: number;
  readonly learningRate: number;
}

/** A unit of dirt left costs this many times the steps that `baseline` needs for one. */
const DIRT_COST = 2;
/** How much the score itself counts. It leaps at the last unit of dirt, so alone it is mostly noise. */
const SCORE_SHARE = 0.2;
const USUAL_LENGTH = 300;

export function mission(house: House, weights: Weights): VacuumGame {
  const game = new VacuumGame(house);
  const agent = overrulable(
    new Champion({ maxSteps: house.maxSteps, maxBattery: house.maxBattery }, weights),
    ACTION_SPACE,
  );
  while (game.outcome === undefined) game.step(agent.act(game.observation));
  return game;
}

function lossOf({ house, unreachable, stepsPerDirt, length }: Exercise, weights: Weights): number {
  const { steps, dirtLeft, score } = mission(house, weights);
  const cost = steps + DIRT_COST * stepsPerDirt * (dirtLeft - unreachable);
  // Longer games owe less to luck, so they count for more.
  return Math.cbrt(length / USUAL_LENGTH) * (Math.log(1 + cost) + SCORE_SHARE * Math.log(1 + score));
}

export function fit(start: Weights, { groups, steps, ...effort }: Stage, training: Training): Weights {
  const flattened = (weights: Weights): number[] => groups.flatMap((group) => Object.values(weights[group]));
  const rebuilt = (values: readonly number[]): Weights => {
    let index = 0;
    const refilled = (group: keyof Weights): object => {
      // A copy keeps the shape that the engine has compiled the champion for.
      const copy: Record<string, number> = { ...start[group] };
      for (const name in copy) copy[name] = values[index++];
      return copy;
    };
    return { ...start, ...Object.fromEntries(groups.map((group) => [group, refilled(group)])) };
  };
  const sample = (seed: number) => {
    const exercise = exerciseOf(seed, steps[seed % steps.length]);
    return (values: readonly number[]) => lossOf(exercise, rebuilt(values));
  };
  return rebuilt(minimise({ ...effort, start: flattened(start), scales: flattened(SCALES), sample }, training));
}
