import "./support.js";
import { join } from "node:path";
import { expect, test } from "vitest";
import { resolveEntrants } from "../../src/arena/agents/entrant.js";
import { UserError } from "../../src/system/user-error.js";
import { WORLDS } from "../../src/worlds/index.js";
import { scratch } from "../support/cli.js";

const resolved = (...specs) => resolveEntrants(specs, WORLDS);

test.for([
  ["random", { label: "random", kind: "built-in", name: "random" }],
  ["v1.2-b=random", { label: "v1.2-b", kind: "built-in", name: "random" }],
  ["José=random", { label: "José", name: "random" }],
  ["Jose\u0301 = random", { label: "José", name: "random" }],
  ["Team 7 (late)=sh bot.sh", { label: "Team 7 (late)", words: ["sh", "bot.sh"] }],
  ...["Team 7: late", "ana@uni.edu", "v1.2 [new]", "ジョン・スミス", "مریم\u200cسادات", "Ana – Bo", "🤖 bot!"].map(
    (label) => [`${label}=random`, { label, name: "random" }],
  ),
  ["shh package.json plan=random", { words: ["shh", "package.json", "plan=random"] }],
  ["new package.json=sh bot.sh", { label: "new package.json", words: ["sh", "bot.sh"] }],
  ["DP=sh sh", { label: "DP" }],
  ["test run=random", { label: "test run", name: "random" }],
  ["sh bot.sh depth=3", { words: ["sh", "bot.sh", "depth=3"] }],
  ["env DEPTH=3 sh bot.sh", { words: ["env", "DEPTH=3", "sh", "bot.sh"] }],
  ["./bot plan=random", { words: ["./bot", "plan=random"] }],
  ["python3 bot.py --depth=3", { label: "python3 bot.py --depth=3", words: ["python3", "bot.py", "--depth=3"] }],
  ["mine=node 'my bot.js'", { label: "mine", kind: "command", words: ["node", "my bot.js"] }],
  ["x=run $HOME *.py; ls | cat", { words: ["run", "$HOME", "*.py;", "ls", "|", "cat"] }],
])("%s is understood", async ([spec, entrant]) => {
  expect(await resolved(spec)).toMatchObject([entrant]);
});

test.for([
  [["mine="], "needs a built-in name"],
  [["DEPTH=3 sh bot.sh"], 'as in --agent "mine=env DEPTH=3 sh …"'],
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
