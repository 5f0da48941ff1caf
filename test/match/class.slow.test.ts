import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { strongestAgent } from "../../src/core/contract/world.js";
import { readReplay } from "../../src/core/play/replay-reader.js";
import { WORLDS } from "../../src/worlds/index.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { ROOT } from "../support/cli.js";
import { houseText } from "../support/maps.js";
import { findTool } from "../support/tools.js";
import { agents, isAlive, until, workshop } from "./support.js";

/** Each label's shell script, and the kind of failure that it earns. */
const MISDEEDS = {
  silent: ["sleep 100", "timeout"],
  looping: ["echo s; while :; do :; done", "timeout"],
  crashing: ["exit 3", "crashed"],
  leaving: ["exit 0", "exited"],
  unflushed: ["printf s; sleep 100", "unflushed"],
  babbling: ["echo north", "nonsense"],
  bumping: ["echo N", "illegal-move"],
  endless: ["yes | tr -d '\\n'", "long-line"],
  flooding: ["yes help >&2", "flooded"],
  deaf: ["yes s", "not-reading"],
  greedy: [`"${process.execPath}" -e 'a = Buffer.alloc(3e8, 1); setInterval(() => a, 1000)'`, "memory"],
  littering: ["sleep 100 & echo $! >> ../started.log; echo F", "left-children"],
};

// Fifty time-outs each would take minutes, so they misbehave in one house, and finish at once in the others.
const script = (misdeed) =>
  `read start; read see\ncase "$start" in *"max_steps=100 max_battery=20") ${misdeed};; *) echo F;; esac\n`;
const TRAP = houseText(["WWWWW", "WD 3W", "WWWWW"], 100, 20);

const equipped = process.platform !== "win32" && findTool("python") && findTool("cpp");

test.skipIf(!equipped)(
  "a class's match, killed half way and run again, ends in a complete and correct table",
  async () => {
    const scripts = Object.entries(MISDEEDS).map(([label, [misdeed]]) => [`${label}.sh`, script(misdeed)]);
    const { run, start, path, read, results, started } = workshop({
      "maps/a-trap.house": TRAP,
      ...Object.fromEntries(scripts),
    });
    run("init", "vacuum", "python", "mine");
    run("generate", "vacuum", "--count", "50", "--size", "8", "--seed", "1", "--out", "maps");
    const unresolved = process.platform === "darwin" ? ["-undefined", "dynamic_lookup"] : [];
    const source = join(ROOT, "test", "agents", "plugins", "vacuum.cpp");
    execFileSync(findTool("cpp"), ["-std=c++17", "-shared", "-fPIC", ...unresolved, "-o", path("plugin.so"), source]);

    const champion = strongestAgent(vacuum);
    const bad = Object.keys(MISDEEDS).map((label) => `${label}=sh ${label}.sh`);
    const entered = agents(champion, "mine=python3 mine/agent.py", "plugin.so", "absent=./no-such-program", ...bad);
    const args = ["match", "maps", ...entered, "--out", "out", "--jobs", "3", "--memory-limit", "200", "--json"];
    const env = { FOGWALK_CACHE: path("cache"), MISCHIEF: "none" };
    const games = 51 * 16;

    const first = start(args, env);
    await until(() => read("out/results.jsonl").split("\n").length > games / 2);
    await first.kill();
    const before = results();
    expect(before.length).toBeLessThan(games);
    const second = start([...args, "--resume"], env);
    expect(await second.ended, second.stderr).toBe(0);
    expect(second.stderr).toContain(`${games - before.length} games to play, and ${before.length} played already.`);

    const all = results();
    const byGame = new Map(all.map((result) => [`${result.agent} ${result.map}`, result]));
    expect([all.length, byGame.size]).toEqual([games, games]);
    for (const result of before) expect(byGame.get(`${result.agent} ${result.map}`)).toEqual(result);
    for (const { replay, score } of all) expect(readReplay(read(`out/${replay}`), WORLDS).game.score).toBe(score);
    expect(byGame.get("plugin a-trap.house")).toMatchObject({ outcome: "finished", steps: 7 });

    const { rows } = JSON.parse(second.stdout);
    const best = (map) => Math.min(...all.filter((result) => result.map === map).map(({ score }) => score));
    for (const { agent, ratio } of rows) {
      const ratios = all
        .filter((result) => result.agent === agent)
        .map(({ map, score }) => (best(map) + 1) / (score + 1));
      expect(ratio).toBeCloseTo(ratios.reduce((a, b) => a + b) / 51, 12);
    }
    const failures = Object.fromEntries(rows.map(({ agent, failures }) => [agent, failures]));
    for (const [label, [, kind]] of Object.entries(MISDEEDS)) expect(failures[label], label).toEqual({ [kind]: 1 });
    expect([failures[champion], failures.mine, failures.absent]).toEqual([{}, {}, { "cannot-start": 51 }]);
    expect(rows.slice(0, 2).map(({ agent }) => agent)).toEqual([champion, "mine"]);
    expect(started()).not.toEqual([]);
    expect(started().filter(isAlive)).toEqual([]);
  },
  300_000,
);
