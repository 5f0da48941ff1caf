import "./support.js";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect, onTestFinished, test } from "vitest";
import { GameLog } from "../../src/arena/agents/log.js";
import { MAX_LOG_TEXT } from "../../src/core/limits.js";
import { agents, lane, toPlay, until, workshop } from "../match/support.js";
import { BIN } from "../support/cli.js";
import { findTool } from "../support/tools.js";
import { WINDOWS } from "./support.js";

const TALKER = `n=0; while read word rest; do case $word in
  see) printf "turn $n\\n\\033[31mé" >&2; echo R; n=$((n+1));;
  end) echo bye >&2;;
esac; done`;
const FILES = { "maps/1.maze": lane(2), "bot.sh": TALKER };
const LOG = [
  [0, "turn 0\n\x1b[31mé"],
  [1, "turn 1\n\x1b[31mé"],
  [2, "bye\n"],
];
const GAME = ["maze", "maps/1.maze", "moves.txt"];

describe.skipIf(WINDOWS)("--log", () => {
  test("shows a single game's standard error by step, and keeps it in the replay", () => {
    const { run, read } = workshop(FILES);
    const { stderr } = run(...GAME, "--agent", "sh bot.sh", "--log", "--replay", "game.json");
    expect(stderr).toBe("[step 0] turn 0\n[step 0] é\n[step 1] turn 1\n[step 1] é\n[step 2] bye\n");
    expect(JSON.parse(read("game.json")).log).toEqual(LOG);
  });

  test("has a match keep each game's, and play again those that have none", () => {
    const { match, read, results } = workshop(FILES);
    const log = () => JSON.parse(read(`out/${results()[0].replay}`)).log;
    match("maps", ...agents("sh bot.sh"));
    expect(log()).toBeUndefined();
    expect(toPlay(match("maps", ...agents("sh bot.sh"), "--log", "--resume"))).toBe(1);
    expect(log()).toEqual(LOG);
  });

  test.each([1, 5000])("keeps the start and the end of a log past its limit, over %i steps", (steps) => {
    const log = new GameLog();
    for (let line = 0; line < 5000; line++) log.add(line % steps, "x".repeat(1000));
    log.add(steps - 1, "KeyError");
    const text = log.forReplay().log.reduce((all, [, piece]) => all + piece, "");
    expect(text.length).toBeLessThan(MAX_LOG_TEXT);
    expect(text).toMatch(/^x{490000,}\n\(The replay leaves out the middle of the log\.\)\nx{490000,}KeyError$/);
  });
});

describe.skipIf(WINDOWS)("--debug", () => {
  test("lifts the time limits", () => {
    const { run } = workshop({ ...FILES, "bot.sh": `sleep 0.5; ${TALKER}` });
    expect(run(...GAME, "--agent", "sh bot.sh", "--startup-timeout", "0.05", "--debug").status).toBe(0);
  });

  test.skipIf(!findTool("python"))("lets breakpoint() in the Python starter have the terminal", async () => {
    const { run, read, write, cwd } = workshop({ "maps/1.maze": lane(1) });
    run("init", "maze", "python", ".");
    write(
      "agent.py",
      read("agent.py").replace(
        "    word, *pairs = line.split()\n",
        '$&    if word == "start":\n        breakpoint()\n',
      ),
    );
    const inTerminal = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";
    const game = [process.execPath, BIN, ...GAME, "--agent", "python3 agent.py", "--debug"];
    const terminal = spawn("python3", ["-c", inTerminal, ...game], { cwd });
    onTestFinished(() => terminal.kill());
    let screen = "";
    terminal.stdout.on("data", (text) => (screen += text));
    await until(() => screen.includes("(Pdb)"));
    terminal.stdin.write("p pairs[0]\ncontinue\n");
    expect((await once(terminal, "close"))[0], screen).toBe(0);
    expect(screen).toContain("'world=maze'");
  });
});
