import { createHash } from "node:crypto";
import { expect, it } from "vitest";
import { trainer } from "../../scripts/tune/maze/index.js";
import { Random } from "../../src/core/grid/random.js";
import shipped from "../../src/worlds/maze/agents/champion/weights.json" with { type: "json" };

const shapeOf = (weights) =>
  weights.map(({ description, prior, policy, walls }) => ({
    description,
    prior,
    policy: Object.keys(policy),
    walls: Object.entries(walls).map(([name, values]) => [name, values.length]),
  }));

// A whole training is too long for a test. If a short one changes, so would the shipped weights: train them again.
it("trains the maze's champion as it did for the shipped weights", () => {
  const weights = trainer.train({ random: Random.from(1), effort: 0.002, log() {} });
  expect(shapeOf(weights)).toEqual(shapeOf(shipped));
  expect(createHash("sha256").update(JSON.stringify(weights)).digest("hex").slice(0, 16)).toBe("be8864e4f48d35d0");
});
