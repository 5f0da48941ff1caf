import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { BIN, fogwalk, scratch } from "../support/cli.js";
import { mazeText } from "../support/maps.js";
import { findTool } from "../support/tools.js";
import { graded, only, student } from "./support.js";

const LINUX = process.platform === "linux";

/** A maze program for the shell that is right on the control and on `rules/walled-in`, after these commands. */
const sealedMazeProgram = (first = ":") => [
  "sh",
  "-c",
  `${first}; n=$(sed -n 's/MaxSteps = //p' "$0"); (yes B | head -n $n; echo X) > "$1"; echo Failed to solve maze in $n steps`,
];

describe.skipIf(!LINUX)("the machine", () => {
  test("with few file handles and many jobs gives the same marks", () => {
    const args = [
      BIN,
      "grade",
      "maze",
      "--json",
      "--jobs",
      "24",
      ...only("rules", "layout"),
      "--",
      ...sealedMazeProgram(),
    ];
    const [scarce, ample] = [64, 1024].map((files) => {
      const { stdout } = spawnSync("sh", ["-c", `ulimit -n ${files}; exec "$@"`, "sh", process.execPath, ...args], {
        cwd: scratch(),
      });
      return JSON.parse(stdout).cases.map(({ id, points }) => [id, points]);
    });
    expect(scarce).toEqual(ample);
    expect(scarce).toContainEqual(["rules/walled-in", 1]);
  });

  test.skipIf(!findTool("bubblewrap"))("with a full disk gives no mark, but the cause and the advice", () => {
    const [cwd, small] = [scratch(), scratch()];
    const disk = ["--dev-bind", "/", "/", "--size", "65536", "--tmpfs", small, "--setenv", "TMPDIR", small];
    const args = [
      BIN,
      "grade",
      "maze",
      "--gradescope",
      "results.json",
      "--",
      ...sealedMazeProgram("head -c 99999 /dev/zero > log"),
    ];
    const { status, stdout, stderr } = spawnSync("bwrap", [...disk, process.execPath, ...args], {
      cwd,
      encoding: "utf8",
    });
    expect([status, stdout]).toEqual([1, ""]);
    expect(stderr).toMatch(/is full.*Free some space/);
    expect(JSON.parse(readFileSync(join(cwd, "results.json"), "utf8")).output).toMatch(/not a mark.*is full/s);
  });

  test("hears Ctrl-C while the champion plays a long game", async () => {
    const cwd = scratch({ "a.maze": mazeText(["#@ #$#"], 999_999_999) });
    const ran = join(scratch(), "ran");
    const options = ["--maps", cwd, ...only(basename(cwd)), "--gradescope", "results.json"];
    const marks = ["sh", "-c", `grep -q 999999999 "$0" && touch ${ran}`];
    const child = spawn(process.execPath, [BIN, "grade", "maze", ...options, "--", ...marks], { cwd, stdio: "ignore" });
    await vi.waitUntil(() => existsSync(ran), { timeout: 60_000 });
    await sleep(500);
    child.kill("SIGINT");
    expect((await once(child, "exit"))[0]).toBe(130);
  });

  test("costs no case by Ctrl-Z and fg", async () => {
    const signs = scratch();
    const [started, resumed] = ["started", "resumed"].map((name) => join(signs, name));
    const waits = `if grep -q '= 30' "$0"; then touch ${started}; until [ -e ${resumed} ]; do sleep 0.05; done; fi`;
    const args = [
      BIN,
      "grade",
      "maze",
      "--game-timeout",
      "2",
      ...only("rules/walled-in"),
      "--",
      ...sealedMazeProgram(waits),
    ];
    const child = spawn(process.execPath, args, { cwd: scratch(), stdio: "ignore" });
    await vi.waitUntil(() => existsSync(started), { timeout: 60_000, interval: 5 });
    child.kill("SIGSTOP");
    await sleep(3000);
    child.kill("SIGCONT");
    await sleep(100);
    writeFileSync(resumed, "");
    expect((await once(child, "exit"))[0]).toBe(0);
  });
});

describe.skipIf(!LINUX || !findTool("bubblewrap"))("--sandbox", () => {
  test("gives a right program its points", () => {
    const cases = only("arguments/absolute-paths", "arguments/output-exists", "rules/one-row");
    expect(graded("maze", ["--sandbox", ...cases], student("maze", "right")).results.score).toBe(3);
  });

  test("is the default with --hide, and shows neither the maps nor the reports", () => {
    const exam = join(scratch(), "exam");
    mkdirSync(exam);
    writeFileSync(join(exam, "a.maze"), mazeText(["@ $#"]).replace("Test", "SECRET"));
    const cwd = scratch({ "notes.md": "READABLE", "junit.xml": "<testsuites SECRET>" });
    const looks = ["sh", "-c", `cd ${cwd}; cat notes.md ${exam}/a.maze junit.xml; echo > planted`];
    const options = ["--maps", exam, "--hide", "exam", "--junit", "junit.xml", ...only("rules/one-row")];
    const { stdout } = graded("maze", options, looks, cwd);
    expect(stdout).toContain("READABLE");
    expect(stdout).not.toContain("SECRET");
    expect(existsSync(join(cwd, "planted"))).toBe(false);
    expect(graded("maze", [...options, "--no-sandbox"], looks, cwd).stdout).toContain("SECRET");
  });

  test.each(["a folder", "a link"])("refuses hidden maps that lie, as %s, where the program may read", (how) => {
    const cwd = scratch({ "a.maze": mazeText(["@ $#"]) });
    const exam = join(how === "a folder" ? cwd : scratch(), "exam");
    mkdirSync(exam);
    (how === "a folder" ? copyFileSync : symlinkSync)(join(cwd, "a.maze"), join(exam, "a.maze"));
    const { stderr, results } = graded("maze", ["--maps", exam, "--hide", "exam"], ["true"], cwd);
    expect(stderr).toContain("Move the hidden maps out of that folder");
    expect(results.output).toContain("not a mark");
  });

  test("is refused where bubblewrap is missing, and nothing runs", () => {
    const cwd = scratch();
    const args = ["grade", "maze", "--sandbox", "--", "/bin/sh", "-c", `: > ${cwd}/ran`];
    const { status, stderr } = fogwalk(args, { cwd, env: { PATH: cwd } });
    expect([status, existsSync(join(cwd, "ran"))]).toEqual([1, false]);
    expect(stderr).toContain("apt install bubblewrap");
  });
});
