import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { corridor } from "../../examples/corridor/index.js";
import { actionsOf, printReplay } from "../../src/core/contract/replay.js";
import { seeLine } from "../../src/core/play/protocol.js";
import { play } from "../../src/core/play/referee.js";
import { readReplay } from "../../src/core/play/replay-reader.js";
import { Column } from "../../src/web/timeline/column.js";
import { actorOf, bumpedSides, isSensed, tileOf, walkedSides } from "../../src/web/timeline/frame.js";
import { Timeline } from "../../src/web/timeline/timeline.js";
import { Tracker } from "../../src/web/timeline/tracker.js";
import { dungeon } from "../../src/worlds/dungeon/index.js";
import { WORLDS } from "../../src/worlds/index.js";
import { maze } from "../../src/worlds/maze/index.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { drawnHouse, drawnMaze } from "../support/maps.js";
import { scripted } from "./games.js";

const opened = (replay) => readReplay(printReplay(replay), WORLDS);
const timelineOf = (...game) => new Timeline(opened(scripted(...game)));

function cellOf(frame, cell) {
  const state = frame.stateAt(cell);
  const { terrain, passages, props } = tileOf(frame, state);
  const marks = [isSensed(state), walkedSides(state), bumpedSides(state)];
  return [terrain, passages, props.map(({ label }) => label), marks, frame.countAt(cell), frame.visitsAt(cell)];
}

const cellsOf = (frame) => Array.from({ length: frame.grid.size }, (_, cell) => cellOf(frame, cell)).join();

describe("a timeline", () => {
  const games = WORLDS.flatMap((world) => ["baseline", "random"].map((agent) => [world.name, agent, world]));

  it.each(games)("shows every step of a %s game by %s as it looked when played", (_, agent, world) => {
    for (const seed of [1, 2, 3]) {
      const map = world.generate({ seed, size: 7 });
      const { replay } = play(world, map, world.agents[agent], { seed, record: agent });
      const timeline = new Timeline(opened(replay));
      const game = world.start(map, seed);
      const scene = world.watch(game);
      const tracker = new Tracker(scene);
      for (const action of actionsOf(replay)) {
        const { steps } = game;
        const { told, answer } = timeline.exchangeAt(steps);
        expect([told.at(-1), answer]).toEqual([seeLine(world, game.observation), action]);
        game.step(action);
        scene.follow(action);
        tracker.follow();
        const frame = timeline.at(game.steps);
        expect(cellsOf(frame)).toBe(cellsOf(tracker.now()));
        // The last step may have two events, of which the later is shown.
        if (game.steps < timeline.length) expect(frame.event).toEqual(scene.event);
        expect(actorOf(frame)).toBe(scene.actor);
        expect(timeline.series.map(({ values }) => values.at(game.steps))).toEqual(scene.gauges().map((g) => g.value));
      }
      expect(timeline.length).toBe(replay.ending.steps);
    }
  });

  it("keeps the trail across a border, the bumps, the bookmarks and the visits", () => {
    const timeline = timelineOf(maze, drawnMaze(["@#$ "]), "B,R,L,R,B,L,L");
    const end = timeline.at(7);
    expect([0, 1, 2, 3].map((cell) => end.visitsAt(cell))).toEqual([2, 0, 1, 2]);
    expect([walkedSides(end.stateAt(0)), bumpedSides(end.stateAt(0))]).toEqual([0b1000, 0b0010]);
    expect([0, 1, 4, 5].map((step) => timeline.at(step).countAt(0))).toEqual([0, 1, 1, 2]);
    expect([1, 2].map((step) => isSensed(timeline.at(step).stateAt(1)))).toEqual([false, true]);
    expect(tileOf(end, timeline.at(0).stateAt(2)).props).toMatchObject([{ label: "treasure" }]);
    expect([2, 3].map((step) => timeline.at(step).event?.kind)).toEqual(["bump", undefined]);
  });

  it("indexes a world that the page has never heard of", () => {
    const { replay } = play(corridor, corridor.generate({ seed: 1 }), Object.values(corridor.agents)[0], {
      record: "",
    });
    const timeline = new Timeline(readReplay(printReplay(replay), [corridor]));
    expect(timeline.length).toBe(replay.ending.steps);
    expect(actorOf(timeline.at(timeline.length))).not.toBe(actorOf(timeline.at(0)));
  });

  it("counts no step for finishing", () => {
    const timeline = timelineOf(vacuum, drawnHouse(["D1"]), "E,s,W,F");
    expect(timeline.length).toBe(3);
    expect(timeline.exchangeAt(3)).toMatchObject({ answer: "F", lastLine: "end outcome=finished steps=3" });
  });

  it("keeps each arrow's flight with its own step", () => {
    const map = dungeon.generate({ seed: 1, size: 5 });
    const heading = Math.log2(map.exits[map.start] & -map.exits[map.start]);
    const timeline = timelineOf(dungeon, map, `p,s ${"nesw"[heading]} 1,p,q`);
    const firsts = [1, 2, 3].map((step) => timeline.at(step).event?.flight?.[0]);
    expect(firsts).toEqual([undefined, map.grid.neighbour(map.start, heading), undefined]);
  });

  it("says where a cut replay stops, and claims no end", () => {
    const whole = opened(scripted(maze, drawnMaze(["@  $"]), "R,R,R"));
    const timeline = new Timeline({ ...whole, replay: { ...whole.replay, cut: true, actions: "R,R" } });
    expect(timeline.ending).toBe("The replay stops here, at its limit of 2 steps. The game went on to 3 steps.");
    expect(timeline.exchangeAt(2).lastLine).toBeUndefined();
  });
});

it("a column gives back numbers of every size", () => {
  const numbers = fc.oneof(fc.nat(300), fc.nat(70_000), fc.integer(), fc.maxSafeNat());
  fc.assert(
    fc.property(fc.array(numbers, { maxLength: 300, size: "max" }), (values) => {
      const column = new Column();
      for (const value of values) column.push(value);
      expect(values.map((_, i) => column.at(i))).toEqual(values);
    }),
  );
});
