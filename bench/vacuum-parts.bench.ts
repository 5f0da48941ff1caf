// What each part of the vacuum's champion is worth: the rise in the training loss when that part alone is taken out.
import { validationSeeds } from "../scripts/tune/trainer.js";
import { lossOf, type Steps, trainingHouse } from "../scripts/tune/vacuum/houses.js";
import { championWith } from "../src/worlds/vacuum/agents/champion/index.js";
import { NEUTRAL, type Weights } from "../src/worlds/vacuum/agents/champion/weights.js";
import WEIGHTS from "../src/worlds/vacuum/agents/champion/weights.json" with { type: "json" };

const SEEDS = validationSeeds(6000);
/** Log odds that rule a model out. */
const NEVER = -1000;

function changed<Group extends keyof Weights>(group: Group, values: Partial<Weights[Group]>): Weights {
  return { ...WEIGHTS, [group]: { ...WEIGHTS[group], ...values } };
}

const WITHOUT: Record<Exclude<Steps, "many">, Record<string, Weights>> = {
  ample: {
    "All training": NEUTRAL,
    "Hemmed-in cells first": changed("tidy", { targetBeside: 0, unseenBeside: 0, workAtCorner: 0, splits: 0 }),
    "Far cells first": changed("tidy", { outward: 0, outwardPocket: 0, outwardFromDock: 0 }),
    "No jumping over clean floor": changed("tidy", { jump: 0, retreat: 0 }),
    "Going by way of the dock": changed("trips", { saving: -1 }),
    "Finishing a pocket first": changed("pockets", { slack: Number.NEGATIVE_INFINITY }),
    "The tidy sum": changed("shortage", { ...NEUTRAL.shortage, open: 0.5, closed: 0.5 }),
  },
  short: {
    "All training": NEUTRAL,
    "The greedy sum": changed("shortage", { ...NEUTRAL.shortage, open: -0.5, closed: -0.5 }),
    "Its preference for dirt": changed("greedy", { dirt: 0, dirtBeside: 0 }),
    "Its turning for home": changed("greedy", { outward: 0, outwardLate: 0 }),
    "The search for richer floor": changed("greedy", { poor: 0 }),
    "The model of patches": changed("belief", { patches: NEVER }),
    "The model of the edge": changed("belief", { edge: NEVER }),
    "The models of rows and columns": changed("belief", { lines: NEVER }),
    "The models of discs": changed("belief", { discs: NEVER }),
  },
};

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value) / values.length;

for (const steps of ["ample", "short"] as const) {
  console.log(`The rise in loss without each part, on ${SEEDS.length} validation houses with ${steps} steps`);
  const houses = SEEDS.map((seed) => trainingHouse(seed, steps));
  const losses = (weights: Weights): number[] => houses.map((house) => 100 * lossOf(championWith(weights), house));
  const whole = losses(WEIGHTS);
  for (const [part, weights] of Object.entries(WITHOUT[steps])) {
    const rises = losses(weights).map((loss, index) => loss - whole[index]);
    const rise = mean(rises);
    const error = Math.sqrt(mean(rises.map((one) => (one - rise) ** 2)) / rises.length);
    console.log(`  ${part.padEnd(32)}${rise.toFixed(1).padStart(5)}% ± ${error.toFixed(1)}`);
  }
}
