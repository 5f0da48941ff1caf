import { describe, expect, it } from "vitest";
import { Episodes } from "../../scripts/tune/dungeon/episodes.js";
import { playAlone, trainer } from "../../scripts/tune/dungeon/index.js";
import { Random } from "../../src/core/grid/random.js";
import { Evidence } from "../../src/worlds/dungeon/agents/champion/evidence.js";
import { FeatureExtractor } from "../../src/worlds/dungeon/agents/champion/features.js";
import { Knowledge } from "../../src/worlds/dungeon/agents/champion/knowledge.js";
import { PARAMETERS, parametersOf } from "../../src/worlds/dungeon/agents/champion/network.js";
import { Sampler } from "../../src/worlds/dungeon/agents/champion/sampler.js";
import { Simulation } from "../../src/worlds/dungeon/agents/champion/simulation.js";
import WEIGHTS from "../../src/worlds/dungeon/agents/champion/weights.json" with { type: "json" };
import { dungeon } from "../../src/worlds/dungeon/index.js";

const SETTINGS = { rows: 6, cols: 7, interconnectivity: 5, percent: 15, wrap: false, otyughs: 6 };
const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);

describe("the dungeon's network", () => {
  it("has a shipped weight for each parameter", () => {
    expect(parametersOf(WEIGHTS).filter(Number.isFinite)).toHaveLength(PARAMETERS);
  });

  it("has the same features in every sample, so a rollout cannot see the hidden state", () => {
    let compared = 0;
    for (const seed of seeds(10)) {
      const map = dungeon.build(SETTINGS, seed);
      const game = dungeon.start(map, seed);
      const knowledge = new Knowledge(dungeon.brief(map));
      const agent = dungeon.agents.baseline(dungeon.brief(map), seed);
      knowledge.record(game.observation);
      while (!game.outcome && knowledge.goals.size > 0) {
        const action = agent.act(game.observation);
        knowledge.record(game.step(action).observation, action);
      }
      if (game.outcome) continue;
      const evidence = new Evidence(knowledge, game.cell);
      const simulation = new Simulation(evidence);
      const [first, ...others] = new Sampler(evidence, Random.from(seed)).draw(6).map((sample) => {
        const features = new FeatureExtractor();
        simulation.begin(sample);
        features.update(simulation);
        return [...features.state, ...features.doors].join();
      });
      for (const other of others) expect(other).toBe(first);
      compared += others.length;
    }
    expect(compared).toBeGreaterThan(30);
  });

  it("learns from a little training, the same each time, and wins more with the shipped weights", () => {
    const train = (effort) => trainer.train({ random: Random.from(1), effort, log() {} });
    const dungeons = seeds(300).map((seed) => new Episodes(SETTINGS, seed));
    const untrained = train(0.0001);
    const [before, after, shipped] = [untrained, train(0.008), WEIGHTS].map(
      (weights) => playAlone(weights, dungeons).won,
    );
    expect(train(0.0001)).toEqual(untrained);
    expect(after).toBeGreaterThan(before + 0.05);
    expect(shipped).toBeGreaterThan(after);
  });
});
