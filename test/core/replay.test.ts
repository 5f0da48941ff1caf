import { describe, expect, it } from "vitest";
import { MAX_REMARK_TEXT, MAX_REPLAY_STEPS } from "../../src/core/limits.js";
import { maze, play, readReplay } from "../../src/index.js";
import { drawnMaze } from "../support/maps.js";
import { scripted } from "../support/scripted.js";

const map = drawnMaze(["@  $#"]);
const record = (agent, on = map) => play(maze, on, agent, { record: "mine", seed: 4 }).replay;
const good = record(scripted("R", "B", "R", "R"));
const read = (changes) => readReplay(JSON.stringify({ ...good, ...changes }));

describe("a replay", () => {
  it("holds the map, the seed and the actions", () => {
    expect(good).toEqual({
      format: "fogwalk-replay",
      version: 1,
      world: "maze",
      agent: "mine",
      agentSeed: 776999936,
      seed: 4,
      ending: { outcome: "solved", won: true, steps: 4, score: 4 },
      cut: false,
      map: "Test\nMaxSteps = 100\nRows = 1\nCols = 5\n@  $#\n",
      actions: "R,B,R,R",
      remarks: [],
    });
  });

  it("keeps remarks with their steps, up to a limit", () => {
    const talker = (text) => () => ({
      act(_observation, remark) {
        remark(text);
        return "R";
      },
    });
    expect(record(talker("on")).remarks).toEqual([0, 1, 2].map((step) => [step, "on"]));
    const { remarks } = record(talker("x".repeat(MAX_REMARK_TEXT / 2)));
    expect(remarks.slice(1)).toEqual([[1, "(The replay holds no more remarks.)"]]);
  });

  it("tells of an agent that threw", () => {
    const replay = record(() => ({ act: () => JSON.parse("{") }));
    expect(replay.ending).toMatchObject({ outcome: "failed", score: 300, failure: { kind: "crashed" } });
    expect(readReplay(JSON.stringify(replay))).toMatchObject({ ok: true, game: { outcome: "failed" } });
  });

  it("keeps only the first steps of a very long game, and refuses more", () => {
    const replay = record(() => ({ act: () => "L" }), drawnMaze(["@ $#"], MAX_REPLAY_STEPS + 5));
    expect([replay.cut, replay.ending.steps, replay.actions.length]).toEqual([
      true,
      MAX_REPLAY_STEPS + 5,
      2 * MAX_REPLAY_STEPS - 1,
    ]);
    expect(readReplay(JSON.stringify(replay)).game.steps).toBe(MAX_REPLAY_STEPS);
    const longer = readReplay(JSON.stringify({ ...replay, actions: `${replay.actions},L` }));
    expect(longer.problems[0].message).toBe("The replay is above the limit of 10,000,000 steps.");
  });

  it.each([
    [{ format: "other" }, "This is not a fogwalk replay."],
    [{ version: 3 }, "The replay is of format 3, but this fogwalk reads up to 2. Upgrade fogwalk."],
    [{ world: "moon" }, 'unknown world, "moon"'],
    [{ actions: 5 }, '"actions" is missing or wrong'],
    [{ actions: "R,Q" }, 'action 2 is "Q"'],
    [{ actions: "R,R" }, "its 2 actions stop before the game ends"],
    [{ actions: "R,R,R,R" }, "action 4 comes after the end of the game"],
    [{ cut: true }, "it claims to be cut, but stops at action 4"],
    [{ ending: { ...good.ending, steps: 2e9 } }, 'it gives steps as "2000000000", but its actions lead to "4"'],
    [{ map: "T\nMaxSteps=1\nRows=2000000000\nCols=9\n@$" }, "above the limit of 25,000,000 cells"],
  ])("is refused with %j", (changes, message) => {
    expect(read(changes).problems[0].message).toContain(message);
  });

  it("is called damaged when it is cut short", () => {
    expect(readReplay(JSON.stringify(good).slice(0, -9)).problems[0].message).toMatch(
      /^The replay is damaged: it is cut short/,
    );
  });
});
