import { describe, expect, it } from "vitest";
import { countSides, distancesFrom, UNREACHED } from "../../src/core/grid/grid.js";
import { Random } from "../../src/core/grid/random.js";
import { play } from "../../src/core/play/referee.js";
import { Adviser } from "../../src/worlds/dungeon/agents/adviser.js";
import { Evidence } from "../../src/worlds/dungeon/agents/champion/evidence.js";
import { Knowledge } from "../../src/worlds/dungeon/agents/champion/knowledge.js";
import { PUNGENT } from "../../src/worlds/dungeon/agents/champion/layout.js";
import { Sampler } from "../../src/worlds/dungeon/agents/champion/sampler.js";
import { isTunnel, MOVES, SMELLS, shot, through } from "../../src/worlds/dungeon/dungeon.js";
import { dungeon } from "../../src/worlds/dungeon/index.js";
import { describeRisk } from "../../src/worlds/dungeon/risk.js";
import { smellAt } from "../../src/worlds/dungeon/smell.js";

const { champion, baseline } = dungeon.agents;
const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const crowded = (seed, size = 7) => dungeon.generate({ seed, family: "crowded", size });

function advised(map, seed) {
  const game = dungeon.start(map, seed);
  const adviser = new Adviser(dungeon.brief(map), seed);
  adviser.observe(game.observation);
  const take = (action) => adviser.observe(game.step(action).observation, action);
  return { game, adviser, take };
}

/** Follows every hint to the end. A hint that claims no risk must never lead to an Otyugh. */
function follow({ game, adviser, take }) {
  let risks = 0;
  while (!game.outcome) {
    const { action, risk } = adviser.hint();
    take(action);
    risks += risk;
    expect(risk).toBeLessThan(1);
    if (action.startsWith("m") && risk === 0) expect(game.health[game.cell]).toBe(0);
  }
  expect(["won", "eaten"]).toContain(game.outcome);
  return { won: game.won, risks };
}

describe("the dungeon's champion", () => {
  it("wins far more crowded dungeons than the baseline, and dies about as often as its hints foretell", () => {
    const games = seeds(24).map((seed) => follow(advised(crowded(seed), seed)));
    const wins = games.filter(({ won }) => won).length;
    const baselineWins = seeds(24).filter((seed) => play(dungeon, crowded(seed), baseline, { seed }).won).length;
    expect(wins).toBeGreaterThanOrEqual(baselineWins + 6);
    expect(Math.abs(sum(games.map(({ risks }) => risks)) - (24 - wins))).toBeLessThan(3);
  });

  it("plays the same game for the same seed, and says why it shoots", () => {
    const [first, second] = [1, 2].map(() => play(dungeon, crowded(1, 6), champion, { seed: 3, record: "champion" }));
    expect(second).toEqual(first);
    expect(JSON.stringify(first.replay)).toMatch(/A step \w+ has a \d+% chance of death, so an arrow goes first/);
  });

  it.each([
    ["more", 0, 1],
    ["fewer", 100, 0],
  ])("finishes a dungeon with %s items than its percent promises", (_, percent, item) => {
    const map = crowded(2, 6);
    const drawn = { ...map, settings: { ...map.settings, percent }, arrows: map.arrows.map(() => item) };
    expect(["won", "eaten"]).toContain(play(dungeon, drawn, champion).outcome);
  });

  it("finishes a dungeon that fits none of its samples", () => {
    const map = crowded(2, 6);
    const misbriefed = { ...map, settings: { ...map.settings, otyughs: 1, interconnectivity: 0 } };
    expect(["won", "eaten"]).toContain(play(dungeon, misbriefed, champion).outcome);
  });

  it.each([
    [4, 90, true],
    [60, 5, false],
    [24, 24, true],
  ])("finishes a %i × %i dungeon, of which it weighs only a subgrid at a time", (rows, cols, wrap) => {
    const settings = { rows, cols, wrap, interconnectivity: 30, percent: 3, otyughs: 60 };
    follow(advised(dungeon.build(settings, 1), 1));
  });
});

describe("the adviser", () => {
  it("gives a risk of 0 only to a step that the smells, the arrows or a visit have proved safe", () => {
    const settings = { rows: 4, cols: 6, interconnectivity: 6, percent: 30, wrap: true, otyughs: 5 };
    let unproved = 0;
    for (const seed of seeds(12).map((offset) => 30 + offset)) {
      const map = dungeon.build(settings, seed);
      const { game, adviser, take } = advised(map, seed);
      const knowledge = new Knowledge(dungeon.brief(map));
      knowledge.record(game.observation);
      while (!game.outcome) {
        const { action, risk } = adviser.hint();
        if (MOVES.includes(action)) {
          const ahead = through(map, game.cell, MOVES.indexOf(action));
          const proved = knowledge.isOpen(ahead) || knowledge.goals.has(ahead);
          expect(risk === 0).toBe(proved);
          unproved += Number(!proved);
        }
        take(action);
        knowledge.record(game.observation, action);
      }
    }
    expect(unproved).toBeGreaterThan(0);
  });

  it.each([
    [0, "0%"],
    [0.004, "under 1%"],
    [0.01, "1%"],
    [0.374, "37%"],
    [0.99, "99%"],
    [0.996, "over 99%"],
    [1, "100%"],
  ])("words a risk of %d as %s", (risk, words) => {
    expect(describeRisk(risk)).toBe(words);
  });

  it("takes over from a person who has blundered about and shot at any distance", () => {
    let takenOver = 0;
    for (const seed of seeds(25)) {
      const session = advised(dungeon.generate({ seed, family: "classic", size: 6 }), seed);
      const { game, take } = session;
      const rng = Random.from(seed);
      for (let turn = 0; turn < 40; turn++) {
        const action = rng.chance(0.1) ? shot(rng.below(4), rng.between(1, 3)) : rng.pick([...MOVES, "p"]);
        if (!game.clone().step(action).terminated) take(action);
      }
      takenOver += Number(follow(session).won);
    }
    expect(takenOver).toBeGreaterThanOrEqual(15);
  });

  it("gives the same hint however often it is asked, and whether or not it was asked before", () => {
    const asked = advised(crowded(4, 6), 4);
    const actions = [];
    while (!asked.game.outcome) {
      const hint = asked.adviser.hint();
      expect(asked.adviser.hint()).toEqual(hint);
      if (hint.action.startsWith("s")) {
        const unasked = advised(crowded(4, 6), 4);
        for (const action of actions) unasked.take(action);
        expect(unasked.adviser.hint()).toEqual(hint);
      }
      actions.push(hint.action);
      asked.take(hint.action);
    }
    expect(actions.some((action) => action.startsWith("s"))).toBe(true);
    expect(dungeon.spaces.actions.contains(asked.adviser.hint().action)).toBe(true);
  });
});

describe("the sampler", () => {
  /** Surveys at the moments when the baseline runs out of safe steps, each with the game as it then stands. */
  function* standstills(map, seed) {
    const game = dungeon.start(map, seed);
    const knowledge = new Knowledge(dungeon.brief(map));
    const agent = baseline(dungeon.brief(map), seed);
    knowledge.record(game.observation);
    for (let seen = -1; !game.outcome; ) {
      if (knowledge.goals.size === 0 && knowledge.revision > seen) {
        seen = knowledge.revision;
        yield { game, evidence: new Evidence(knowledge, game.cell) };
      }
      const action = agent.act(game.observation);
      knowledge.record(game.step(action).observation, action);
    }
  }

  it("samples only dungeons that agree with the rules and the smells", () => {
    expect.hasAssertions();
    for (const seed of seeds(4)) {
      const map = crowded(seed);
      for (const { game, evidence } of standstills(map, seed)) {
        for (const { layout, health, intensity } of new Sampler(evidence, Random.from(seed)).draw(4)) {
          const cells = [...health.keys()];
          const smells = cells.map((cell) => smellAt(layout, health, cell));
          expect(cells.map((cell) => SMELLS[Math.min(PUNGENT, intensity[cell])])).toEqual(smells);
          for (const { cell } of evidence.readings) {
            expect(smells[cell]).toBe(smellAt(map, game.health, evidence.grid.places[cell]));
          }
          expect(sum(health.map(Math.sign))).toBe(sum(game.health.map(Math.sign)));
          expect(sum(layout.exits.map(countSides))).toBe(sum(map.exits.map(countSides)));
          expect(cells.filter((cell) => health[cell] > 0 && isTunnel(layout.exits[cell]))).toEqual([]);
          const distances = distancesFrom(layout.grid, 0, (cell, heading) => through(layout, cell, heading));
          expect(distances).not.toContain(UNREACHED);
        }
      }
    }
  });

  it("is calibrated: doorways hold Otyughs about as often as it samples", () => {
    const thirds = [0, 1, 2].map(() => ({ doorways: 0, sampled: 0, found: 0 }));
    for (const seed of seeds(60)) {
      for (const { game, evidence } of standstills(crowded(seed), seed)) {
        const samples = new Sampler(evidence, Random.from(seed)).draw(24);
        for (const doorway of evidence.unvisited.filter((cell) => evidence.exits[cell])) {
          const chance = samples.filter(({ health }) => health[doorway] > 0).length / samples.length;
          const third = thirds[Math.min(2, Math.floor(3 * chance))];
          third.doorways++;
          third.sampled += chance;
          third.found += Number(game.health[evidence.grid.places[doorway]] > 0);
        }
      }
    }
    for (const { doorways, sampled, found } of thirds) expect(Math.abs(sampled - found) / doorways).toBeLessThan(0.1);
  });
});
