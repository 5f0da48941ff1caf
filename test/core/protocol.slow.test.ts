import { describe, expect, it } from "vitest";
import { AgentServer } from "../../src/core/play/agent-server.js";
import { seeLine, startLine } from "../../src/core/play/protocol.js";
import { dungeon, maze, vacuum } from "../../src/index.js";
import { fogwalk } from "../support/cli.js";
import { drawnHouse } from "../support/maps.js";

describe("the referee's lines", () => {
  it("spell out the maze", () => {
    expect(startLine(maze, {}, 7)).toBe("start world=maze protocol=1 seed=7");
    expect(seeLine(maze, { wall: true, bookmark: 0 })).toBe("see wall=1 bookmark=0");
  });

  it("spell out the vacuum", () => {
    const house = drawnHouse(["D1 ", "   ", "   "], 90, 15);
    const game = vacuum.start(house);
    expect(startLine(vacuum, vacuum.brief(house), 7)).toBe(
      "start world=vacuum protocol=1 seed=7 max_steps=90 max_battery=15",
    );
    expect(seeLine(vacuum, game.step("E").observation)).toBe("see walls=N dirt=1 battery=14");
    expect(seeLine(vacuum, game.step("S").observation)).toBe("see walls=- dirt=0 battery=13");
  });

  it("spell out the dungeon", () => {
    const map = dungeon.build({ rows: 5, cols: 6, interconnectivity: 2, percent: 40, wrap: true, otyughs: 3 }, 1);
    expect(startLine(dungeon, dungeon.brief(map), 7)).toBe(
      "start world=dungeon protocol=1 seed=7 max_steps=3000 rows=5 cols=6 interconnectivity=2 percent=40 wrap=1 otyughs=3",
    );
    expect(seeLine(dungeon, dungeon.start(map).observation)).toMatch(
      /^see event=start row=\d col=\d exits=[NESW]+ smell=[a-z]+ quiver=3 arrows=\d diamonds=\d rubies=\d sapphires=\d$/,
    );
  });
});

describe("a served agent", () => {
  const START = "start world=maze protocol=1 seed=7";
  const echo = (_briefing, seed) => ({
    act({ wall }, remark) {
      remark(`seed ${seed}\nU`);
      return wall ? "L" : "R";
    },
  });

  it("ignores unknown keys and stray spaces, and keeps remarks from passing as replies", () => {
    const server = new AgentServer(maze, echo);
    server.answer(`${START} colour=red\r`);
    expect(server.answer("  see mood=good bookmark=0  wall=1\r")).toBe("# seed 7\n# U\nL\n");
  });

  it.each([
    [["see wall=0 bookmark=0"], '"see" came before "start".'],
    [["start world=vacuum protocol=1 seed=1"], 'This agent plays maze, not "vacuum".'],
    [["start world=maze protocol=2 seed=1"], "Only protocol 1 is spoken."],
    [[START, "see wall=0"], "The key bookmark is missing."],
    [[START, "see wall=yes bookmark=0"], 'wall cannot be "yes".'],
    [["hello"], 'Expected start, see or end, but found "hello".'],
  ])("refuses %j", (lines, message) => {
    expect(fogwalk(["agent", "maze"], { input: lines.join("\n") })).toEqual({
      status: 1,
      stdout: "",
      stderr: `Line ${lines.length} of the input: ${message}\n`,
    });
  });

  it("plays games in a row until its input ends", () => {
    const game = `${START}\nsee wall=0 bookmark=0\nend outcome=solved steps=1\n`;
    const { status, stdout } = fogwalk(["agent", "maze", "random"], { input: game.repeat(3) });
    expect(status).toBe(0);
    expect(stdout).toMatch(/^([URDL]\n)\1\1$/);
  });

  it("refuses an endless line, and an unknown name", () => {
    expect(fogwalk(["agent", "maze"], { input: "x".repeat(70_000) }).stderr).toContain("longer than 65,536 characters");
    expect(fogwalk(["agent", "maze", "constructor"]).stderr).toMatch(
      /^There is no agent "constructor". Choose .*baseline/,
    );
  });
});
