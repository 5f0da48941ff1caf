import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text as streamText } from "node:stream/consumers";
import { describe, expect, it, vi } from "vitest";
import { WORLDS } from "../../src/worlds/index.js";
import { BIN, fogwalk, ROOT, scratch } from "../support/cli.js";
import { houseText, mazeText } from "../support/maps.js";

const posix = process.platform !== "win32";
const sealed = (steps) => mazeText(["###", "#@#", "###", " $ "], steps);

describe("help", () => {
  it("gives the version", () => {
    expect(fogwalk(["--version"]).stdout).toBe(
      `${JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).version}\n`,
    );
  });

  it("has an example for every command", () => {
    const listing = fogwalk(["--help"]).stdout.split(/Commands:|Examples:/)[1];
    const commands = listing.match(/(?<=^ {2})[a-z]+/gm).filter((name) => name !== "help");
    expect(commands).toEqual(expect.arrayContaining(WORLDS.map(({ name }) => name)));
    for (const name of commands)
      expect(fogwalk([name, "--help"]).stdout).toMatch(new RegExp(`Examples?:[^]*fogwalk ${name}`));
  });

  it("names a bad seed", () => {
    expect(fogwalk(["maze", "a", "b", "--seed", "1.5"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("Give a whole number from 0."),
    });
  });
});

describe.each(WORLDS)("a $name file as people save it", (world) => {
  const clean = world.print(world.generate({ seed: 2, size: 8 }));
  const utf16 = Buffer.from(`\uFEFF${clean.replaceAll("\n", "\r\n")}`, "utf16le");
  const rest = world.name === "dungeon" ? ["--no-demo"] : ["out"];
  const run = (name, content) =>
    fogwalk([world.name, name, ...rest, "--seed", "1", "--agent", "baseline"], { cwd: scratch({ [name]: content }) });

  it.each([
    ["with a byte-order mark", `\uFEFF${clean}`],
    ["in UTF-16 with CRLF", utf16],
    ["in big-endian UTF-16", Buffer.from(utf16).swap16()],
    ["with trailing spaces", clean.replaceAll("\n", "  \n")],
    ["trimmed, with no final newline", clean.replace(/ +$/gm, "").trimEnd()],
  ])("plays the same %s", (_how, content) => {
    expect(run("été à la carte (1).txt", content)).toEqual({ ...run("clean", clean), status: 0 });
  });
});

describe.skipIf(!posix)("an unkind system", () => {
  it.each(WORLDS.map(({ name }) => name))("refuses an endless stream as a %s map", (name) => {
    const { status, stderr } = fogwalk([name, "/dev/zero", ...(name === "maze" ? ["out"] : [])], { cwd: scratch() });
    expect([status, stderr]).toEqual([1, "/dev/zero is larger than the limit of 64 MiB.\n"]);
  });

  it("ends quietly when its reader goes", async () => {
    const cwd = scratch({ noisy: mazeText([`@$${"x".repeat(200_000)}`]) });
    const child = spawn(process.execPath, [BIN, "maze", "noisy", "out"], { cwd });
    child.stdout.once("data", () => child.stdout.destroy());
    const [stderr, [status]] = await Promise.all([streamText(child.stderr), once(child, "exit")]);
    expect([status, stderr, readdirSync(cwd)]).toEqual([1, "", ["noisy"]]);
  });

  it.skipIf(!existsSync("/dev/full"))("says so when standard output is full", () => {
    const cwd = scratch({ house: houseText(["D1"]) });
    const { status, stderr } = fogwalk(["vacuum", "house"], {
      cwd,
      stdio: ["ignore", openSync("/dev/full", "w"), "pipe"],
    });
    expect([status, stderr]).toEqual([1, "Cannot write to standard output: no space left on device.\n"]);
  });

  it("leaves no half-written file when the output cannot grow", () => {
    const cwd = scratch({ sealed: sealed(500_000) });
    const limited = ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, BIN, "maze", "sealed", "out"];
    const { status, stdout, stderr } = spawnSync("sh", limited, { cwd, encoding: "utf8" });
    expect([status, stdout, stderr, readdirSync(cwd)]).toEqual([
      1,
      "",
      "Cannot write out: file too large.\n",
      ["sealed"],
    ]);
  });

  it.skipIf(process.platform !== "linux").each(["SIGINT", "SIGKILL"])("leaves no file after %s", async (signal) => {
    const cwd = scratch({ sealed: sealed(2e9) });
    const child = spawn(process.execPath, [BIN, "maze", "sealed", "out"], { cwd });
    const written = () => Number(/wchar: (\d+)/.exec(readFileSync(`/proc/${child.pid}/io`, "utf8"))[1]);
    await vi.waitUntil(() => written() > 100_000, { timeout: 60_000 });
    child.kill(signal);
    expect([(await once(child, "exit"))[1], readdirSync(cwd)]).toEqual([signal, ["sealed"]]);
  });

  it("stops a batch of maps at Ctrl-C, and leaves only whole ones", async () => {
    const cwd = scratch();
    const child = spawn(process.execPath, [BIN, ..."generate maze --count 100000 --size 5 --out .".split(" ")], {
      cwd,
    });
    await vi.waitUntil(() => readdirSync(cwd).length > 10, { timeout: 60_000 });
    child.kill("SIGINT");
    await once(child, "exit");
    const names = readdirSync(cwd);
    expect(names.length).toBeLessThan(100_000);
    expect(names.filter((name) => !WORLDS[0].parse(readFileSync(join(cwd, name), "utf8")).ok)).toEqual([]);
  });
});
