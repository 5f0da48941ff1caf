import { describe, expect, it } from "vitest";
import { corridor } from "../../examples/corridor/index.js";
import { actionsOf, printReplay } from "../../src/core/contract/replay.js";
import { AgentServer } from "../../src/core/play/agent-server.js";
import { endLine, seeLine, startLine } from "../../src/core/play/protocol.js";
import { play, Referee } from "../../src/core/play/referee.js";
import { readReplay } from "../../src/core/play/replay-reader.js";
import { WORLDS } from "../../src/worlds/index.js";
import { parsed } from "../support/maps.js";
import { CHANGE_UNSENSED } from "../support/unsensed.js";

// What every world must do. The corridor shows that the suite asks for nothing beyond the contract.
const worlds = [...WORLDS, corridor];

describe.each(worlds)("the $name world", (world) => {
  const maps = world.families.flatMap((family) =>
    Object.keys(world.formats).flatMap((format) =>
      [1, 2].map((seed) => world.generate({ seed, family, format, size: 9 })),
    ),
  );
  const agents = Object.entries(world.agents);
  // The champions think hard, so the tests of every agent take only a few small maps.
  const few = world.families.slice(0, 3).map((family) => world.generate({ seed: 3, family, size: 6 }));
  const recorded = (map, agent, seed = 5) => play(world, map, agent, { seed, record: "test" });
  const actionsFor = (map) => [...actionsOf(recorded(map, world.agents.baseline ?? agents[0][1]).replay)];

  it("generates the same map from the same seed, and others from others", () => {
    const printed = (seed) => world.print(world.generate({ seed }));
    expect(printed(3)).toBe(printed(3));
    expect(new Set([1, 2, 3, 4].map(printed)).size).toBeGreaterThan(2);
  });

  it("refuses a family that it does not have, and a size that cannot be", () => {
    expect(() => world.generate({ seed: 1, family: "nonesuch" })).toThrow(RangeError);
    for (const size of [0, 7.5, 1e9]) expect(() => world.generate({ seed: 1, size })).toThrow(RangeError);
  });

  it("parses what it prints, however the file is saved", () => {
    for (const map of maps) {
      const text = world.print(map);
      for (const saved of [text, text.replaceAll("\n", "\r\n"), `\uFEFF${text}`, text.slice(0, -1)]) {
        expect(world.parse(saved)).toEqual({ ok: true, map, warnings: [] });
      }
    }
  });

  it("alone recognises its files", () => {
    for (const map of maps) expect(worlds.filter((other) => other.recognises(world.print(map)))).toEqual([world]);
  });

  it.each(agents)("plays the same game twice with %s, and leaves the map as it was", (_name, agent) => {
    for (const map of few) {
      const before = world.print(map);
      const first = recorded(map, agent);
      expect(first.failure).toBeUndefined();
      expect(recorded(map, agent)).toEqual(first);
      expect(world.print(map)).toBe(before);
    }
  });

  it.each(agents)("replays a game of %s to the same end", (_name, agent) => {
    for (const map of few) {
      const { replay, outcome, steps, score } = recorded(map, agent);
      expect(readReplay(printReplay(replay), worlds)).toMatchObject({
        ok: true,
        replay,
        game: { outcome, steps, score },
      });
    }
  });

  it.each(agents)("gives %s the same game over the protocol", (_name, agent) => {
    const server = new AgentServer(world, agent);
    for (const map of few) {
      const referee = new Referee(world, map, { seed: 5, record: "test" });
      expect(server.answer(startLine(world, referee.briefing, referee.agentSeed))).toBe("");
      while (!referee.over) {
        const lines = server.answer(seeLine(world, referee.game.observation)).trimEnd().split("\n");
        for (const remark of lines.slice(0, -1)) referee.remark(remark.slice(2));
        referee.take(lines.at(-1));
      }
      expect(server.answer(endLine(referee.game.outcome, referee.game.steps))).toBe("");
      expect(referee.result()).toEqual(recorded(map, agent));
    }
  });

  it("ends with exactly one of terminated and truncated, and rewards that add up to the fall in score", () => {
    for (const map of maps) {
      const game = world.start(map, 5);
      const opening = game.score;
      const transitions = [...actionsOf(recorded(map, world.agents.random).replay)].map((action) => game.step(action));
      const ends = transitions.map(({ terminated, truncated }) => terminated + truncated);
      expect(ends.indexOf(1)).toBe(ends.length - 1);
      const truncated = transitions.some((transition) => transition.truncated);
      expect(truncated && "maxSteps" in world.spaces.briefing).toBe(false);
      const fall = truncated ? -game.steps : opening - game.score;
      expect(transitions.reduce((sum, { reward }) => sum + reward, 0)).toBe(fall);
      expect(() => game.step(actionsFor(map)[0])).toThrow("over");
    }
  });

  it("clones a game, with its luck, so that neither disturbs the other", () => {
    for (const map of maps) {
      const actions = actionsFor(map);
      const game = world.start(map, 5);
      const half = actions.length >> 1;
      for (const action of actions.slice(0, half)) game.step(action);
      const twin = game.clone();
      const finish = (which) => actions.slice(half).map((action) => which.step(action));
      expect(finish(twin)).toEqual(finish(game));
    }
  });

  it("changes nothing on what is not an action", () => {
    const game = world.start(maps[0], 5);
    for (const action of ["", "jump", undefined, 0]) expect(() => game.step(action)).toThrow(TypeError);
    expect(game).toEqual(world.start(maps[0], 5));
  });

  it("scores a failed agent no better than any other", () => {
    const failed = play(world, few[0], () => ({ act: () => "jump" }));
    expect(failed).toMatchObject({ outcome: "failed", won: false, steps: 0, failure: { kind: "nonsense" } });
    for (const [, agent] of agents) expect(failed.score).toBeGreaterThanOrEqual(play(world, few[0], agent).score);
  });

  it("hands an agent only plain values", () => {
    const values = [world.brief(maps[0]), world.start(maps[0], 5).observation].flatMap(Object.values);
    for (const value of values) expect(["number", "string", "boolean"]).toContain(typeof value);
  });

  it("gives the same observations on maps that differ only in places not yet sensed", () => {
    let compared = 0;
    for (const map of maps) {
      const actions = actionsFor(map).slice(0, 6);
      const game = world.start(map, 5);
      const scene = world.watch(game);
      const seen = [game.observation];
      for (const action of actions) {
        seen.push(game.step(action).observation);
        scene.follow(action);
      }
      const changed = CHANGE_UNSENSED[world.name](map, scene);
      if (world.print(changed) === world.print(map)) continue;
      const other = parsed(world, world.print(changed));
      const otherGame = world.start(other, 5);
      expect(world.brief(other)).toEqual(world.brief(map));
      expect([otherGame.observation, ...actions.map((action) => otherGame.step(action).observation)]).toEqual(seen);
      compared++;
    }
    expect(compared).toBeGreaterThanOrEqual(maps.length / 2);
  });

  it("lists in its scene every cell that an action changes", () => {
    for (const map of maps.slice(0, 4)) {
      const game = world.start(map, 5);
      const scene = world.watch(game);
      const looks = () => Array.from(scene.sensed, (sensed, cell) => JSON.stringify([sensed, scene.propsAt(cell)]));
      for (const action of actionsFor(map).slice(0, 80)) {
        const before = looks();
        game.step(action);
        scene.follow(action);
        const changed = looks().flatMap((look, cell) => (look === before[cell] ? [] : [cell]));
        expect(scene.changed).toEqual(expect.arrayContaining(changed));
        expect(scene.sensed[scene.actor]).toBe(1);
      }
    }
  });
});
