import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, relative } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderOf } from "../../src/arena/agents/folder.js";
import { readSpecs } from "../../src/arena/agents/spec.js";
import { shownFiles } from "../../src/system/sandbox/shown.js";
import { WORLDS } from "../../src/worlds/index.js";
import { ROOT, scratch } from "../support/cli.js";
import { mazeText, plainText } from "../support/maps.js";

/** Which of these files are in the agent's folder. */
function shownOf(agent, files) {
  const cwd = realpathSync(scratch());
  process.chdir(cwd);
  onTestFinished(() => process.chdir(ROOT));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(name), { recursive: true });
    writeFileSync(name, text);
  }
  const shown = shownFiles(folderOf(readSpecs([agent], [])[0], WORLDS));
  return [...new Set(shown.map(({ path }) => relative(cwd, path)))].sort();
}

test.for([
  ["java -cp build:lib/* Bot", ["build/Bot.class", "lib/a.jar"]],
  ["python3 team/a.py --table=data/q.bin", ["data/q.bin", "team/.env", "team/a.py", "team/logs/w.txt"]],
  ["env PYTHONPATH=lib python3 team/a.py", ["lib/chart.py", "team/a.py"]],
  ["sh -c 'python3 team/a.py'", ["team/a.py", "team/chart.py"]],
  ["other/bin/python team/a.py", ["team/a.py"]],
  ["team/bot", ["team/bot", "team/table"]],
  ["team/a.js", ["team/a.js", "team/table.json"]],
  ["other/a.so", ["other/a.so"]],
])("the folder of %s holds %j", ([agent, own]) => {
  const files = Object.fromEntries([...own, "other/bin/python", "other/b.so", "notes.txt"].map((name) => [name, ""]));
  expect(shownOf(agent, files)).toEqual(own);
});

test("maps, results and what git and Python keep are no part of it", () => {
  const own = { "bot.py": "MaxSteps = 1", "settings.txt": "max_steps = 5\nmax_battery_steps = 3\n" };
  const others = {
    ...{ "maps/1.maze": mazeText(["@$"]), "h.txt": plainText(["D1"]), "game.json": '{"format":"fogwalk-replay"' },
    ...{
      "out/match.json": '{"format":"fogwalk-match"',
      "out/summary.csv": "",
      ".git/HEAD": "",
      "__pycache__/a.pyc": "",
    },
  };
  expect(shownOf("python3 -m bot", { ...own, ...others })).toEqual(Object.keys(own));
});

test.for(["", "/usr/bin:/bin"])("a label is a label with the PATH %j", (path) => {
  vi.stubEnv("PATH", path);
  onTestFinished(() => vi.unstubAllEnvs());
  expect(readSpecs(["test 2=bot.py", "sh team=./bot", "python3 bot.py depth=3"], [])).toMatchObject([
    { label: "test 2", words: ["bot.py"] },
    { label: "sh team", words: ["./bot"] },
    { words: ["python3", "bot.py", "depth=3"] },
  ]);
});
