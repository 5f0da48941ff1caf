import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { BIN } from "../support/cli.js";
import { houseText } from "../support/maps.js";
import {
  agents,
  GATE,
  isAlive,
  lane,
  lanes,
  node,
  PATIENT,
  toPlay,
  until,
  walker,
  wholeMatch,
  workshop,
} from "./support.js";

const WALKER = ["maps", ...agents(node("walker", "walker.cjs")), ...PATIENT];
const RESUMED = [...WALKER, "--resume"];

/** A match of four games, held up in its third. */
async function heldMatch() {
  const shop = workshop({ ...lanes(4), "walker.cjs": walker(), [GATE]: "2" });
  const running = shop.start(["match", ...WALKER, "--out", "out", "--jobs", "1"]);
  await until(() => shop.started().length === 3 && shop.results().length === 2);
  return { ...shop, running, open: () => rmSync(shop.path(GATE)) };
}

test.each(["SIGKILL", "SIGINT"])("after %s, --resume ends as an unbroken run does", async (signal) => {
  const { running, open, match, started, contents, path } = await heldMatch();
  await running.kill(signal);
  expect(running.stderr.includes("add --resume to keep these games")).toBe(signal === "SIGINT");
  await until(() => !started().some(isAlive));
  appendFileSync(path("out/results.jsonl"), '{"version":1,"agent":"wal');
  expect(wholeMatch(path("out"))).toMatchObject({ results: { length: 2 }, standings: { maps: 2 } });

  open();
  match(...RESUMED);
  expect(started()).toHaveLength(5);
  match(...WALKER, "--out", "unbroken");
  expect(contents()).toEqual(contents("unbroken"));
});

test("a second match in the folder is turned away", async () => {
  const { running, open, run, results } = await heldMatch();
  const { status, stderr } = run("match", "maps", ...agents("random"), "--out", "out");
  expect([status, stderr]).toEqual([1, expect.stringContaining("Another match is running in out.")]);
  open();
  expect(await running.ended).toBe(0);
  expect(results().map(({ score }) => score)).toEqual([1, 2, 3, 4]);
});

test("a map that is edited during the match is not played under its old name", async () => {
  const { start, started, write, path } = workshop({ ...lanes(4), "walker.cjs": walker(), [GATE]: "0" });
  const running = start(["match", ...WALKER, "--out", "out", "--jobs", "1"]);
  await until(() => started().length === 1);
  write("maps/3.maze", lane(9));
  rmSync(path(GATE));
  expect(await running.ended).toBe(1);
  expect(running.stderr).toMatch(/3\.maze has changed during the match\. Run the match again\.\n$/);
});

test("results that are deleted during the match are not passed off as whole", async () => {
  const { running, open, path } = await heldMatch();
  rmSync(path("out/results.jsonl"));
  open();
  expect([await running.ended, running.stderr]).toEqual([1, expect.stringContaining("results.jsonl has changed")]);
});

test("only new and changed games are played", () => {
  const { match, write, started, contents, results } = workshop({ ...lanes(2), "walker.cjs": walker() });
  match(...WALKER);
  const args = [...RESUMED, ...agents("random")];
  expect(toPlay(match(...args))).toBe(2);
  write("more/1.maze", lane(5));
  args.unshift("more");
  expect(toPlay(match(...args))).toBe(2);
  write("maps/2.maze", `\uFEFF${lane(2).replaceAll("\n", "\r\n")}`);
  expect(toPlay(match(...args))).toBe(0);
  expect(started()).toHaveLength(3);

  write("walker.cjs", walker("L"));
  expect(match(...args).stderr).toContain("walker keeps its stored games, as --resume asks, though");
  expect(toPlay(match(...args, "--again", "walker"))).toBe(3);
  match(...args, "--out", "fresh");
  expect(contents()).toEqual(contents("fresh"));

  write("maps/2.maze", lane(6));
  expect(toPlay(match(...args))).toBe(2);
  expect(results().map(({ map }) => map)).toEqual(
    ["2.maze", "maps/1.maze", "more/1.maze"].flatMap((map) => [map, map]),
  );
});

test("changed limits play again the games that they could affect", () => {
  const { match, contents } = workshop({ ...lanes(1), "walker.cjs": walker(), "odd.cjs": walker("?") });
  const args = [...RESUMED, ...agents("random", node("odd", "odd.cjs"))];
  match(...args);
  expect(toPlay(match(...args, "--game-timeout", "50"))).toBe(2);
  expect(toPlay(match(...args, "--game-timeout", "90"))).toBe(1);
  match(...args, "--game-timeout", "90", "--out", "fresh");
  expect(contents()).toEqual(contents("fresh"));
});

test("results that leave the command line are set aside, and come back with it", () => {
  const { match, contents, results, path } = workshop(lanes(2));
  const all = ["maps", ...agents("random", "baseline"), "--seeds", "2"];
  match(...all);
  const before = contents();
  expect(match("maps/1.maze", ...agents("random")).stderr).toContain("Moved 7 results to set-aside.jsonl");
  expect(results()).toHaveLength(1);
  expect(toPlay(match("maps", ...agents("baseline")))).toBe(0);
  expect(toPlay(match(...all))).toBe(0);
  expect(existsSync(path("out/set-aside.jsonl"))).toBe(false);
  expect(contents()).toEqual(before);
});

test("damaged lines, doubled lines and lost replays are mended", () => {
  const { match, contents, results, write, path } = workshop(lanes(4));
  const args = ["maps", ...agents("random")];
  match(...args);
  const before = contents();
  const [first, second, third, fourth] = results();
  const lines = [fourth, { ...first, replay: "replays/../../x.json" }, "rubbish", third, fourth];
  write("out/results.jsonl", lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  rmSync(path(`out/${third.replay}`));
  write(`out/${second.replay}`, "half");
  expect(() => wholeMatch(path("out"))).toThrow(/^Line 2 of .* is damaged/);
  expect(match(...args).stderr).toMatch(/Dropped 2 damaged lines.*3 games to play, and 1 played already/s);
  expect(contents()).toEqual(before);
});

test("an overlong line, a spoilt replay and a torn match.json are mended with nothing else lost", () => {
  const { match, contents, results, write } = workshop(lanes(5));
  const args = ["maps", ...agents("random")];
  match(...args);
  const before = contents();
  const [, , emptied, cut] = results().map(({ replay }) => replay);
  write(`out/${emptied}`, "");
  write(`out/${cut}`, before[cut].slice(0, -30));
  write("out/results.jsonl", before["results.jsonl"].split("\n").with(1, "x".repeat(3e6)).join("\n"));
  expect(toPlay(match(...args))).toBe(3);
  expect(contents()).toEqual(before);
  for (const torn of [before["match.json"].slice(0, 90), "\0".repeat(300), ""]) {
    write("out/match.json", torn);
    expect(toPlay(match(...args))).toBe(0);
    expect(contents()).toEqual(before);
  }
});

const canMount = spawnSync("bwrap", ["--ro-bind", "/", "/", "true"]).status === 0;

test.skipIf(!canMount).each(["out", "new/deeper"])("a read-only disk is named as the cause, with --out %s", (out) => {
  const { match, cwd } = workshop(lanes(1));
  match("maps", ...agents("random"));
  const command = [process.execPath, BIN, "match", "maps", ...agents("random"), "--out", out];
  const { status, stderr } = spawnSync("bwrap", ["--ro-bind", "/", "/", ...command], { cwd, encoding: "utf8" });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^Cannot .*: read-only file system\./)]);
});

test.skipIf(!canMount)("a page on a read-only disk is refused with the option that moves it", () => {
  const { cwd } = workshop();
  const args = ["--ro-bind", "/", "/", process.execPath, BIN, "play"];
  expect(spawnSync("bwrap", args, { cwd, encoding: "utf8" }).stderr).toBe(
    "Cannot write fogwalk-play.html: read-only file system. Give --out a place that can be written to.\n",
  );
});

test("a label of any script and length has a folder, a row and a name for --again", () => {
  const { match, read } = workshop(lanes(1));
  const label = `Étudiant-2-with a ${"very long 名前 ".repeat(30)}name`;
  const args = ["maps", ...agents(`${label}=baseline`)];
  match(...args);
  expect(read("out/summary.csv")).toContain(`\n${label},`);
  expect(match(...args, "--again", label.normalize("NFD")).stderr).toContain(`${label} plays again`);
});

test("a match under changed rules plays again, in the worlds that have the rule", () => {
  const { match, results, read } = workshop({ ...lanes(1), "maps/h.house": houseText(["D99"], 200, 6) });
  const args = ["maps", ...agents("baseline")];
  match(...args);
  const standard = results();
  expect(toPlay(match(...args, "--rule", "charge=1/2"))).toBe(1);
  expect(results()).toMatchObject([standard[0], { version: 2, rules: { charge: "1/2" } }]);
  expect(results()[1].score).toBeLessThan(standard[1].score);
  expect(JSON.parse(read("out/match.json"))).toMatchObject({ version: 2, rules: { vacuum: { charge: "1/2" } } });
  expect(toPlay(match(...args, "--rule", "charge=1/2"))).toBe(0);
  expect(toPlay(match(...args))).toBe(1);
  expect([results(), JSON.parse(read("out/match.json")).version]).toEqual([standard, 1]);
});
