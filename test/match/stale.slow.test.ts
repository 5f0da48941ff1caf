import { spawnSync } from "node:child_process";
import { appendFileSync, chmodSync, cpSync, rmSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MAX_AGENT_BYTES } from "../../src/core/limits.js";
import { ROOT } from "../support/cli.js";
import { agents, GATE, lanes, PATIENT, shellWalker, toPlay, until, workshop } from "./support.js";

const MINE = ["maps", ...agents("mine=sh bot.sh"), "--jobs", "1", ...PATIENT];
const scores = ({ results }) => results().map(({ score }) => score);

test("the match names the file that makes an agent play again, among its maps and results", () => {
  const shop = workshop({ ...lanes(2), "bot.sh": `#!/bin/sh\n${shellWalker("$(cat move.txt)")}`, "move.txt": "L" });
  const args = ["maps", ...agents("mine=./bot.sh", "random")];
  shop.match(...args);
  expect(shop.results()[0].failure.kind).toBe("cannot-start");
  chmodSync(shop.path("bot.sh"), 0o755);
  expect(shop.match(...args).stderr).toMatch(/^mine plays again: bot\.sh has changed\.\n/);
  shop.write("move.txt", "R");
  shop.write("notes.md", "");
  expect(shop.match(...args).stderr).toContain("mine plays again: move.txt has changed, and 1 more file differs.");
  expect(shop.read("out/summary.csv")).toContain("mine,1,2\n");
  expect(toPlay(shop.match(...args))).toBe(0);
  expect(shop.match(...args, "--again", "mine").stderr).toMatch(/--again names it.*2 games to play, and 2 played/s);
  expect(shop.run("match", ...args, "--out", "out", "--again", "Mine").stderr).toBe(
    '--again names "Mine", but the agents are "mine" and "random".\n',
  );
});

/** Its third game of four waits at the gate, and then reads its files. */
async function heldMatch() {
  const wait = `echo $$ >> started.log; while test -e ${GATE} -a $(wc -l < started.log) -gt 2; do sleep 0.05; done`;
  const files = { "bot.sh": `${wait}\n. ./play.sh`, "play.sh": shellWalker("$(cat move.txt)"), "move.txt": "R" };
  const shop = workshop({ ...lanes(4), ...files, [GATE]: "" });
  const running = shop.start(["match", ...MINE, "--out", "out"]);
  await until(() => shop.started().length === 3 && shop.results().length === 2);
  return { ...shop, files, running, open: () => rmSync(shop.path(GATE)) };
}

test("an edit of code during the match stops it, and no game of the new version is recorded", async () => {
  const shop = await heldMatch();
  shop.write("play.sh", shellWalker("L"));
  shop.open();
  expect(await shop.running.ended).toBe(1);
  expect(shop.running.stderr).toMatch(/play\.sh has changed during the match\. Run the same command again/);
  expect(scores(shop)).toEqual([1, 2]);
  shop.match(...MINE);
  expect(scores(shop)).toEqual([40, 40, 40, 40]);
});

test("an edit of data during the match has all the games played with the new data", async () => {
  const shop = await heldMatch();
  shop.write("move.txt", "L");
  shop.open();
  expect(await shop.running.ended).toBe(0);
  expect(shop.running.stderr).toContain("mine plays again: move.txt changed while it played.");
  expect(scores(shop)).toEqual([40, 40, 40, 40]);
  expect(toPlay(shop.match(...MINE))).toBe(0);
});

test("games that followed an addition to a file do not count once it is taken back", async () => {
  const shop = await heldMatch();
  appendFileSync(shop.path("move.txt"), "?");
  shop.open();
  await shop.running.ended;
  expect(shop.running.stderr).toContain("move.txt changed while mine played, so the next run plays those games again.");
  shop.write("move.txt", "R");
  shop.match(...MINE);
  expect(scores(shop)).toEqual([1, 2, 3, 4]);
});

test.each([
  ["echo $$ >> bot.log", 0],
  ["echo $$ >> trace.txt", 2],
  ["echo $$ > trace.txt", 2],
  ["echo > game-$$.txt", 2],
])("an agent that runs %s finishes every match", (logging, again) => {
  const shop = workshop({ ...lanes(2), "bot.sh": `${logging}\n${shellWalker("R")}` });
  shop.match(...MINE);
  expect(toPlay(shop.match(...MINE))).toBe(again);
  expect(scores(shop)).toEqual([1, 2]);
});

test("an agent whose folder is too large to check plays again on every run", () => {
  const shop = workshop({ ...lanes(1), "bot.sh": shellWalker("R"), film: "" });
  truncateSync(shop.path("film"), MAX_AGENT_BYTES + 1);
  shop.match(...MINE);
  expect(shop.match(...MINE).stderr).toMatch(/too much to check for changes.*1 game to play/s);
});

test("a built-in agent plays again when its code changes, though the package's version does not", () => {
  const { match, path, cwd } = workshop(lanes(1));
  const args = ["maps", ...agents("champion"), "--out", "out"];
  match(...args);
  cpSync(join(ROOT, "dist"), path("copy/dist"), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), path("copy/node_modules"));
  const runCopy = () => spawnSync(process.execPath, ["copy/dist/cli.cjs", "match", ...args], { cwd, encoding: "utf8" });
  expect(toPlay(runCopy())).toBe(0);
  appendFileSync(path("copy/dist/index.js"), "// Other weights.\n");
  expect(runCopy().stderr).toMatch(/champion plays again: the code of the built-in agents has changed.*1 game to/s);
});
