import { describe, expect, it } from "vitest";
import { fit } from "../../scripts/tune/vacuum/fit.js";
import { exerciseOf } from "../../scripts/tune/vacuum/houses.js";
import { START } from "../../scripts/tune/vacuum/start.js";
import { Random } from "../../src/core/grid/random.js";
import { play } from "../../src/core/play/referee.js";
import WEIGHTS from "../../src/worlds/vacuum/agents/champion/weights.json" with { type: "json" };
import { vacuum } from "../../src/worlds/vacuum/index.js";

const names = (weights) => Object.entries(weights).map(([group, values]) => [group, Object.keys(values)]);

describe("the vacuum's trainer", () => {
  it("has a start for each shipped weight, and no other", () => {
    expect(names(START)).toEqual(names(WEIGHTS));
  });

  it("moves only the weights of its stage, as the seed decides", () => {
    const stage = { groups: ["short", "belief"], steps: ["short"], rounds: 2, pairs: 8, learningRate: 0.3 };
    const [first, again, other] = [1, 1, 2].map((seed) =>
      fit(START, stage, { random: Random.from(seed), effort: 1, log() {} }),
    );
    expect(again).toEqual(first);
    expect(other.short).not.toEqual(first.short);
    expect(first.belief).not.toEqual(START.belief);
    expect([first.ample, first.shortage]).toEqual([START.ample, START.shortage]);
  });

  it("gives its ample houses the steps to clean all within reach", () => {
    for (let seed = 0; seed < 30; seed++) {
      const { house, unreachable } = exerciseOf(seed, "ample");
      const { score, steps } = play(vacuum, house, vacuum.agents.baseline);
      expect(score - steps).toBe(300 * unreachable);
    }
  });
});
