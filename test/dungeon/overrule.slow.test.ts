import { describe, expect, it } from "vitest";
import { Random } from "../../src/core/grid/random.js";
import { play } from "../../src/core/play/referee.js";
import { MOVES, shot } from "../../src/worlds/dungeon/dungeon.js";
import { generateHardDungeon, HARD_FAMILIES } from "../../src/worlds/dungeon/hard-dungeons.js";
import { dungeon } from "../../src/worlds/dungeon/index.js";

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);

describe.each([
  ["baseline", 300],
  ["champion", 150],
])("the dungeon's %s", (name, games) => {
  const started = (map, seed, rules) => ({
    game: dungeon.start(map, seed, rules),
    agent: dungeon.agents[name](dungeon.brief(map, rules), seed),
  });

  it("gives a useful answer at every step of random play, and plays on to the end", () => {
    for (const seed of seeds(games)) {
      const map = generateHardDungeon({ seed, family: HARD_FAMILIES[seed % HARD_FAMILIES.length], size: 5 });
      const { game, agent } = started(map, seed, { arrows: seed % 8 });
      const rng = Random.from(seed);
      while (!game.outcome) {
        let action = agent.act(game.observation);
        expect(["bumped", "empty"]).not.toContain(game.clone().step(action).observation.event);
        const other = rng.chance(0.15) ? shot(rng.below(4), rng.between(1, 3)) : rng.pick([...MOVES, "p"]);
        if (game.steps < 30 && !game.clone().step(other).terminated) {
          action = other;
          agent.overrule(other);
        }
        game.step(action);
      }
      expect(["won", "eaten"]).toContain(game.outcome);
    }
  });

  it("plays its own game when it is overruled with its own answers", () => {
    const map = dungeon.generate({ seed: 2, size: 5 });
    const [plain, overruled] = [started(map, 1), started(map, 1)];
    while (!plain.game.outcome) {
      const action = plain.agent.act(plain.game.observation);
      expect(overruled.agent.act(plain.game.observation)).toBe(action);
      overruled.agent.overrule("q");
      overruled.agent.overrule(action);
      plain.game.step(action);
    }
  });

  it.each([0, 1, 2, 12, 1000])("finishes its games with %i arrows at the start", (arrows) => {
    for (const seed of seeds(2)) {
      const map = dungeon.generate({ seed, size: 5 });
      const { outcome } = play(dungeon, map, dungeon.agents[name], { seed, rules: { arrows } });
      expect(arrows === 1000 ? ["won"] : ["won", "eaten"]).toContain(outcome);
    }
  });

  const START = { event: "start", row: 0, col: 0, exits: "E", smell: "none", quiver: 3, arrows: 0, diamonds: 0 };
  const MOVED = { event: "moved", col: 1, exits: "EW" };
  function afterStart(action) {
    const { agent } = started(dungeon.generate({ seed: 1, family: "classic", size: 5 }), 1);
    agent.act(START);
    agent.overrule(action);
    return agent;
  }

  it.each([
    ["m e", { ...MOVED, row: 9 }, "outside the dungeon"],
    ["m e", { ...MOVED, col: 2 }, "at row 0, column 1"],
    ["m e", { event: "bumped" }, 'cannot give the event "bumped"'],
    ["m s", MOVED, 'cannot give the event "moved"'],
    ["m e", { ...MOVED, exits: "ES" }, "disagree with a neighbour's"],
    ["m e", { ...MOVED, exits: "NW" }, "crosses the border"],
    ["m e", { ...MOVED, exits: "" }, "every place has an exit"],
    ["m e", { ...MOVED, event: "escaped" }, "pungent cave"],
    ["p", { event: "picked", quiver: 4 }, "holds 3, not 4"],
    ["p", { event: "picked", exits: "ES" }, "other exits"],
    ["p", { event: "picked", smell: "faint" }, "never grows stronger"],
    ["s s 1", { event: "killed", quiver: 2 }, 'cannot give the event "killed"'],
    ["q", {}, "has quit"],
  ])("refuses what cannot follow %s: %o", (action, change, why) => {
    const act = () => afterStart(action).act({ ...START, ...change });
    expect(act).toThrow(/^This observation cannot be true: /);
    expect(act).toThrow(why);
  });

  it("plays on after it has refused an observation", () => {
    const agent = afterStart("m e");
    expect(() => agent.act({ ...START, ...MOVED, exits: "ES" })).toThrow(RangeError);
    expect(agent.act({ ...START, ...MOVED })).toBe("m e");
  });

  it("refuses to be overruled with what is no action, or before it has answered", () => {
    expect(() => afterStart("jump")).toThrow("jump");
    expect(() => started(dungeon.generate({ seed: 1 }), 1).agent.overrule("p")).toThrow("call act first");
  });
});
