import { describe, expect, it } from "vitest";
import { play } from "../../src/core/play/referee.js";
import { dungeon } from "../../src/worlds/dungeon/index.js";

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);

/** Each turn of a game: what the agent saw, what it did, and what came of it. */
function* turns(name, map, seed) {
  const game = dungeon.start(map, seed);
  const agent = dungeon.agents[name](dungeon.brief(map), seed);
  while (!game.outcome) {
    const before = game.observation;
    const action = agent.act(before);
    game.step(action);
    yield { before, action, game };
  }
}

describe.each(["baseline", "champion"])("the dungeon's %s", (name) => {
  it("wins every treasure hunt, with moves and picks alone", () => {
    for (const seed of seeds(20)) {
      const played = [...turns(name, dungeon.generate({ seed, family: "hunt" }), seed)];
      expect(played.at(-1).game.outcome).toBe("won");
      expect(played.filter(({ action }) => !/^[mp]/.test(action))).toEqual([]);
    }
  });

  it("picks up all that it passes, and never bumps or shoots with an empty quiver", () => {
    for (const seed of seeds(4)) {
      for (const { before, action, game } of turns(name, dungeon.generate({ seed, size: 6 }), seed)) {
        expect(action === "p").toBe(before.arrows + before.diamonds > 0);
        expect(["bumped", "empty"]).not.toContain(game.observation.event);
      }
    }
  });

  it("wins a large dungeon in a few steps a place", () => {
    const map = dungeon.generate({ seed: 1, family: "classic", size: 120 });
    const { won, steps } = play(dungeon, map, dungeon.agents[name]);
    expect(won).toBe(true);
    expect(steps).toBeLessThan(6 * map.grid.size);
  });
});

describe("the dungeon's baseline", () => {
  it("never meets a living Otyugh while it has an arrow", () => {
    let meetings = 0;
    for (const seed of seeds(300)) {
      for (const { before, action, game } of turns("baseline", dungeon.generate({ seed }), seed)) {
        if (!action.startsWith("m") || game.health[game.cell] === 0) continue;
        meetings++;
        expect(before.quiver).toBe(0);
      }
    }
    expect(meetings).toBeGreaterThan(50);
  });

  it("wins about half of the generator's dungeons, where random play wins few", () => {
    const wins = (agent) => seeds(200).filter((seed) => play(dungeon, dungeon.generate({ seed }), agent, { seed }).won);
    expect(wins(dungeon.agents.baseline).length).toBeGreaterThanOrEqual(100);
    expect(wins(dungeon.agents.random).length).toBeLessThan(50);
  });
});
