import "./support.js";
import { spawnSync } from "node:child_process";
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { resolveEntrants } from "../../src/arena/agents/entrant.js";
import { playEntrant } from "../../src/arena/agents/play.js";
import { Referee } from "../../src/core/play/referee.js";
import { MachineError } from "../../src/system/user-error.js";
import { vacuum } from "../../src/worlds/vacuum/index.js";
import { agents, lanes, shellWalker, workshop } from "../match/support.js";
import { BIN, scratch } from "../support/cli.js";
import { findTool } from "../support/tools.js";
import { folderWith, HOUSE, PATIENT, playSpec, shell, WINDOWS } from "./support.js";

afterEach(() => vi.unstubAllEnvs());

const MIXED = {
  ...lanes(6),
  "right/bot.sh": shellWalker("R"),
  "crash/bot.sh": "read l; read l; exit 3",
  "module/bot.js": 'export default () => ({ act: () => "R" });',
};
const MATCH = [
  "match",
  "maps",
  ...agents("baseline", "sh right/bot.sh", "sh crash/bot.sh", "module/bot.js", "nowhere"),
];

/** Runs the command after these words of a shell's, or inside this other command. */
const runAfter = (setup, cwd, args, wrapper = []) => {
  const [program, ...words] = [...wrapper, "sh", "-c", `${setup}; exec "$@"`, "sh", process.execPath, BIN, ...args];
  return spawnSync(program, words, { cwd, encoding: "utf8" });
};

describe.skipIf(WINDOWS)("a match", () => {
  test("has the same summary with few file handles, and in the sandbox", () => {
    const { cwd, read } = workshop(MIXED);
    const summary = (out, setup, ...flags) => {
      const { status, stderr } = runAfter(setup, cwd, [...MATCH, "--out", out, ...flags]);
      expect(status, stderr).toBe(0);
      return read(`${out}/summary.csv`);
    };
    const quiet = summary("quiet", ":");
    expect(quiet.trim().split("\n")).toHaveLength(6);
    expect(summary("few", "ulimit -n 40", "--jobs", "24")).toBe(quiet);
    if (findTool("bubblewrap")) expect(summary("boxed", ":", "--sandbox")).toBe(quiet);
  });

  test("plays a game again whose referee died, and records none that always kills it", () => {
    const bot = `[ -e .spare ] || { [ -e .once ] && touch .spare; kill -9 $PPID; exit; }\n${shellWalker("R")}`;
    const { run, results, write } = workshop({ ...lanes(1), "bot.sh": bot });
    const args = ["match", "maps", ...agents("sh bot.sh"), "--out", "out"];
    expect(run(...args)).toMatchObject({ status: 1, stderr: expect.stringMatching(/refereed it died.*--sandbox/) });
    expect(results()).toEqual([]);
    write(".once", "");
    expect(run(...args).status).toBe(0);
    expect(results()).toMatchObject([{ outcome: "solved" }]);
  });
});

test.skipIf(process.platform !== "linux")("a single game with too few file handles blames no agent", () => {
  const { cwd } = workshop(MIXED);
  const game = (files) => ["maze", "maps/1.maze", `${files}.txt`, "--agent", "sh right/bot.sh"];
  const runs = [22, 24, 26, 28, 40].map((files) => runAfter(`ulimit -n ${files}`, cwd, game(files)));
  const verdicts = runs.map(({ status, stderr }) =>
    status === 0 ? "played" : /^Cannot .*ulimit -n.*\n$/.test(stderr) ? "refused" : stderr,
  );
  expect(new Set(verdicts)).toEqual(new Set(["refused", "played"]));
});

test.skipIf(!findTool("bubblewrap"))("a match with few processes plays, or stops with the advice", () => {
  const { cwd, results } = workshop({ ...lanes(3), "bot.sh": shellWalker("R") });
  // The limit does not bind root, and counts all of a user's processes. So the match gets a user or a namespace of its own.
  const alone =
    process.getuid() === 0
      ? [
          "setpriv",
          "--reuid=61234",
          "--securebits=+no_setuid_fixup",
          "--inh-caps=+dac_override",
          "--ambient-caps=+dac_override",
        ]
      : ["bwrap", "--unshare-user", "--unshare-pid", "--dev-bind", "/", "/", "--proc", "/proc"];
  const match = ["match", "maps", ...agents("sh bot.sh"), "--jobs", "24", "--out", "out"];
  const withProcesses = (most) => runAfter(":", cwd, match, [...alone, "prlimit", `--nproc=${most}`]);
  expect(withProcesses(30)).toMatchObject({ status: 1, stderr: expect.stringContaining("ulimit -u") });
  expect(results()).toEqual([]);
  expect(withProcesses(80).status).toBe(0);
  expect(results().map(({ outcome }) => outcome)).toEqual(["solved", "solved", "solved"]);
});

describe.skipIf(!findTool("bubblewrap"))("a disk", () => {
  const mounted = (...mounts) => ["bwrap", "--dev-bind", "/", "/", ...mounts];

  test.for([
    [["init", "maze", "python", "disk/a/b"]],
    [["maze", "maps/1.maze", "disk/moves.txt"]],
    [["generate", "maze", "--count", "1", "--out", "disk/a/b"]],
    [["maze", "maps/1.maze", "moves.txt", "--agent", "module/bot.js"]],
  ])("that is read-only is named by %j", ([args]) => {
    const { cwd, path } = workshop({ ...MIXED, "disk/file": "" });
    const disk = mounted("--ro-bind", path("disk"), path("disk"));
    const { status, stderr } = runAfter("export FOGWALK_CACHE=disk/a/cache", cwd, args, disk);
    expect([status, stderr]).toEqual([1, expect.stringContaining("read-only file system")]);
  });

  test("that is full is not held against an agent that crashes on it", () => {
    const { cwd, path } = workshop({ ...MIXED, "disk/file": "" });
    const args = ["maze", "maps/1.maze", "moves.txt", "--agent", shell("head -c 9000 /dev/zero > $TMPDIR/log")];
    const { stderr } = runAfter("export TMPDIR=disk", cwd, args, mounted("--size", "4096", "--tmpfs", path("disk")));
    expect(stderr).toBe("The disk that holds disk is full. Free some space on that disk.\n");
  });
});

test.for([
  ["emptied", (path) => writeFileSync(path, "")],
  ["removed", (path) => rmSync(path)],
])("a cached file that is %s stops the game, and is made again by the next run", async ([, damage]) => {
  const path = join(scratch({ "bot.js": 'export default () => ({ act: () => "F" });' }), "bot.js");
  const [entrant] = await resolveEntrants([path], [vacuum]);
  damage(entrant.bundle);
  await expect(playEntrant(entrant, new Referee(vacuum, HOUSE), PATIENT)).rejects.toBeInstanceOf(MachineError);
  expect(await playSpec(path)).toMatchObject({ outcome: "finished" });
});

describe.skipIf(WINDOWS || !findTool("cpp"))("a C++ agent is not blamed for", () => {
  const source = '#include <cstdio>\nint main() { std::puts("F"); }';

  test("a cached program that cannot be run", async () => {
    const path = join(scratch({ "bot.cpp": source }), "bot.cpp");
    const [entrant] = await resolveEntrants([path], [vacuum]);
    chmodSync(entrant.program, 0o644);
    await expect(playEntrant(entrant, new Referee(vacuum, HOUSE), PATIENT)).rejects.toBeInstanceOf(MachineError);
    expect(await playSpec(path)).toMatchObject({ outcome: "finished" });
  });

  test.for(["missing", "broken"])("a %s compiler", async (name) => {
    const folder = folderWith({ "bot.cpp": source, broken: "#!/bin/sh\necho 'cannot execute cc1plus' >&2; exit 1" });
    vi.stubEnv("CXX", join(folder, name));
    await expect(playSpec(join(folder, "bot.cpp"))).rejects.toBeInstanceOf(MachineError);
  });
});

describe.skipIf(WINDOWS)("an agent's environment", () => {
  const printed = async (name, seed) => (await playSpec(shell(`echo "# $${name}"; echo F`), { seed })).replay;

  test("lacks the queue's password", async () => {
    vi.stubEnv("FOGWALK_REDIS_PASSWORD", "secret");
    expect((await printed("FOGWALK_REDIS_PASSWORD")).remarks).toEqual([[0, ""]]);
  });

  test("seeds Python's hashes, unless the user has", async () => {
    vi.stubEnv("PYTHONHASHSEED", undefined);
    const { remarks, agentSeed } = await printed("PYTHONHASHSEED", 5);
    expect(remarks).toEqual([[0, String(agentSeed)]]);
    vi.stubEnv("PYTHONHASHSEED", "random");
    expect((await printed("PYTHONHASHSEED")).remarks).toEqual([[0, "random"]]);
  });
});
