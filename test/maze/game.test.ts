import { describe, expect, it } from "vitest";
import { fromPlayer, GameManager, maze, play } from "../../src/index.js";
import { drawnMaze } from "../support/maps.js";
import { scripted } from "../support/scripted.js";

const NAMES = { U: "UP", R: "RIGHT", D: "DOWN", L: "LEFT", B: "BOOKMARK" };

/** Runs a scripted player for exactly these moves, and returns all the calls that it got. */
function callsFor(rows, moves) {
  const calls = [];
  const script = [...moves];
  const player = {
    move() {
      calls.push(script[0]);
      return NAMES[script.shift()];
    },
    hitWall: () => calls.push("wall"),
    hitBookmark: (seq) => calls.push(seq),
  };
  const { outcome } = new GameManager(drawnMaze(rows, moves.length), () => player).run();
  return `${calls.join(" ")} ${outcome}`;
}

describe("the game manager", () => {
  it.each([
    ["wins on the last step", ["@ $#"], "RR", "R R solved"],
    ["stops asking once the treasure is found", ["@$#"], "RRR", "R solved"],
    ["tells of walls, the last one too", ["#@#$"], "LR", "L wall R wall unsolved"],
    ["wraps left", ["@#$"], "L", "L solved"],
    ["wraps right", ["$#@"], "R", "R solved"],
    ["wraps up", ["@", "#", "$"], "U", "U solved"],
    ["wraps down", ["$", "#", "@"], "D", "D solved"],
    ["meets a wall across the border", ["@ $#"], "L", "L wall unsolved"],
    ["says nothing when a bookmark is placed", ["@ #$#"], "BRL", "B R L 1 unsolved"],
    ["does not recall a bookmark on a bump", ["@ #$#"], "BL", "B L wall unsolved"],
    ["gives a cell its newest number", ["@ #$#"], "BRBLBRL", "B R B L 1 B R 2 L 3 unsolved"],
    ["treats UP in one row as entering the same cell", ["@#$#"], "BU", "B U 1 unsolved"],
  ])("%s", (_rule, rows, moves, calls) => {
    expect(callsFor(rows, moves)).toBe(calls);
  });

  it("fails a player that gives no move", () => {
    const { failure } = play(
      maze,
      drawnMaze(["@ $"]),
      fromPlayer(() => ({ move: () => "up" })),
    );
    expect(failure.message).toContain("move() returned up, not UP, RIGHT, DOWN, LEFT or BOOKMARK.");
  });
});

describe("a maze game", () => {
  const map = drawnMaze(["@ $#"], 10);

  it("scores steps, twice the limit, or three times the limit", () => {
    expect(["R", "L", "?"].map((action) => play(maze, map, scripted(action)).score)).toEqual([2, 20, 30]);
  });

  it("is terminated by the treasure, and truncated with no penalty by the limit", () => {
    expect(maze.start(drawnMaze(["@$"], 1)).step("R")).toMatchObject({
      reward: -1,
      terminated: true,
      truncated: false,
    });
    expect(maze.start(drawnMaze(["@$"], 1)).step("B")).toMatchObject({
      reward: -1,
      terminated: false,
      truncated: true,
    });
  });

  it("keeps a clone's bookmarks apart", () => {
    const game = maze.start(map);
    game.step("B");
    game.clone().step("B");
    expect(game.step("U").observation.bookmark).toBe(1);
  });
});
