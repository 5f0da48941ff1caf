// What each part of the vacuum's champion is worth: the rise in the training loss when that part alone is taken out.
import { validationSeeds } from "../scripts/tune/trainer.js";
import { lossOf, type TrainingHouse, trainingHouse } from "../scripts/tune/vacuum/houses.js";
import { championWith } from "../src/worlds/vacuum/agents/champion/index.js";
import { NEUTRAL, type Weights } from "../src/worlds/vacuum/agents/champion/weights.js";
import WEIGHTS from "../src/worlds/vacuum/agents/champion/weights.json" with { type: "json" };

const SEEDS = validationSeeds(3000);
/** What takes a part out, where 0 does not: log odds that rule a model out, and a saving of nothing. */
const without = (group: string, name: string): number => (group === "belief" ? -1000 : name === "saving" ? -1 : 0);

const table: Record<string, Record<string, number | string>> = {};
const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value) / values.length;
const percent = (share: number): number => Number((100 * share).toFixed(2));
const losses = (weights: Weights, houses: readonly TrainingHouse[]): number[] =>
  houses.map((house) => lossOf(championWith(weights), house));

function measure(steps: string, houses: readonly TrainingHouse[], groups: readonly (keyof Weights)[]): void {
  const whole = losses(WEIGHTS, houses);
  const addRow = (part: string, weights: Weights): void => {
    const rises = losses(weights, houses).map((loss, index) => loss - whole[index]);
    const rise = mean(rises);
    const error = Math.sqrt(mean(rises.map((one) => (one - rise) ** 2)) / rises.length);
    table[part] = { steps, "rise, %": percent(rise), "standard error": percent(error) };
  };
  for (const group of groups) {
    for (const name of Object.keys(WEIGHTS[group]))
      addRow(`${group}.${name}`, {
        ...WEIGHTS,
        [group]: { ...WEIGHTS[group], [name]: without(group, name) },
      });
  }
  addRow(`all training, ${steps}`, NEUTRAL);
}

const ample = SEEDS.map((seed) => trainingHouse(seed, "ample"));
const short = SEEDS.map((seed) => trainingHouse(seed, "short"));
measure("ample", ample, ["tidy", "trips"]);
measure("short", short, ["greedy", "belief"]);
measure(
  "either",
  SEEDS.map((_, index) => (index % 2 ? ample : short)[index]),
  ["shortage"],
);
console.log(`The rise in loss without each part, on ${SEEDS.length} validation houses`);
console.table(table);
