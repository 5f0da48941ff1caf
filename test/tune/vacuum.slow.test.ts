import { describe, expect, it } from "vitest";
import { lossOf, trainingHouse } from "../../scripts/tune/vacuum/houses.js";
import { trainer } from "../../scripts/tune/vacuum/index.js";
import { Random } from "../../src/core/grid/random.js";
import { play } from "../../src/core/play/referee.js";
import { championWith } from "../../src/worlds/vacuum/agents/champion/index.js";
import { NEUTRAL } from "../../src/worlds/vacuum/agents/champion/weights.js";
import WEIGHTS from "../../src/worlds/vacuum/agents/champion/weights.json" with { type: "json" };
import { vacuum } from "../../src/worlds/vacuum/index.js";

const names = (weights) => Object.entries(weights).map(([group, values]) => [group, Object.keys(values)]);
const housesWith = (steps) => Array.from({ length: 300 }, (_, seed) => trainingHouse(seed, steps));

describe("the vacuum's trainer", () => {
  it("starts each shipped weight from zero", () => {
    expect(names(NEUTRAL)).toEqual(names(WEIGHTS));
    expect(new Set(Object.values(NEUTRAL).flatMap(Object.values))).toEqual(new Set([0]));
  });

  it("gains 2% on unseen houses in the first round of each stage, and the shipped weights gain more", () => {
    const houses = [...housesWith("ample"), ...housesWith("short")];
    const trained = trainer.train({ random: Random.from(1), effort: 0.001, log() {} });
    const [neutral, brief, shipped] = [NEUTRAL, trained, WEIGHTS].map(
      (weights) => houses.reduce((sum, house) => sum + lossOf(championWith(weights), house), 0) / houses.length,
    );
    expect(brief).toBeLessThan(neutral - 0.02);
    expect(shipped).toBeLessThan(brief);
  }, 120_000);

  it("gives its ample houses the steps to clean them", () => {
    for (const house of housesWith("ample")) expect(play(vacuum, house, vacuum.agents.baseline).won).toBe(true);
  });
});
