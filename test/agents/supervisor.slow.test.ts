import "./support.js";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runToEnd } from "../../src/system/run-to-end.js";
import { CannotStart } from "../../src/system/supervisor.js";
import { BIN, scratch } from "../support/cli.js";
import { houseText } from "../support/maps.js";
import { HOUSE_ROWS, isAlive, shell, WINDOWS } from "./support.js";

const PATIENTLY = { timeout: 60_000 };

/** Starts a child, an orphan, and on Linux an orphan that has left the group. Lists their ids and its own. */
const FAMILY = [
  "sleep 100 & echo $! > ids",
  "(env -i sleep 100 & echo $! >> ids)",
  ...(process.platform === "linux" ? ["(setsid sleep 100 & echo $! >> ids)"] : []),
  "echo $$ >> ids; mv ids family",
].join("; ");

const familyIn = (folder) => readFileSync(join(folder, "family"), "utf8").trim().split("\n");

describe.skipIf(WINDOWS)("runToEnd", () => {
  const run = (script, options) => runToEnd(["sh", "-c", script], { seconds: 100, ...options });

  test("gives the status, and the start of both outputs", async () => {
    const { stdout, stderr, ...rest } = await run("cat; echo out; echo err >&2; exit 4");
    expect([String(stdout), String(stderr)]).toEqual(["out\n", "err\n"]);
    expect(rest).toEqual({
      status: 4,
      signal: null,
      timedOut: false,
      outOfMemory: false,
      outOfDisk: false,
      leftChildren: false,
    });
    expect((await run("yes | head -c 3000000")).stdout.length).toBe(2 ** 20);
  });

  test("stops a command that is out of time", async () => {
    expect(await run("trap '' TERM; sleep 100", { seconds: 0.1 })).toMatchObject({ timedOut: true, signal: "SIGKILL" });
  });

  test.for([["head -c 9000000 /dev/zero > a/big"], ["cd a; seq 3000 | xargs touch"]])(
    "stops a command that fills its folder: %s",
    async ([fill]) => {
      const script = `mkdir a; ${fill}; sleep 100`;
      expect(await run(script, { cwd: scratch(), disk: 4 })).toMatchObject({ outOfDisk: true, timedOut: false });
    },
  );

  test("does not charge a command for what fills the disk elsewhere", async () => {
    const script = `head -c 9000000 /dev/zero > ${scratch()}/big; sleep 0.2`;
    expect(await run(script, { cwd: scratch(), disk: 4 })).toMatchObject({ outOfDisk: false, status: 0 });
  });

  test.for([[["no-such-program"]], [[""]], [["sh", "a\0b"]]])("cannot start %j", async ([command]) => {
    await expect(runToEnd(command, { seconds: 100 })).rejects.toBeInstanceOf(CannotStart);
  });

  test("measures and ends a tree through ps, where there is no /proc", async () => {
    const platform = vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
    onTestFinished(() => platform.mockRestore());
    const cwd = scratch();
    const eater = `"${process.execPath}" -e 'a = Buffer.alloc(2e8, 1); setInterval(() => a, 1000)'`;
    expect(await run(`${eater} & echo $! > family; wait`, { cwd, memory: 150 })).toMatchObject({ outOfMemory: true });
    expect(familyIn(cwd).filter(isAlive)).toEqual([]);
  });

  test("leaves no child behind", async () => {
    const cwd = scratch();
    expect(await run(FAMILY, { cwd })).toMatchObject({ leftChildren: true });
    expect(familyIn(cwd).filter(isAlive)).toEqual([]);
  });
});

test.skipIf(WINDOWS).for(["SIGINT", "SIGTERM", "SIGKILL"])("no agent outlives fogwalk's end by %s", async (signal) => {
  const cwd = scratch({ "a.house": houseText(HOUSE_ROWS) });
  const agent = shell(`read start; ${FAMILY}; wait`);
  const child = spawn(process.execPath, [BIN, "vacuum", "a.house", "--agent", agent, "--startup-timeout", "100"], {
    cwd,
  });
  const family = await vi.waitFor(() => familyIn(cwd), PATIENTLY);
  expect(family.filter(isAlive)).toEqual(family);
  child.kill(signal);
  await once(child, "exit");
  await vi.waitFor(() => expect(family.filter(isAlive)).toEqual([]), PATIENTLY);
});
