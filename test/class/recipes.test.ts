import { expect, it } from "vitest";
import { recipesFor } from "../../src/grading/class/recipes.js";
import { scratch } from "../support/cli.js";
import { writeFiles } from "./support.js";

const java = (body, head = "") => `${head}\nclass A { public static void main(String[] args) { ${body} } }`;

// biome-ignore format: a table
it.each([
  ["a lone script", { "ex/solve.py": "print()" }, "ex/solve.py", []],
  ["the script that reads its arguments", { "grid.py": "x = 1", "run.py": "sys.argv", "test_run.py": "sys.argv" }, "run.py", []],
  ["no one else's script", { "node_modules/a/b.js": "process.argv", "run.mjs": "go()" }, "run.mjs", []],
  ["the script that package.json names", { "package.json": '{"main": "b.js"}', "a.js": "process.argv", "b.js": "go()" }, "b.js", []],
  ["not a helper in another language", { "plot.py": "plot()", "run.js": "process.argv" }, "run.js", []],
  ["a usual name, as a guess", { "main.py": "sys.argv", "draw.py": "sys.argv" }, "main.py", ["guessed"]],
  ["nothing where nothing tells", { "a.py": "sys.argv", "b.py": "sys.argv" }, "a.py", ["ambiguous"]],
  ["Java before its tools", { "plot.py": "sys.argv", "x/y/Go.java": java("", "package x.y;") }, "x.y.Go", []],
  ["the class that reads its arguments", { "Demo.java": java(""), "Go.java": java("go(args);") }, "Go", []],
  ["no main in a comment", { "Old.java": `/*\n${java("go(args);")}\n*/`, "Go.java": java("") }, "Go", []],
  ["the class that Gradle names", { "build.gradle": "mainClass = 'B'", "A.java": java("go(args);"), "B.java": java("") }, "B", []],
  ["a starter's file, among agents", { "agent.py": "go()", "Train.java": java("go(args);") }, "agent.py", [], "agents"],
  ["a renamed module", { "bot.ts": "export default class {}", "grid.ts": "export {}" }, "bot.ts", [], "agents"],
  ["neither of two starters", { "agent.py": "go()", "agent.ts": "export default class {}" }, "agent.py", ["ambiguous"], "agents"],
])("the program to start is %s", (_, files, main, statuses, kind = "programs") => {
  const root = scratch();
  writeFiles(root, files);
  const [{ command, problems }] = recipesFor(root, Object.keys(files), { kind });
  expect([command.at(-1).replace(`${root}/`, ""), problems.map(({ status }) => status)]).toEqual([main, statuses]);
});
