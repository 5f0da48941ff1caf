import { describe, expect, it } from "vitest";
import { Episode, practiceDungeon } from "../../scripts/tune/dungeon/episode.js";
import { percentWon, trainer } from "../../scripts/tune/dungeon/index.js";
import { Random } from "../../src/core/grid/random.js";
import { play } from "../../src/core/play/referee.js";
import { FEATURES } from "../../src/worlds/dungeon/agents/champion/features.js";
import { Network } from "../../src/worlds/dungeon/agents/champion/network.js";
import WEIGHTS from "../../src/worlds/dungeon/agents/champion/weights.json" with { type: "json" };
import { dungeon } from "../../src/worlds/dungeon/index.js";

const SEEDS = Array.from({ length: 200 }, (_, seed) => seed);
const train = (effort) => trainer.train({ random: Random.from(1), effort, log() {} });

describe("training the dungeon's network", () => {
  it("ships weights for each feature, by its name", () => {
    expect(Object.keys(WEIGHTS.inputs)).toEqual(FEATURES);
  });

  it("gives the same weights each time", () => {
    expect(train(0.0001)).toEqual(train(0.0001));
  });

  it("wins ten points more after a little training than with none, and five more with the shipped weights", () => {
    const [before, after, shipped] = [train(0), train(0.006), WEIGHTS].map((weights) => percentWon(weights, SEEDS));
    expect(after).toBeGreaterThan(before + 10);
    expect(shipped).toBeGreaterThan(after + 5);
  });

  it("scores episodes within five points of the share of real games won", () => {
    const maps = SEEDS.map(practiceDungeon);
    const { policy } = new Network(WEIGHTS);
    const scored = maps.reduce((sum, map) => sum + new Episode(map).play(policy), 0);
    const won = maps.filter((map, seed) => play(dungeon, map, dungeon.agents.champion, { seed }).won).length;
    expect(Math.abs(scored - won)).toBeLessThan(0.05 * maps.length);
  });
});
