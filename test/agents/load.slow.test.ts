import "./support.js";
import { spawn } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ProgramClock } from "../../src/system/clock.js";
import { runToEnd } from "../../src/system/run-to-end.js";
import { agents, lane, until, workshop } from "../match/support.js";
import { scratch } from "../support/cli.js";
import { findTool } from "../support/tools.js";
import { playSpec, shell } from "./support.js";

const LINUX = process.platform === "linux";

/** Starts busy loops on one core, and returns its number. */
function crowdedCore(loops) {
  const core = /Cpus_allowed_list:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1];
  for (let loop = 0; loop < loops; loop++) {
    // Each ends by itself if this process does.
    const script = `while kill -0 ${process.pid}; do :; done`;
    const child = spawn("taskset", ["-c", core, "sh", "-c", script], { detached: true, stdio: "ignore" });
    onTestFinished(() => child.kill("SIGKILL"));
  }
  return core;
}

/** A Python agent that runs this before its second answer. */
function pythonAgent(work) {
  const path = join(scratch(), "bot.py");
  const script = `
import os, sys, threading, time
def compute(seconds=0.15):
    end = time.thread_time() + seconds
    while time.thread_time() < end: pass
def in_thread():
    thread = threading.Thread(target=compute); thread.start(); thread.join()
def in_child():
    if os.fork() == 0: compute(); os._exit(0)
    os.wait()
input(); input(); print("s", flush=True); input()
${work}
print("F", flush=True); input()`;
  writeFileSync(path, script);
  return `python3 ${path}`;
}

describe.skipIf(!LINUX || !findTool("python"))("beside busy loops", () => {
  test.for(["compute()", "in_thread()", "in_child()"])("%s for 0.15 s is within 0.5 s", async (work) => {
    const spec = pythonAgent(`os.sched_setaffinity(0, [${crowdedCore(8)}]); ${work}`);
    expect((await playSpec(spec, { step: 0.5, game: 0.5 })).failure).toBeUndefined();
  });

  test.for(["compute(100)", "time.sleep(100)", "while True: in_child()"])("%s still runs out of time", async (work) => {
    const spec = pythonAgent(`os.sched_setaffinity(0, [${crowdedCore(2)}])\n${work}`);
    expect((await playSpec(spec, { step: 0.2 })).failure.message).toContain("no answer within 0.2 s");
  });

  test("a program that runs to its end is not charged either", async () => {
    const script = `import os, time
os.sched_setaffinity(0, [${crowdedCore(8)}]); end = time.process_time() + 0.2
while time.process_time() < end: pass`;
    expect(await runToEnd(["python3", "-c", script], { seconds: 1 })).toMatchObject({ status: 0, timedOut: false });
  });
});

describe.skipIf(!LINUX)("being stopped", () => {
  test("costs an agent no time", async () => {
    const file = join(scratch(), "pid");
    const script = `read l; read l; echo s; read l; echo $$ > ${file}; kill -STOP $$; echo F; read l`;
    const game = playSpec(shell(script), { step: 0.3, game: 0.3 });
    await until(() => existsSync(file));
    await sleep(1000);
    process.kill(Number(readFileSync(file, "utf8")), "SIGCONT");
    expect((await game).failure).toBeUndefined();
  });

  test("ends at the backstop", async () => {
    const child = spawn("sleep", ["100"]);
    onTestFinished(() => child.kill("SIGKILL"));
    child.kill("SIGSTOP");
    await until(() => /\) T /.test(readFileSync(`/proc/${child.pid}/stat`, "utf8")));
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    const expire = vi.fn();
    new ProgramClock(() => [child.pid]).deadline(0.5, expire);
    vi.advanceTimersByTime(14_000);
    expect(expire).not.toHaveBeenCalled();
    vi.advanceTimersByTime(2000);
    expect(expire).toHaveBeenCalledExactlyOnceWith(true);
  });

  test("by Ctrl-Z costs a match no game", async () => {
    // It stops its referee in the middle of the game, as Ctrl-Z does.
    const bot =
      "read l; read l; echo R; read l; kill -STOP $PPID; echo $PPID > .stopped; echo R; read l; echo R; read l";
    const { start, read, results } = workshop({ "maps/1.maze": lane(3), "bot.sh": bot });
    const match = start(["match", "maps", ...agents("sh bot.sh"), "--game-timeout", "0.5", "--out", "out"]);
    const referee = Number(await until(() => read(".stopped")));
    await sleep(1500);
    process.kill(referee, "SIGCONT");
    expect(await match.ended, match.stderr).toBe(0);
    expect(results()).toMatchObject([{ outcome: "solved" }]);
  });
});

test.skipIf(!LINUX || !findTool("python")).for([
  ["share a table are within the limit", "", undefined],
  ["each have a table are not", "table = b'y' * 50_000_000; ", "memory"],
])("eight forked children that %s", async ([, inChild, kind]) => {
  const spec = pythonAgent(`table = b'x' * 50_000_000
for _ in range(8):
    if os.fork() == 0: ${inChild}time.sleep(${kind ? 50 : 0.5}); os._exit(0)
for _ in range(8): os.wait()`);
  expect((await playSpec(spec, { memory: 200 })).failure?.kind).toBe(kind);
});
