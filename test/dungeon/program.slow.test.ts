import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { dungeon, readReplay } from "../../src/index.js";
import { fogwalk, scratch } from "../support/cli.js";

const SETTINGS = "4 6 6 30 true 5".split(" ");

describe("fogwalk dungeon", () => {
  it("shows a lost run and a won run, and then lets the user play", () => {
    const { status, stdout } = fogwalk(["dungeon", ...SETTINGS], { input: "" });
    const [, lost, won, own] = stdout.split(/Example \d|Find the end cave/);
    for (const run of [lost, won])
      for (const found of [/You pick up .*diamonds/, /You pick up .*arrow/]) expect(run).toMatch(found);
    expect(lost).toContain("Result: eaten");
    expect(won.match(/killed an Otyugh/g).length).toBeGreaterThan(1);
    expect(won).toContain("Result: won");
    expect(own).toMatch(/Result: quit.*\nGems: none.*\nTo play this dungeon again: --seed \d+\n$/);
    expect(status).toBe(0);
  });

  it("plays the same dungeon again from the seed that it printed", () => {
    const run = (...more) =>
      fogwalk(["dungeon", ...SETTINGS, "--no-demo", ...more], { input: "p m n m e m s m w" }).stdout;
    const first = run();
    expect(first).not.toContain("Example");
    expect(run("--seed", first.match(/--seed (\d+)/)[1])).toBe(first);
  });

  it("plays a file as it plays the settings, and records a person or an agent", () => {
    const map = dungeon.build({ rows: 4, cols: 6, interconnectivity: 6, percent: 30, wrap: true, otyughs: 5 }, 8);
    const cwd = scratch({ "a.dungeon": dungeon.print(map) });
    const run = (...args) =>
      fogwalk(["dungeon", "--no-demo", "--seed", "8", "--replay", "game.json", ...args], { cwd, input: "p s n 2" });
    const saved = () => readReplay(readFileSync(join(cwd, "game.json"), "utf8")).replay;
    expect(run("a.dungeon", "--agent", "baseline")).toEqual(run(...SETTINGS, "--agent", "baseline"));
    expect(saved()).toMatchObject({ agent: "baseline", seed: 8, map: dungeon.print(map) });
    run("a.dungeon");
    expect(saved()).toMatchObject({ agent: "you", actions: "p,s n 2,q" });
  });

  it("tells an agent nothing of the seed", () => {
    const cwd = scratch({
      "spy.cjs": 'process.stdin.once("data", (text) => { console.error(String(text)); process.exit(1); });',
    });
    const told = (seed) =>
      fogwalk(["dungeon", ...SETTINGS, "--no-demo", "--seed", seed, "--agent", "node spy.cjs"], { cwd }).stderr.match(
        /start world.*/,
      )[0];
    expect(told("5")).toBe(told("6"));
  });

  it.each([
    ["", "Give a .dungeon file, or six settings (you gave 0)"],
    ["4 6 6 30 true", "(you gave 5)"],
    ["4 six 6 30 true 5", 'The number of columns must be a whole number from 0, not "six".'],
    ["4 6 -1 30 true 5", 'The interconnectivity must be a whole number from 0, not "-1".'],
    ["4 6 6 30 maybe 5", 'The wrap must be true or false, not "maybe".'],
    ["4 4 9 30 false 1", "Lower the interconnectivity"],
    ["absent.dungeon", "Cannot read absent.dungeon: no such file or directory."],
  ])("refuses %j before any example", (words, message) => {
    expect(fogwalk(["dungeon", ...words.split(" ").filter(Boolean)])).toEqual({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
});
