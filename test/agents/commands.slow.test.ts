import "./support.js";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { quote } from "shlex";
import { describe, expect, test } from "vitest";
import { corridor } from "../../examples/corridor/index.js";
import { printReplay } from "../../src/core/contract/replay.js";
import { play } from "../../src/core/play/referee.js";
import { readReplay } from "../../src/core/play/replay-reader.js";
import { WORLDS } from "../../src/worlds/index.js";
import { BIN, fogwalk, scratch } from "../support/cli.js";
import { drawnHouse, houseText } from "../support/maps.js";
import { findTool } from "../support/tools.js";
import { FAILED_SCORE, HOUSE_ROWS, playSpec, shell, WINDOWS } from "./support.js";

const NODE = quote(process.execPath);
/** Answers the first `see` well. */
const FIRST = "read start; read see; echo s; read see;";
const STAY = 'while read word rest; do if [ "$word" = see ]; then';

test.for(WORLDS)("a $name agent plays the same game over a pipe as in this process", async (world) => {
  const map = world.generate({ seed: 3, size: 8 });
  const spec = `piped=${NODE} ${quote(BIN)} agent ${world.name} random`;
  expect(await playSpec(spec, { world, map })).toEqual(play(world, map, world.agents.random, { record: "piped" }));
});

describe.skipIf(WINDOWS)("a command", () => {
  test.concurrent.for([
    ["never answers", "sleep 100", { startup: 0.2 }, "timeout", "no first answer within 0.2 s (--startup-timeout)"],
    ["falls silent", shell(`${FIRST} sleep 100`), { step: 0.2 }, "timeout", "flush standard output after each answer"],
    ["loops for ever", shell(`${FIRST} while :; do :; done`), { step: 0.2 }, "timeout", "After 1 step it was sent"],
    ["is slow all through", shell(`${STAY} sleep 0.1; echo s; fi; done`), { game: 0.3 }, "too-slow", "--game-timeout"],
    ["crashes", shell(`${FIRST} echo oh no >&2; exit 3`), {}, "crashed", /status 3[\s\S]*error:\n {2}oh no$/],
    ["is killed", shell(`${FIRST} kill -9 $$`), {}, "crashed", "killed by SIGKILL"],
    ["exits early", shell(`${FIRST} exit`), {}, "exited", "before the game was over"],
    ["exits, and its child keeps the pipe", shell(`${FIRST} sleep 100 & exit`), {}, "exited", "After 1 step"],
    ["leaves a child behind", shell("sleep 100 & echo F"), {}, "left-children", /left processes running[^\n]*$/],
    ["does not exist", "no-such-program --fast", {}, "cannot-start", "neither a program on the PATH nor a built-in"],
    ["is not executable", quote(join(import.meta.dirname, "plugins", "mischief.h")), {}, "cannot-start", "interpreter"],
    ["leaves out the newline", shell("printf 's\\ns'; sleep 100"), { step: 0.2 }, "unflushed", '"s" came'],
    ["answers nonsense", shell(`${FIRST} echo north`), {}, "nonsense", /"north" is not an action.*\nAfter 1 step/],
    ["answers an empty line", shell(`${FIRST} echo`), {}, "nonsense", 'and "" came back'],
    ["walks into a wall", shell(`${FIRST} echo N`), {}, "illegal-move", 'battery=20", and "N" came back'],
    ["prints one endless line", shell("yes | tr -d '\\n'"), {}, "long-line", "65,536 characters"],
    ["floods standard error", shell("yes help >&2"), { startup: 2 }, "flooded", /( {2}help\n){11} {2}help$/],
    ["prints only remarks", "yes '# hmm'", { startup: 0.3 }, "timeout", "no first answer"],
    ["never reads its input", "yes s", {}, "not-reading", "without reading its input"],
    ["eats memory", `${NODE} -e 'for (a = []; ; ) a.push(Buffer.alloc(1e6, 1))'`, { memory: 150 }, "memory", "150 MiB"],
    [
      "has a child that eats memory",
      shell(`${NODE} -e 'a = Buffer.alloc(2e8, 1); setInterval(() => a, 1000)'; true`),
      { memory: 150 },
      "memory",
      "--memory-limit",
    ],
  ])("that %s loses its game", async ([, spec, limits, kind, message]) => {
    const { outcome, score, failure, replay } = await playSpec(spec, limits);
    expect({ outcome, score, kind: failure.kind }).toEqual({ outcome: "failed", score: FAILED_SCORE, kind });
    expect(failure.message).toMatch(message);
    expect(readReplay(printReplay(replay), WORLDS).ok).toBe(true);
  });

  test.skipIf(!findTool("python"))("that forgets to flush is told so", async () => {
    const script = "import sys\nfor line in sys.stdin:\n  if line.startswith('see'): print('s')";
    const { failure } = await playSpec(`python3 -E -c ${quote(script)}`, { startup: 3 });
    expect(failure).toMatchObject({ kind: "unflushed", message: expect.stringContaining("flush standard output") });
  });

  test("that keeps pace without reading is stopped once its input has piled up", async () => {
    const map = drawnHouse(HOUSE_ROWS, 1_000_000);
    const script = "setInterval(() => console.log('s\\n'.repeat(9) + 's'), 10)";
    const { failure } = await playSpec(`${NODE} -e ${quote(script)}`, { map });
    expect(failure.kind).toBe("not-reading");
  });

  test("may log a great deal, pad its answers, and be killed with its children after the end", async () => {
    const script = `${STAY} yes log | head -c 100000 >&2; printf ' s \\r\\n'; fi; done; sleep 100 & sleep 100`;
    const map = drawnHouse(HOUSE_ROWS, 20);
    expect(await playSpec(shell(script), { map })).toMatchObject({ outcome: "working", steps: 20 });
  });

  test("may have a child that ends soon after it", async () => {
    const script = "(while kill -0 $$; do :; done; sleep 0.05) 2>/dev/null & echo F";
    expect(await playSpec(shell(script))).toMatchObject({ outcome: "finished" });
  });

  test("has its remarks kept with their steps", async () => {
    const { replay } = await playSpec(shell(`${FIRST} echo '# all done'; echo F`));
    expect(replay.remarks).toEqual([[1, "all done"]]);
  });

  test("has its error shown above however deep a stack trace", async () => {
    const { failure } = await playSpec(shell("(echo NullPointerException; yes '\tat A.b' | head -n 99) >&2; exit 1"));
    expect(failure.message).toMatch(/NullPointerException(\n +at A\.b){4}\n +…$/);
  });

  test.for([
    ["\tat java.base/java.util.Objects.checkIndex(Objects.java:361)", "at Agent.act(Agent.java:22)"],
    ["    at Object.openSync (node:fs:573:18)", "at act (/bot.js:3:9)"],
  ])("has its own frame shown below those of its runtime: %s", async ([theirs, own]) => {
    const { failure } = await playSpec(shell(`(echo Oops; yes '${theirs}' | head -n 6; echo '  ${own}') >&2; exit 1`));
    expect(failure.message).toContain(`  Oops\n    ${own}`);
  });

  test("is told of --debug where pdb answers for it", async () => {
    const { failure } = await playSpec(shell("echo '> /bot.py(14)act()'; cat > /dev/null"));
    expect(failure.message).toMatch(/play a single game with --debug\.$/);
  });

  test("cannot send the terminal commands through its log", async () => {
    const { failure } = await playSpec(shell("printf '\\033[31mred\\007\\033' >&2; exit 1"));
    expect(failure.message).toMatch(/\n {2}[^\p{Cc}]+$/u);
  });

  test("plays a world that the arena has never heard of", async () => {
    const map = corridor.generate({ seed: 1 });
    const { failure } = await playSpec(shell("read a; read b; echo $a >&2; echo what"), { world: corridor, map });
    expect(failure.message).toContain(corridor.spaces.actions.describe());
    expect(failure.message).toContain("start world=corridor");
  });

  test("hears the whole game, and neither the map's path nor the world's seed", () => {
    const cwd = scratch({ "hidden-name.house": houseText(HOUSE_ROWS) });
    const spy = shell('env > heard; echo "$0 $*" >> heard; read a; read b; echo F; echo "$a" >> heard; cat >> heard');
    const args = ["vacuum", "hidden-name.house", "--seed", "918273645", "--agent", spy];
    // This is where `npm run` keeps its command line.
    const env = { ...process.env, npm_lifecycle_script: args.join(" ") };
    expect(fogwalk(args, { cwd, env }).status).toBe(0);
    const heard = readFileSync(join(cwd, "heard"), "utf8");
    expect(heard).toMatch(/start world=vacuum protocol=1 seed=\d+ max_steps=100 .*\nend outcome=finished steps=0\n$/);
    expect(heard).not.toMatch(/hidden-name|918273645/);
  });

  test("is held to the limits on the command line", () => {
    const cwd = scratch({ "a.house": houseText(HOUSE_ROWS) });
    const run = (limit) =>
      fogwalk(["vacuum", "a.house", "--agent", "slow=sleep 100", "--startup-timeout", limit], { cwd });
    expect(run("0.1")).toMatchObject({ status: 1, stderr: expect.stringMatching(/slow failed \(timeout\).* 0.1 s/) });
    expect(run("0").stderr).toContain("Give seconds");
  });
});
