import "../agents/support.js";
import { chmodSync, cpSync, linkSync, mkdirSync, rmSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { resolveEntrants } from "../../src/arena/agents/entrant.js";
import { AgentVersion, differences } from "../../src/arena/match/agent-version.js";
import { MAX_AGENT_BYTES, MAX_AGENT_FILES } from "../../src/core/limits.js";
import { WORLDS } from "../../src/worlds/index.js";
import { ROOT } from "../support/cli.js";
import { plainText } from "../support/maps.js";
import { lane, workshop } from "./support.js";

function inside(files) {
  const shop = workshop(files);
  process.chdir(shop.cwd);
  onTestFinished(() => process.chdir(ROOT));
  return shop;
}
const versionOf = async (spec) => new AgentVersion((await resolveEntrants([spec], WORLDS))[0], WORLDS);

test.for([
  ["java -cp build:lib Bot", { "build/Bot.class": "", "lib/a.jar": "" }, "build/Helper.class"],
  ["java -cp build:lib/* Bot", { "build/Bot.class": "" }, "lib/a.jar"],
  ["java Bot team", { "Bot.class": "", "team/notes": "" }, "Bot.class"],
  ["python3 team/a.py", { "team/a.py": "" }, "team/weights.npy"],
  ["python3 team/a.py", { "team/a.py": "__import__('b' + 'rain')" }, "team/brain.py"],
  ["python3 team/a.py", { "team/a.py": "" }, "team/lib/deep/chart.py"],
  ["python3 team/a.py", { "team/a.py": "" }, "team/.env"],
  ["python3 team/a.py --table=data/q.bin", { "team/a.py": "" }, "data/q.bin"],
  ["python3 -m team.a", { "team/a.py": "" }, "team/chart.py"],
  ["env PYTHONPATH=lib python3 team/a.py", { "team/a.py": "" }, "lib/chart.py"],
  ["sh -c 'cd . && python3 team/a.py'", { "team/a.py": "" }, "team/chart.py"],
  ["node team/a.cjs", { "team/a.cjs": "require('../common/my chart.v2')" }, "common/my chart.v2.js"],
  ["node team/a.cjs", { "team/a.cjs": "require('../util')" }, "util.js"],
  ["./sandbox team python3 a.py", { "team/a.py": "" }, "team/chart.py"],
  ["team/bot", { "team/bot": "" }, "team/table"],
  ["team/a.js", { "team/a.js": "export default 1" }, "team/table.json"],
])("%s has changed when a file in its folders has", async ([spec, files, changed]) => {
  const { write } = inside({ ...files, [changed]: "1" });
  const first = await versionOf(spec);
  expect((await versionOf(`label=${spec}`)).fingerprint).toBe(first.fingerprint);
  write(changed, "2");
  const second = await versionOf(spec);
  expect(second.fingerprint).not.toBe(first.fingerprint);
  expect(differences(first.files, second.files).map(([name]) => second.pathOf(name))).toEqual([join(changed)]);
});

test("its words count, and so do a file's name and whether it may be run", async () => {
  const { write } = inside({ bot: "", a: "1" });
  const prints = [await versionOf("./bot"), await versionOf("./bot -O")];
  chmodSync("bot", 0o755);
  prints.push(await versionOf("./bot"));
  rmSync("a");
  write("b", "1");
  prints.push(await versionOf("./bot"));
  expect(new Set(prints.map(({ fingerprint }) => fingerprint)).size).toBe(4);
});

test("maps, results, logs, installed packages and other folders are no part of it, so that a copy agrees", async () => {
  const settings = "max_steps = 5\nmax_battery_steps = 3\n";
  const own = { "team/bot.py": "MaxSteps = 1", "team/settings.txt": settings };
  const { write } = inside({
    ...own,
    ...{ "team/maps/1.maze": lane(1), "team/h.txt": plainText(["D1"]), "team/bad.house": "" },
    ...{ "team/out/summary.csv": "", "team/a.log": "", "team/logs/1.txt": "", "team/.git/HEAD": "" },
    ...{ "team/__pycache__/a.pyc": "", "team/venv/pyvenv.cfg": "", "team/node_modules/a.js": "", "rival/bot.py": "" },
    ...{ "team/.bot.py.swp": "", "team/game.html": "", "team/game.json": '{"format":"fogwalk-replay"' },
  });
  write("team/out/match.json", '{\n  "format": "fogw');
  symlinkSync(".", "team/loop");
  symlinkSync("nowhere", "team/dangling");
  const version = await versionOf("python3 team/bot.py");
  expect(Object.keys(version.files)).toEqual(Object.keys(own));
  inside(own);
  expect((await versionOf("python3 team/bot.py")).fingerprint).toBe(version.fingerprint);
});

test("a module is the same in any place, and an interpreter brings no folder", async () => {
  inside({ "a/bot.js": "export default 1", "a/table": "", "tools/bin/python": "", "tools/bin/other": "" });
  cpSync("a", "b/c", { recursive: true });
  expect((await versionOf("a/bot.js")).fingerprint).toBe((await versionOf("b/c/bot.js")).fingerprint);
  expect(Object.keys((await versionOf("tools/bin/python a/bot.js")).files)).toEqual([
    "a/bot.js",
    "a/table",
    "tools/bin/python",
  ]);
});

test("a folder of too many files or bytes is not read, and only the files that are named count", async () => {
  inside({ "big/bot.py": "", "big/film": "", "many/bot.py": "" });
  truncateSync("big/film", MAX_AGENT_BYTES + 1);
  mkdirSync("many/deep");
  for (let file = 0; file < MAX_AGENT_FILES; file++) linkSync("many/bot.py", `many/deep/${file}`);
  for (const path of ["big/bot.py", "many/bot.py"]) {
    const { checked, files } = await versionOf(`python3 ${path}`);
    expect([checked, Object.keys(files)]).toEqual([false, [path]]);
  }
});
