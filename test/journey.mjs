// A student's first day, typed into the system's own shell. It needs only a build, Node and Python, so it runs on any
// system: `node test/journey.mjs`.
import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

const WINDOWS = process.platform === "win32";
const PYTHON = WINDOWS ? "python" : "python3";
const ROOT = fileURLToPath(new URL("..", import.meta.url));
const CLI = join(ROOT, "dist", "cli.cjs");

const home = mkdtempSync(join(tmpdir(), "my homework "));
after(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
cpSync(join(ROOT, "examples"), join(home, "examples"), { recursive: true });
mkdirSync(join(home, "bin"));

/** Writes a script of this system's that passes its arguments on to a command, and returns its name. */
function script(stem, command) {
  const [name, text] = WINDOWS ? [`${stem}.cmd`, `@${command} %*\r\n`] : [stem, `#!/bin/sh\nexec ${command} "$@"\n`];
  writeFileSync(join(home, name), text, { mode: 0o755 });
  return name;
}
script("bin/fogwalk", `"${process.execPath}" "${CLI}"`);
process.env.PATH = [join(home, "bin"), process.env.PATH].join(delimiter);
process.env.FOGWALK_CACHE = join(home, "cache");

/** Returns all that the line printed. */
function type(line, status = 0, input = "") {
  const ended = spawnSync(line, { shell: true, cwd: home, encoding: "utf8", input, timeout: 300_000 });
  const printed = ended.stdout + ended.stderr;
  equal(ended.status, status, `${line}\n${printed}`);
  return printed;
}

test("the three programs", () => {
  match(type("fogwalk maze examples/garden.maze moves.txt --replay game.json"), /^Succeeded in \d+ steps/);
  match(type("fogwalk check examples/garden.maze moves.txt"), /is true/);
  match(type("fogwalk view game.json --no-open"), /\.html/);
  match(type("fogwalk vacuum examples/flat.house"), /The house is clean/);
  match(type("fogwalk dungeon 4 6 6 30 true 5 --no-demo", 0, "p\r\nq\r\n"), /Result: quit/);
  deepEqual(
    readdirSync(home).filter((name) => name.startsWith(".")),
    [],
  );
});

test("a starter, and the commands that init prints", () => {
  const steps = type("fogwalk init vacuum python").match(/^ +fogwalk (?!view).*/gm);
  for (const step of steps) type(step.replace("--count 20", "--count 3 --size 6"));
  doesNotMatch(readFileSync(join(home, "vacuum-results", "results.jsonl"), "utf8"), /failure/);
  match(type("fogwalk compare vacuum-results mine champion"), /Of 3 maps/);
  writeFileSync(join(home, "crash.py"), "1 / 0\n");
  match(type(`fogwalk hunt vacuum --agent "${PYTHON} crash.py" --games 10`, 1), /ZeroDivisionError/);
});

test("an agent that is a script", () => {
  const agent = script("my bot", `${PYTHON} vacuum-agent/agent.py`);
  match(type(`fogwalk vacuum examples/flat.house --agent "./${agent}"`), /Score: /);
});

test("the advice for an agent without its interpreter can be pasted", () => {
  copyFileSync(join(home, "vacuum-agent", "agent.py"), join(home, "my bot.py"));
  const [advice] = /--agent ".*?"/.exec(type('fogwalk vacuum examples/flat.house --agent "my bot.py"', 1));
  match(type(`fogwalk vacuum examples/flat.house ${advice}`), /Score: /);
});

test("a program is graded as an executable, a script, or a file named by a bare word", () => {
  const program = `require("child_process").spawnSync(process.execPath, [${JSON.stringify(CLI)}, "maze", ...process.argv.slice(2)], { stdio: "inherit" });`;
  writeFileSync(join(home, "Main"), program);
  if (WINDOWS) copyFileSync(process.execPath, join(home, "maze.exe"));
  const [first] = type("fogwalk grade maze --list").match(/\S+\/\S+/);
  for (const command of [WINDOWS ? "./maze Main" : "node Main", `./${script("run", "fogwalk maze")}`])
    match(type(`fogwalk grade maze --only ${first} --game-timeout 60 -- ${command}`), /\b1 of 1\b/);
});

test("what needs Linux says so before it starts", { skip: process.platform === "linux" }, () => {
  match(type("fogwalk match examples --agent baseline --sandbox --out boxed", 1), /Linux.*WSL/s);
  if (WINDOWS) match(type("fogwalk class maze examples --no-sandbox --out marks", 1), /Linux.*WSL/s);
  deepEqual(
    readdirSync(home).filter((name) => name === "marks" || name === "boxed"),
    [],
  );
});
