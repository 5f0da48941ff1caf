import { appendFileSync, existsSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { agents, isAlive, lane, lanes, node, PATIENT, until, walker, wholeMatch, workshop } from "./support.js";

const WALKER = ["maps", ...agents(node("walker", "walker.cjs")), ...PATIENT];
const toPlay = ({ stderr }) => Number(/(\d+) games? to play/.exec(stderr)[1]);

/** A match of four games, held up in its third. */
async function heldMatch() {
  const shop = workshop({ ...lanes(4), "walker.cjs": walker(), gate: "2" });
  const running = shop.start(["match", ...WALKER, "--out", "out", "--jobs", "1"]);
  await until(() => shop.started().length === 3 && shop.results().length === 2);
  return { ...shop, running, open: () => rmSync(shop.path("gate")) };
}

test.each(["SIGKILL", "SIGINT"])("after %s, the same command ends as an unbroken run does", async (signal) => {
  const { running, open, match, started, contents, path } = await heldMatch();
  await running.kill(signal);
  await until(() => !started().some(isAlive));
  appendFileSync(path("out/results.jsonl"), '{"version":1,"agent":"wal');
  expect(wholeMatch(path("out"))).toMatchObject({ results: { length: 2 }, standings: { maps: 2 } });

  open();
  match(...WALKER);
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
  const { start, started, write, path } = workshop({ ...lanes(4), "walker.cjs": walker(), gate: "0" });
  const running = start(["match", ...WALKER, "--out", "out", "--jobs", "1"]);
  await until(() => started().length === 1);
  write("maps/3.maze", lane(9));
  rmSync(path("gate"));
  expect(await running.ended).toBe(1);
  expect(running.stderr).toMatch(/3\.maze has changed during the match\. Run the same command again to carry on\.\n$/);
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
  const args = [...WALKER, ...agents("random")];
  expect(toPlay(match(...args))).toBe(2);
  write("more/1.maze", lane(5));
  args.unshift("more");
  expect(toPlay(match(...args))).toBe(2);
  write("maps/2.maze", `\uFEFF${lane(2).replaceAll("\n", "\r\n")}`);
  expect(toPlay(match(...args))).toBe(0);
  expect(started()).toHaveLength(3);

  write("walker.cjs", walker("L"));
  expect(toPlay(match(...args))).toBe(3);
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
  const args = [...WALKER, ...agents("random", node("odd", "odd.cjs"))];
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
