import { expect, it } from "vitest";
import { recipesFor } from "../../src/grading/class/recipes.js";
import { scratch } from "../support/cli.js";
import { writeFiles } from "./support.js";

const java = (body, head = "") => `${head}\nclass A { public static void main(String[] args) { ${body} } }`;

// biome-ignore format: a table
it.each([
  ["a lone script", { "ex/solve.py": "print()" }, [["ex/solve.py"]]],
  ["the script that reads its arguments", { "grid.py": "x = 1", "run.py": "sys.argv", "test_run.py": "sys.argv" }, [["run.py"], ["grid.py"]]],
  ["no one else's script", { "node_modules/a/b.js": "process.argv", "run.mjs": "go()" }, [["run.mjs"]]],
  ["the script that package.json names", { "package.json": '{"main": "b.js"}', "a.js": "process.argv", "b.js": "go()" }, [["b.js"], ["a.js"]]],
  ["not a helper in another language", { "plot.py": "plot()", "run.js": "process.argv" }, [["run.js"], ["plot.py"]]],
  ["a usual name, with the script that it calls", { "main.py": "cli.go()", "cli.py": "sys.argv" }, [["main.py", "cli.py"]]],
  ["Java before its tools", { "plot.py": "sys.argv", "x/y/Go.java": java("", "package x.y;") }, [["x.y.Go"], ["plot.py"]]],
  ["the class that reads its arguments", { "Demo.java": java(""), "Go.java": java("go(args);") }, [["Go"], ["Demo"]]],
  ["no main in a comment", { "Old.java": `/*\n${java("go(args);")}\n*/`, "Go.java": java("") }, [["Go"]]],
  ["the class that Gradle names", { "build.gradle": "mainClass = 'B'", "A.java": java("go(args);"), "B.java": java("") }, [["B"], ["A"]]],
  ["a starter's file alone, among agents", { "agent.py": "go()", "Train.java": java("go(args);") }, [["agent.py"]], "agents"],
  ["a renamed module", { "bot.ts": "export default class {}", "grid.ts": "export {}" }, [["bot.ts"]], "agents"],
  ["both of two starters", { "agent.py": "go()", "agent.ts": "export default class {}" }, [["agent.py", "agent.ts"]], "agents"],
])("the first program to try is %s", (_, files, due, kind = "programs") => {
  const root = scratch();
  writeFiles(root, files);
  const started = ({ command }) => command.at(-1).replace(`${root}/`, "");
  expect(recipesFor(root, Object.keys(files), { kind }).map((rivals) => rivals.map(started))).toEqual(due);
});
