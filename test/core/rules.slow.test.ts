import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { changedRules, rulesByWorld } from "../../src/core/contract/rules.js";
import { AgentServer } from "../../src/core/play/agent-server.js";
import { startLine } from "../../src/core/play/protocol.js";
import { dungeon, maze, play, readReplay, vacuum } from "../../src/index.js";
import { fogwalk, scratch } from "../support/cli.js";
import { parsed } from "../support/maps.js";

const HOUSE = "T\nMaxSteps = 99\nMaxBattery = 10\nRows = 1\nCols = 2\nD9\n";
const PLAIN = "max_steps = 99\nmax_battery_steps = 10\nD9\n";
const lair = dungeon.generate({ seed: 1, size: 5 });

describe("rules", () => {
  it.each([
    [vacuum, { charge: "1/20" }, {}],
    [vacuum, { charge: "02.50" }, { charge: "2.5" }],
    [vacuum, { charge: 1 }, { charge: "1" }],
    [dungeon, { arrows: "3" }, {}],
    [dungeon, { arrows: "0" }, { arrows: 0 }],
  ])("have one spelling, and the standard has none (%#)", (world, given, changed) => {
    expect(changedRules(world, given)).toEqual(changed);
  });

  it.each([
    [vacuum, { arrows: 1 }, /no rule "arrows".*charge \(vacuum; standard 1\/20\)/s],
    [vacuum, { charge: "1/0" }, /cannot be "1\/0".*1\/20:down/s],
    [dungeon, { arrows: -1 }, /cannot be "-1".*arrows \(dungeon; standard 3\)/s],
    [dungeon, { constructor: 1 }, /no rule "constructor"/],
    [maze, { charge: "1" }, /no rule "charge".*treasure \(maze; standard drawn\)/s],
  ])("are refused with the list of good ones (%#)", (world, rules, message) => {
    const map = world.generate({ seed: 1, size: 5 });
    expect(() => world.start(map, 1, rules)).toThrow(message);
    expect(() => world.brief(map, rules)).toThrow(RangeError);
    expect(() => play(world, map, world.agents.random, { rules })).toThrow(RangeError);
  });

  it("go to the worlds that have them", () => {
    expect(rulesByWorld([maze, vacuum, dungeon], { arrows: 1, charge: "1/20" })).toEqual({ dungeon: { arrows: 1 } });
  });

  it.each([
    ["1/20", [2, 3, 3, 4]],
    ["1/3", [5, 8, 10, 10]],
    ["1/3:down", [5, 8, 10, 10]],
    ["1/3:up", [6, 10, 10, 10]],
    ["1/20:down", [2, 2, 2, 2]],
    ["2.5", [4, 7, 9, 10]],
  ])("charge=%s fills a battery of 10 from 2 as %j, in both formats", (charge, levels) => {
    for (const text of [HOUSE, PLAIN]) {
      const game = vacuum.start(parsed(vacuum, text), 1, { charge });
      for (const action of "EssssssW") game.step(action);
      expect(levels.map(() => game.step("s").observation.battery)).toEqual(levels);
    }
  });

  it.each([
    [vacuum, parsed(vacuum, HOUSE), { charge: "1/10" }, / max_battery=10 charge=1\/10$/],
    [dungeon, lair, { arrows: 0 }, / otyughs=\d+ arrows=0$/],
  ])("reach an agent through the start line, and come back in the replay (%#)", (world, map, rules, line) => {
    const briefing = world.brief(map, rules);
    expect(startLine(world, briefing, 1)).toMatch(line);
    const heard = [];
    new AgentServer(world, (told) => heard.push(told)).answer(startLine(world, briefing, 1));
    expect(heard).toEqual([{ ...world.brief(map), ...rules }]);
    const { replay, score } = play(world, map, world.agents.random, { rules, record: "random" });
    expect(readReplay(JSON.stringify(replay))).toMatchObject({ replay: { version: 2, rules }, game: { score } });
  });
});

describe("the commands", () => {
  const workspace = (files) => {
    const cwd = scratch(files);
    const run = (command) => fogwalk(command.split(" "), { cwd });
    return { run, read: (name) => readFileSync(join(cwd, name), "utf8") };
  };

  it("check and view hold a report to the rate that they are told", () => {
    const { run, read } = workspace({ "a.house": HOUSE.replace("99", "16") });
    expect(run("vacuum a.house out.txt --agent baseline --rule charge=1/1").stdout).toContain("The house is clean.");
    expect(run("check a.house out.txt").status).toBe(1);
    expect(run("check a.house out.txt --rule charge=1/1 --replay game.json").status).toBe(0);
    expect(JSON.parse(read("game.json")).rules).toEqual({ charge: "1/1" });
    expect(run("view a.house out.txt --no-open").stderr).toContain("out.txt:");
    expect(run("view a.house out.txt --no-open --rule charge=1/1")).toMatchObject({ status: 0, stderr: "" });
    expect(run("view game.json --no-open --rule charge=1").stderr).toContain("was played under charge=1/1");
    expect(run("check a.house out.txt --rule charge=1 --rule charge=2").stderr).toContain("is set twice");
  });

  it("a game of a match is played again alone from its replay's seeds and rules", () => {
    const { run, read } = workspace({ "a.dungeon": dungeon.print(lair) });
    run("match a.dungeon --agent random --rule arrows=1 --out match");
    const original = JSON.parse(read(`match/${JSON.parse(read("match/results.jsonl")).replay}`));
    const seeds = `--seed ${original.seed} --agent-seed ${original.agentSeed}`;
    run(`dungeon a.dungeon --no-demo --agent random --rule arrows=1 ${seeds} --replay alone.json`);
    expect(JSON.parse(read("alone.json"))).toEqual({ ...original, rules: { arrows: 1 } });
  });
});
