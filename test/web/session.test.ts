import { describe, expect, it } from "vitest";
import { initialValues } from "../../src/core/contract/form.js";
import { printReplay } from "../../src/core/contract/replay.js";
import { Random } from "../../src/core/grid/random.js";
import { readReplay } from "../../src/core/play/replay-reader.js";
import { championsGame } from "../../src/web/play/champion.js";
import { compareScores } from "../../src/web/play/game-over.js";
import { Session } from "../../src/web/play/session.js";
import { actorOf } from "../../src/web/timeline/frame.js";
import { Timeline } from "../../src/web/timeline/timeline.js";
import { dungeon } from "../../src/worlds/dungeon/index.js";
import { WORLDS } from "../../src/worlds/index.js";
import { maze } from "../../src/worlds/maze/index.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { drawnHouse, drawnMaze } from "../support/maps.js";

const { signal } = new AbortController();
const sessionOn = (world, map, rules) => new Session({ world, map, seed: 1, rules });
const usualMap = ({ controls: { form } }, seed, values) =>
  form.build({ ...initialValues(form.fields), ...values }, seed);
const reopened = (replay) => new Timeline(readReplay(printReplay(replay), WORLDS));

it.each([
  [maze, "U,U,U,U,L", drawnMaze(["$  ", "  @", "   "]), drawnMaze(["   ", "   ", "$  ", "  @"])],
  [vacuum, "E,s,W", drawnHouse(["D2"]), drawnHouse(["WWWWW9", "WD2W  ", "WWWW  "])],
])("a person sees the same on two maps that an agent cannot tell apart (%#)", (world, actions, ...maps) => {
  const [first, second] = maps.map((map) => {
    const session = sessionOn(world, map);
    for (const action of actions.split(",")) session.take(action);
    const { grid, recent, stateAt } = session.tracker.now();
    const here = actorOf(session.tracker.now());
    const around = Array.from({ length: 121 }, (_, i) => here + (Math.floor(i / 11) - 5) * grid.cols + (i % 11) - 5);
    return { grid, recent, states: around.map(stateAt), facts: session.controls.facts(session.referee.game) };
  });
  expect(first).toEqual(second);
  expect(new Set(first.states).size).toBeGreaterThan(3);
});

describe("giving up a maze", () => {
  const session = sessionOn(maze, drawnMaze(["@  $"]));
  session.take("R");
  session.giveUp();
  const { replay } = session.record();

  it("is no failure, in the saved replay too, and is not said of the champion", async () => {
    expect(replay).toMatchObject({ version: 2, gaveUp: true });
    expect(replay.ending).toEqual({ outcome: "unsolved", won: false, steps: 1, score: 200 });
    expect(reopened(replay)).toMatchObject({ ending: "The player gave up after 1 step.", failure: undefined });
    expect(new Timeline(await championsGame(session.setup, signal)).ending).toContain("The treasure was found");
  });

  it("reads the same in a replay of version 1, which has it as a failure", () => {
    const ending = { outcome: "failed", won: false, steps: 1, score: 300, failure: { kind: "gave-up", message: "" } };
    const old = { ...replay, version: 1, gaveUp: undefined, ending };
    expect(reopened(old)).toMatchObject({ ending: "The player gave up after 1 step.", failure: undefined });
  });
});

it("the champion gives up on a map that allows billions of steps and cannot be won", async () => {
  const { replay } = await championsGame({ world: maze, map: drawnMaze(["@#$#"], 2 ** 31 - 1), seed: 1 }, signal);
  expect(reopened(replay).ending).toBe("The player gave up after 4,000 steps.");
});

it.each([maze, vacuum])("hints in the $name lead to a win after any moves of the person's own", (world) => {
  for (const seed of [1, 2, 3]) {
    const session = sessionOn(world, { ...usualMap(world, seed), maxSteps: 100_000 });
    const random = Random.from(seed);
    for (let turn = 0; !session.referee.over; turn++) {
      const stray = turn < 4 || (world === maze && turn < 40 && turn % 3 === 0);
      session.take(stray ? random.pick(session.controls.moves) : session.hint());
    }
    expect(session.referee.game.won).toBe(true);
    expect(session.log[1]).toMatch(/^Hint: (move|finish)/);
  }
});

it("a game is played under the rules that it is given, by the champion too", async () => {
  const session = sessionOn(dungeon, dungeon.generate({ seed: 1, size: 5 }), { arrows: 20 });
  expect(session.referee.game.observation.quiver).toBe(20);
  expect((await championsGame(session.setup, signal)).replay.rules).toEqual({ arrows: 20 });
});

it.each([
  [30, "Your score of 30 is worse than the champion's 12: lower is better."],
  [9, "Your score of 9 is better than the champion's 12: lower is better."],
  [12, "You scored 12, the same as the champion."],
])("a score of %i is set against the champion's without a word of winning", (own, expected) => {
  expect(compareScores(own, { agent: "champion", ending: { score: 12 } })).toBe(expected);
});

it.each([
  ["interconnectivity", 500],
  ["percent", 101],
  ["otyughs", 48],
])("an error in the dungeon's %s names it as the form does", (name, value) => {
  const [word] = dungeon.controls.form.fields.find((field) => field.name === name).label.split(" ");
  expect(() => usualMap(dungeon, 1, { [name]: String(value) })).toThrow(new RegExp(word, "i"));
});
