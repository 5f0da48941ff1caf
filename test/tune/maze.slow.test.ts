import { expect, it } from "vitest";
import { expectedSteps } from "../../bench/maze-tour.js";
import { NEUTRAL, trainer } from "../../scripts/tune/maze/index.js";
import { mazeOf, SOURCES } from "../../scripts/tune/maze/kinds.js";
import { Random } from "../../src/core/grid/random.js";
import { championWith, kindOf } from "../../src/worlds/maze/agents/champion/index.js";
import shipped from "../../src/worlds/maze/agents/champion/weights.json" with { type: "json" };

const shapeOf = (weights) => JSON.stringify(weights, (_key, value) => (typeof value === "number" ? 0 : value));

it("starts from weights that prefer nothing, in the shape of the shipped ones", () => {
  const numbers = NEUTRAL.flatMap(({ policy, walls }) => [...Object.values(policy), ...Object.values(walls).flat()]);
  expect(new Set(numbers)).toEqual(new Set([0, 1]));
  expect(shapeOf(NEUTRAL)).toBe(shapeOf(shipped));
});

it("gains by a short training, in both the walls and the policies, and more by the whole one", () => {
  const mazes = Array.from({ length: 300 }, (_, seed) => mazeOf(SOURCES, seed));
  const trained = trainer.train({ random: Random.from(1), effort: 0.02, log() {} });
  const untaught = trained.map((kind) => ({ ...kind, policy: NEUTRAL[0].policy }));
  const [neutral, wallsAlone, both, whole] = [NEUTRAL, untaught, trained, shipped].map((weights) =>
    expectedSteps(mazes, championWith(weights.map(kindOf))),
  );
  expect(wallsAlone).toBeLessThan(0.95 * neutral);
  expect(both).toBeLessThan(0.98 * wallsAlone);
  expect(whole).toBeLessThan(0.98 * both);
});
