import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { split } from "shlex";
import { describe, expect, it } from "vitest";
import { saveFault } from "../../src/arena/hunt/save.js";
import { play } from "../../src/index.js";
import { maze } from "../../src/worlds/maze/index.js";
import { fogwalk, scratch } from "../support/cli.js";

/** The baseline, but for what `fault` does first. */
const moduleOf = (world, fault) => `import { ${world} } from "fogwalk";
export default (briefing, seed) => {
  const sound = ${world}.agents.baseline(briefing, seed);
  return { act(sensed) { ${fault}; return sound.act(sensed); } };
};`;

function workspace(files) {
  const cwd = scratch(files);
  const run = (...args) => fogwalk(args, { cwd });
  return {
    cwd,
    run,
    read: (name) => readFileSync(join(cwd, name), "utf8"),
    list: (name) => readdirSync(join(cwd, name)),
  };
}

describe("hunt", () => {
  it("brings a crash back as a house of two cells, with a command that repeats it", () => {
    const crash = 'if (sensed.dirt === 9 && sensed.walls.length === 3) throw new Error("Too dirty")';
    const { run, read, list } = workspace({ "my bot.js": moduleOf("vacuum", crash) });
    const { status, stdout } = run("hunt", "vacuum", "--agent", "my bot.js", "--games", "40", "--rule", "charge=1/2");
    expect([status, list("faults")]).toEqual([1, ["crashed-1.house", "crashed-1.json"]]);
    expect(read("faults/crashed-1.house").split("\n").slice(5).join("")).toMatch(/^(D9|9D)$/);
    expect(stdout).toContain("Too dirty");

    const [, ...again] = split(stdout.match(/fogwalk vacuum .*/)[0]);
    expect(run(...again, "--replay", "again.json").stderr).toContain("Too dirty");
    expect(read("again.json")).toBe(read("faults/crashed-1.json"));
  });

  it("finds the same whatever the jobs, and keeps an earlier hunt's maps", () => {
    const { run, read, list } = workspace({});
    const hunt = (jobs, out, seed = "1") =>
      run("hunt", "vacuum", "--agent", "random", "--games", "40", "--jobs", jobs, "--out", out, "--seed", seed).stdout;
    expect(hunt("3", "faults")).toBe(hunt("1", "other").replaceAll("other/", "faults/"));
    const before = list("faults").map((name) => [name, read(`faults/${name}`)]);
    expect(before.map(([name]) => name)).toEqual(expect.arrayContaining(["dead-1.house", "off-dock-1.house"]));
    hunt("2", "faults", "2");
    for (const [name, text] of before.filter(([name]) => name.endsWith(".house")))
      expect(read(`faults/${name}`)).toBe(text);
  });

  it("stops early on an agent that hangs, and still shrinks its map", () => {
    const { run } = workspace({ "bot.js": moduleOf("maze", "while (sensed.wall);") });
    const { status, stdout } = run("hunt", "maze", "--agent", "bot.js", "--step-timeout", "0.3");
    expect(status).toBe(1);
    expect(stdout).toMatch(/Fault 1: timeout, in 3 games.*--step-timeout 0.3.*go on to the other/s);
  });

  it.each([
    ["starts afresh", "", false],
    ["remembers its last game", "if (games > 1) return 'F'", true],
  ])("plays many games in one process only if the agent %s, and blames it for nothing else", (_, leak, isApart) => {
    const counting = `import { appendFileSync } from "node:fs"; appendFileSync("starts", "."); let games = 0;\n`;
    const { run, read } = workspace({
      "bot.js": counting + moduleOf("vacuum", leak).replace("  const sound", "  games++;\n$&"),
    });
    const { stdout, stderr } = run("hunt", "vacuum", "--agent", "bot.js", "--games", "16", "--jobs", "1");
    expect([stdout, stderr.includes("gets its own")]).toEqual(["Found no fault in 16 games.\n", isApart]);
    expect(read("starts").length > 10).toBe(isApart);
  });

  it("says how often a fault comes that does not always repeat", () => {
    const bot = `echo >> count; test $(($(wc -l < count) % 2)) = 0 && exit 3\nwhile read line; do case $line in see*) echo F;; esac; done`;
    const { run } = workspace({ "bot.sh": bot });
    const { stdout } = run("hunt", "vacuum", "--agent", "sh bot.sh", "--games", "4", "--jobs", "1");
    expect(stdout).toMatch(/crashed.*it came in 10 of 20 more games on this map/s);
  });

  it("passes a sound agent with status 0, and writes nothing", () => {
    const { run, list } = workspace({});
    expect(run("hunt", "dungeon", "--agent", "baseline", "--games", "30")).toMatchObject({
      status: 0,
      stdout: "Found no fault in 30 games.\n",
    });
    expect(list(".")).toEqual([]);
  });

  it("refuses a bad --out before it plays", () => {
    const { run } = workspace({ notes: "" });
    expect(run("hunt", "maze", "--agent", "random", "--out", "notes/faults").stderr).toMatch(
      /^Cannot write in notes.faults: .*notes is not a folder/,
    );
  });

  it("keeps the replays of two faults that have one map", () => {
    const folder = scratch();
    const { replay } = play(maze, maze.generate({ seed: 1, size: 5 }), maze.agents.baseline, { record: "a" });
    const fault = { kind: "crashed", replay };
    const first = saveFault(folder, maze, fault, []);
    expect(saveFault(folder, maze, fault, [first]).replay).toBe(join(folder, "crashed-2.json"));
    expect(saveFault(folder, maze, fault, [])).toEqual(first);
  });

  it("blames no map for an agent that cannot start", () => {
    const { run, list } = workspace({});
    expect(run("hunt", "maze", "--agent", "./absent").stderr).toContain("cannot play");
    expect(list(".")).toEqual([]);
  });
});

describe("transcript", () => {
  const ECHO = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    require("fs").appendFileSync(process.argv[2], line + "\\n");
    if (line.startsWith("see")) console.log(process.argv[3].split(",")[globalThis.turn = (globalThis.turn ?? -1) + 1]);
  });`;

  it.each([
    ["finishes", "E,s,W,F"],
    ["makes an illegal move", "E,N"],
    ["answers nonsense", "E,what"],
  ])("is what an agent that %s was sent", (_what, answers) => {
    const { cwd, run, read } = workspace({
      "echo.cjs": ECHO,
      "a.house": "T\nMaxSteps=9\nMaxBattery=5\nRows=1\nCols=2\nD1",
    });
    const agent = `'${process.execPath}' echo.cjs sent.txt ${answers}`;
    run("vacuum", "a.house", "--agent", agent, "--rule", "charge=2", "--seed", "4", "--replay", "game.json");
    const { stdout } = run("transcript", "game.json");
    expect(stdout).toBe(read("sent.txt"));
    const again = spawnSync(process.execPath, ["echo.cjs", "again.txt", answers], {
      cwd,
      input: stdout,
      encoding: "utf8",
    });
    expect(again.stdout.trim().split("\n").join()).toBe(answers);
  });

  it("warns where a replay does not hold the agent's seed", () => {
    expect(fogwalk(["transcript", "test/fixtures/v1/replay.json"])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^start world=dungeon .*\nend outcome=won steps=22\n$/s),
      stderr: expect.stringContaining("does not hold the agent's seed"),
    });
  });
});
