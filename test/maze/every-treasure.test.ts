import fc from "fast-check";
import { expect, test } from "vitest";
import { maze, play, readReplay } from "../../src/index.js";
import { EVERY_TREASURE } from "../../src/worlds/maze/every-treasure.js";
import { distancesFromStart } from "../../src/worlds/maze/maze.js";
import { drawnMaze } from "../support/maps.js";

const rules = EVERY_TREASURE;

/** Plays at random, and throws at a given turn. */
const crashingAt = (last) => (briefing, seed) => {
  const agent = maze.agents.random(briefing, seed);
  let turn = 0;
  return { act: (observation) => (++turn === last ? null.crash : agent.act(observation)) };
};

test("one game scores the mean of the games with the treasure in each place", () => {
  const agents = fc.constantFrom(maze.agents.baseline, maze.agents.random, crashingAt(12));
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 120 }), agents, (seed, maxSteps, agent) => {
      const map = { ...maze.generate({ seed, size: 6 }), maxSteps };
      const places = [...distancesFromStart(map).entries()].filter(([, moves]) => moves > 0);
      const games = places.map(([treasure]) => play(maze, { ...map, treasure }, agent));
      expect(play(maze, map, agent, { rules })).toMatchObject({
        score: games.reduce((total, { score }) => total + score, 0) / games.length,
        won: games.every(({ won }) => won),
      });
    }),
    { numRuns: 60 },
  );
});

test("the agent is not told, and the replay opens", () => {
  const map = drawnMaze(["#@$  #"]);
  expect(maze.brief(map, rules)).toEqual(maze.brief(map));
  const { replay } = play(maze, map, () => ({ act: () => "R" }), { rules, record: "right" });
  expect(readReplay(JSON.stringify(replay))).toMatchObject({ ok: true, game: { steps: 3, score: 2, won: true } });
});

test("a player that is walled in has not solved the maze", () => {
  const map = drawnMaze(["###", "#@#", "###", " $ "], 7);
  expect(play(maze, map, maze.agents.baseline, { rules })).toMatchObject({ outcome: "unsolved", score: 14 });
});

test("a copy of the game goes its own way", () => {
  const game = maze.start(drawnMaze(["#@$ #"]), 1, rules);
  for (const each of [game.clone(), game]) expect([..."RR"].map((move) => each.step(move).reward)).toEqual([-1, -0.5]);
});
