import { describe, expect, it } from "vitest";
import { Random } from "../../src/core/grid/random.js";
import { play } from "../../src/core/play/referee.js";
import { Adviser } from "../../src/worlds/dungeon/agents/adviser.js";
import { Knowledge } from "../../src/worlds/dungeon/agents/champion/knowledge.js";
import { Network } from "../../src/worlds/dungeon/agents/champion/network.js";
import WEIGHTS from "../../src/worlds/dungeon/agents/champion/weights.json" with { type: "json" };
import { FULL_HEALTH, MOVES, shot, through } from "../../src/worlds/dungeon/dungeon.js";
import { dungeon } from "../../src/worlds/dungeon/index.js";
import { describeRisk } from "../../src/worlds/dungeon/narration.js";
import { drawnDungeon, LAIR } from "../support/dungeons.js";

const { champion, baseline } = dungeon.agents;
const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const crowded = (seed, size = 7) => dungeon.generate({ seed, family: "crowded", size });

function advised(map, seed, policy, rules) {
  const game = dungeon.start(map, seed, rules);
  const adviser = new Adviser(dungeon.brief(map, rules), policy);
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
  it("wins half as many crowded dungeons again as the baseline", () => {
    const wins = (agent) => seeds(100).filter((seed) => play(dungeon, crowded(seed), agent, { seed }).won).length;
    expect(wins(champion)).toBeGreaterThan(1.5 * wins(baseline));
  });

  it("takes no risk where it has an arrow for every need", () => {
    for (const seed of seeds(10)) {
      const map = crowded(seed);
      expect(follow(advised(map, seed, undefined, { arrows: 12 + map.grid.size }))).toEqual({ won: true, risks: 0 });
    }
  });

  it("kills an Otyugh that bars the only way, and says why it shoots", () => {
    const { won, replay } = play(dungeon, drawnDungeon(LAIR), champion, { record: "champion" });
    expect(won).toBe(true);
    expect(JSON.stringify(replay)).toMatch(/The risk of a step east is [^,]+%, so an arrow goes first/);
  });

  it.each([
    ["more", 0, 1],
    ["fewer", 100, 0],
  ])("finishes a dungeon with %s items than its percent promises", (_, percent, item) => {
    const map = crowded(2, 6);
    const drawn = { ...map, settings: { ...map.settings, percent }, arrows: map.arrows.map(() => item) };
    expect(["won", "eaten"]).toContain(play(dungeon, drawn, champion).outcome);
  });

  it("finishes a dungeon that its briefing describes wrongly", () => {
    const map = crowded(2, 6);
    const misbriefed = { ...map, settings: { ...map.settings, otyughs: 1, interconnectivity: 0 } };
    expect(["won", "eaten"]).toContain(play(dungeon, misbriefed, champion).outcome);
  });

  it.each([
    [4, 90, true],
    [60, 5, false],
    [24, 24, true],
  ])("finishes a %i × %i dungeon, of which it weighs only the nearest part", (rows, cols, wrap) => {
    const settings = { rows, cols, wrap, interconnectivity: 30, percent: 3, otyughs: 60 };
    follow(advised(dungeon.build(settings, 1), 1));
  });
});

describe("the adviser", () => {
  it("foretells the deaths of 200 games to within a fifth", () => {
    const games = seeds(200).map((seed) => follow(advised(crowded(seed, 9), seed)));
    const deaths = games.filter(({ won }) => !won).length;
    expect(Math.abs(sum(games.map(({ risks }) => risks)) - deaths)).toBeLessThan(deaths / 5);
  });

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

  it("wins most games that it takes over from a person who has blundered about and shot at any distance", () => {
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

describe("the inference", () => {
  /** Every doorway that the network weighs in 200 games, with what is really there. */
  function survey() {
    const network = new Network(WEIGHTS);
    const doorways = [];
    for (const seed of seeds(200)) {
      const map = dungeon.generate({ seed, family: seed % 2 ? "crowded" : "wrapping", size: 7 });
      const { game, adviser, take } = advised(map, seed, (frontier) => {
        for (const { place, risk, endChance } of frontier.doorways)
          doorways.push({ risk, trueRisk: game.health[place] / FULL_HEALTH, endChance, isEnd: place === map.end });
        return network.policy(frontier);
      });
      while (!game.outcome) take(adviser.choose());
    }
    return doorways;
  }

  it("gives risks that are right to within five points, low or high, and counts the ends to within a fifth", () => {
    const doorways = survey();
    for (const third of [0, 1, 2]) {
      const band = doorways.filter(({ risk }) => Math.min(2, Math.floor(3 * risk)) === third);
      expect(Math.abs(sum(band.map(({ risk, trueRisk }) => risk - trueRisk))) / band.length).toBeLessThan(0.05);
    }
    const ends = doorways.filter(({ isEnd }) => isEnd).length;
    expect(Math.abs(sum(doorways.map(({ endChance }) => endChance)) - ends)).toBeLessThan(ends / 5);
  });
});
