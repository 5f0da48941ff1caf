import "./support.js";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { quote } from "shlex";
import { expect, onTestFinished, test } from "vitest";
import { resolveEntrants } from "../../src/arena/agents/entrant.js";
import { UserError } from "../../src/system/user-error.js";
import { WORLDS } from "../../src/worlds/index.js";
import { workshop } from "../match/support.js";
import { scratch } from "../support/cli.js";

const resolved = (...specs) => resolveEntrants(specs, WORLDS);

test.for([
  ["random", { label: "random", kind: "built-in", name: "random" }],
  ["v1.2-b=random", { label: "v1.2-b", kind: "built-in", name: "random" }],
  ["python3 bot.py --depth=3", { label: "python3 bot.py --depth=3", words: ["python3", "bot.py", "--depth=3"] }],
  ["mine=node 'my bot.js'", { label: "mine", kind: "command", words: ["node", "my bot.js"] }],
  ["x=run $HOME *.py; ls | cat", { words: ["run", "$HOME", "*.py;", "ls", "|", "cat"] }],
])("%s is understood", async ([spec, entrant]) => {
  expect(await resolved(spec)).toMatchObject([entrant]);
});

test.for([
  [["mine="], "needs a built-in name"],
  [["Randon"], "Did you mean random?"],
  [["python3 'bot.py"], "Cannot split"],
  [["gone.ts"], "Cannot read gone.ts: no such file"],
  [["gone.cpp"], "Cannot read gone.cpp: no such file"],
  [["gone.so"], "Cannot read gone.so: no such file"],
  [[import.meta.dirname], "holds no plug-ins"],
  [["a=random", "a=./bot"], 'Two agents are called "a"'],
])("%j is refused", async ([specs, message]) => {
  const error = await resolved(...specs).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toContain(message);
});

test("modules of the same name are told apart by their paths", async () => {
  const paths = [1, 2].map(() => join(scratch({ "bot.js": "" }), "bot.js"));
  expect(await resolved(paths[0])).toMatchObject([{ label: "bot" }]);
  expect((await resolved(...paths)).map(({ label }) => label)).toEqual(paths);
});

test("a module's fingerprint follows its files and imports, and not its place", async () => {
  async function fingerprint(helper) {
    const folder = scratch({ "bot.ts": 'export { default } from "./helper.js";', "helper.ts": helper });
    return (await resolved(join(folder, "bot.ts")))[0].fingerprint;
  }
  expect(await fingerprint("export default 1;")).toBe(await fingerprint("export default 1;"));
  expect(await fingerprint("export default 1;")).not.toBe(await fingerprint("export default 2;"));
});

test("a command's fingerprint follows its words and the files that they name", async () => {
  const path = join(scratch({ "bot.py": "1" }), "bot.py");
  const fingerprint = async (spec) => (await resolved(`${spec} ${quote(path)}`))[0].fingerprint;
  const first = await fingerprint("python3");
  expect(await fingerprint("labelled=python3")).toBe(first);
  expect(await fingerprint("python3 -O")).not.toBe(first);
  writeFileSync(path, "2");
  expect(await fingerprint("python3")).not.toBe(first);
});

test.for([
  ["python3 team/a.py", { "team/a.py": "import os, chart", "team/chart.py": "from .cell import X" }, "team/cell.py"],
  ["python3 team/a.py", { "team/a.py": "\uFEFFfrom lib import (\r\n  chart,\r\n)" }, "team/lib/chart.py"],
  ["python3 team/a.py", { "team/a.py": "import lib.chart", "team/lib/__init__.py": "import top" }, "team/top.py"],
  ["python3 -m team.a", { "team/a.py": "from team import chart" }, "team/chart.py"],
  ["node team/a.cjs", { "team/a.cjs": "require('../common/my chart.v2')" }, "common/my chart.v2.js"],
  ["node team/a.mjs", { "team/a.mjs": 'import "./lib/é.mjs"' }, "team/lib/é.mjs"],
  ["java team/Agent.java", { "team/Agent.java": "class Agent { Chart chart; }" }, "team/Chart.java"],
  ["java -cp team Agent", { "team/Agent.class": "\xca\x01\0\x07Agent$1\x07" }, "team/Agent$1.class"],
  ["sh team/run.sh", { "team/run.sh": 'exec python3 "$(dirname "$0")/a.py" 2> a.log' }, "team/a.py"],
  ["./sandbox team python3 a.py", { "team/a.py": "import chart" }, "team/chart.py"],
])("the fingerprint of %s follows what it imports, and nothing else", async ([spec, files, imported]) => {
  const { cwd, write } = workshop({ ...files, [imported]: "1" });
  const before = process.cwd();
  process.chdir(cwd);
  onTestFinished(() => process.chdir(before));
  const fingerprint = async () => (await resolved(spec))[0].fingerprint;
  const first = await fingerprint();
  for (const name of ["rival.py", "rival.js", "Rival.java", "Rival.class", "a.log", "chart.txt"])
    write(`team/${name}`, "");
  expect(await fingerprint()).toBe(first);
  write(imported, "2");
  expect(await fingerprint()).not.toBe(first);
});
