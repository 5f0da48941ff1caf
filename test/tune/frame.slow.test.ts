import { describe, expect, it } from "vitest";
import { minimise } from "../../scripts/tune/evolution-strategy.js";
import { trainingSeed, validationSeeds } from "../../scripts/tune/trainer.js";
import { printWeights } from "../../scripts/tune/weights-file.js";
import { Random } from "../../src/core/grid/random.js";

const training = (seed, effort = 1) => ({ random: Random.from(seed), effort, log() {} });

/** A bowl round (3, -200, 0), on maps whose own losses differ far more than the weights can make them. */
const bowl = {
  start: [0, 0, 0],
  scales: [0.5, 50, 0.5],
  rounds: 80,
  pairs: 16,
  sample(seed) {
    const random = Random.from(seed);
    const [difficulty, shift] = [1000 * random.fraction(), random.fraction() - 0.5];
    return ([a, b, c]) => difficulty + (a - 3 - shift) ** 2 + (b / 100 + 2) ** 2 + c ** 2;
  },
};

describe("the evolution strategy", () => {
  it("finds the least expected loss, whatever each weight's unit and each map's difficulty", () => {
    const [a, b, c] = minimise(bowl, training(1));
    expect(Math.hypot(a - 3, b / 100 + 2, c)).toBeLessThan(0.15);
  });

  it("follows its seed", () => {
    expect(minimise(bowl, training(1, 0.1))).toEqual(minimise(bowl, training(1, 0.1)));
    expect(minimise(bowl, training(1, 0.1))).not.toEqual(minimise(bowl, training(2, 0.1)));
  });

  it("stays at its start where the weights change nothing", () => {
    expect(minimise({ ...bowl, sample: () => () => 7 }, training(1))).toEqual(bowl.start);
  });

  it("refuses a loss that is not a number", () => {
    expect(() => minimise({ ...bowl, sample: () => () => Number.NaN }, training(1))).toThrow(/must be finite/);
  });
});

it("never trains on a validation seed", () => {
  const random = Random.from(1);
  const trained = Array.from({ length: 50_000 }, () => trainingSeed(random));
  expect(Math.min(...trained)).toBeGreaterThan(validationSeeds(100_000).at(-1));
});

it("prints weights rounded, with a short row on one line", () => {
  expect(printWeights({ risk: [1 / 3, -123456, 0.000123456] })).toBe('{\n  "risk": [0.3333, -123456, 0.0001235]\n}\n');
  expect(() => printWeights({ risk: Number.NaN })).toThrow('The weight "risk" is NaN.');
});
