import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { readMatch } from "../../src/arena/match/folder.js";
import { Scoreboard } from "../../src/core/results/standings.js";
import { BIN, fogwalk, scratch } from "../support/cli.js";
import { mazeText } from "../support/maps.js";

/** A maze in which walking right finds the treasure in this many steps. */
export const lane = (steps) => mazeText([`@${" ".repeat(steps - 1)}$#`], 20);

export const lanes = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`maps/${index + 1}.maze`, lane(index + 1)]));

/** Both lie above the working folder, and so in no agent's. */
export const GATE = "../gate";
export const LOG = "../started.log";

/**
 * An agent that always gives one answer, and adds a line to `LOG` at each game's start.
 * In the games after the number in the file `GATE`, it waits until that file has gone.
 */
export const walker = (answer = "R") => `
const fs = require("node:fs");
fs.appendFileSync("${LOG}", process.pid + "\\n");
const place = fs.readFileSync("${LOG}", "utf8").split("\\n").indexOf(String(process.pid)) + 1;
const held = () => { try { return place > Number(fs.readFileSync("${GATE}", "utf8")); } catch { return false; } };
while (held()) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  if (line.startsWith("see")) console.log("${answer}");
});`;

/** The same as a shell script, which starts far sooner. */
export const shellWalker = (answer) => `while read line; do case $line in see*) echo "${answer}";; esac; done\n`;

export const toPlay = ({ stderr }) => Number(/(\d+) games? to play/.exec(stderr)[1]);

export const node = (label, ...words) =>
  `${label}=${[process.execPath, ...words].map((word) => `"${word}"`).join(" ")}`;
export const agents = (...specs) => specs.flatMap((spec) => ["--agent", spec]);
/** No limit on time can be reached, however busy the machine. */
export const PATIENT = ["--startup-timeout", "100", "--step-timeout", "100"];

export const until = (condition) => vi.waitUntil(condition, { timeout: 100_000, interval: 20 });

export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    // Where nothing reaps orphans, the dead stay listed.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** All that a match's folder says. */
export function wholeMatch(folder) {
  const match = readMatch(folder);
  const scoreboard = new Scoreboard(match);
  const games = [...match.results()];
  for (const [game, result] of games) scoreboard.record(game, result);
  return { results: games.map(([, result]) => result), standings: scoreboard.standings() };
}

/** A scratch folder with these files, and ways to run and inspect matches in it. */
export function workshop(files = {}) {
  const cwd = join(scratch(), "work");
  mkdirSync(cwd);
  const path = (name) => join(cwd, name);
  const read = (name) => (existsSync(path(name)) ? readFileSync(path(name), "utf8") : "");
  const lines = (name) => read(name).split("\n").slice(0, -1);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const run = (...args) => fogwalk(args, { cwd });

  return {
    ...{ cwd, path, read, write, run },
    results: (out = "out") => lines(`${out}/results.jsonl`).map((line) => JSON.parse(line)),
    /** The process ids of the walkers that have started. */
    started: () => lines(LOG).map(Number),

    /** Runs a match that must succeed. */
    match(...args) {
      const result = run("match", "--out", "out", ...args);
      expect(result.status, result.stderr).toBe(0);
      return result;
    },

    /** Starts the command, and kills it when the test ends. */
    start(args, env = {}) {
      const child = spawn(process.execPath, [BIN, ...args], { cwd, env: { ...process.env, ...env } });
      const running = {
        pid: child.pid,
        stdout: "",
        stderr: "",
        ended: once(child, "close").then(([status]) => status),
      };
      for (const name of ["stdout", "stderr"]) child[name].on("data", (text) => (running[name] += text));
      const kill = (signal = "SIGKILL") => {
        child.kill(signal);
        return running.ended;
      };
      onTestFinished(() => kill());
      return Object.assign(running, { kill });
    },

    /** The text of every file in a folder, by its path there, but for the report, which bears the folder's name, and the past. */
    contents(out = "out") {
      const entries = readdirSync(path(out), { recursive: true, withFileTypes: true }).filter((entry) =>
        entry.isFile(),
      );
      const names = entries.map(({ parentPath, name }) => relative(path(out), join(parentPath, name)));
      const files = names.filter((name) => name !== "report.html" && !/^(previous|earlier)/.test(name));
      return Object.fromEntries(files.map((name) => [name.replaceAll(sep, "/"), read(join(out, name))]));
    },
  };
}
