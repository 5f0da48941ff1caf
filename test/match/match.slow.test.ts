import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { readReplay } from "../../src/core/play/replay-reader.js";
import { WORLDS } from "../../src/worlds/index.js";
import { houseText, plainText } from "../support/maps.js";
import { agents, lane, lanes, node, PATIENT, walker, wholeMatch, workshop } from "./support.js";

const HOUSE = ["D12", " W3"];

test("the standings, the results and the summary tell the same true story", () => {
  const { match, results, read, path } = workshop({ ...lanes(2), "right.cjs": walker("R"), "odd.cjs": walker("?") });
  const args = ["maps", ...agents(node("right", "right.cjs"), node("odd", "odd.cjs")), ...PATIENT];
  const { stdout, stderr } = match(...args);
  expect(stdout).toMatch(/1 │ right │ 1\.000 │ 1\.000 to 1\.000 │ +2 │ +2 of 2 │ - /);
  expect(stdout).toMatch(/2 │ odd +│ 0\.041 │ .* │ +0 │ +0 of 2 │ 2 nonsense /);
  expect(stderr).toContain('odd failed on 1.maze (nonsense). The answer "?" is not an action.');
  expect(stderr).toContain('\n  After 0 steps it was sent "see wall=0 bookmark=0", and "?" came back.\n');
  expect(stdout + stderr).not.toContain("\x1b");

  expect(read("out/report.html")).toContain('"label":"right"');
  expect(read("out/summary.csv")).toBe("agent,1.maze,2.maze\nodd,60,60\nright,1,2\n");
  expect(results()).toMatchObject([
    { version: 1, agent: "odd", map: "1.maze", world: "maze", seed: 1, outcome: "failed", score: 60 },
    { agent: "right", map: "1.maze", outcome: "solved", won: true, steps: 1, score: 1 },
    { agent: "odd", map: "2.maze", failure: { kind: "nonsense" } },
    { agent: "right", map: "2.maze", score: 2 },
  ]);
  for (const { replay, agent, score } of results())
    expect(readReplay(read(`out/${replay}`), WORLDS)).toMatchObject({ ok: true, replay: { agent, ending: { score } } });

  const json = JSON.parse(match(...args, "--json").stdout);
  expect(json).toMatchObject({ version: 1, ...wholeMatch(path("out")).standings });
  expect(json.rows[1].ratio).toBeCloseTo((2 / 61 + 3 / 61) / 2, 12);
});

test("a match of several worlds is the same whatever the jobs and the order, and all meet the same luck", () => {
  const { run, match, contents, results, read } = workshop();
  for (const { name } of WORLDS) run("generate", name, "--count", "2", "--size", "8", "--seed", "1", "--out", name);
  const common = ["--seeds", "2", "--seed", "7", "--outputs", "--json"];
  const one = match(
    "maze",
    "vacuum",
    "dungeon",
    ...agents("a=random", "b=random", "baseline"),
    "--jobs",
    "1",
    ...common,
  );
  const reversed = agents("baseline", "b=random", "a=random");
  const two = match("dungeon", "./vacuum/", "maze", "maze", ...reversed, "--jobs", "3", "--out", "two", ...common);
  expect(contents("two")).toEqual(contents());
  expect(two.stdout).toBe(one.stdout);
  expect(JSON.parse(one.stdout)).toMatchObject({
    maps: 6,
    rankedBy: "ratio",
    worlds: { dungeon: { rankedBy: "gamesWon" } },
  });

  const gamesOf = (label) =>
    results()
      .filter(({ agent }) => agent === label)
      .map(({ replay }) => ({ ...JSON.parse(read(`out/${replay}`)), agent: "" }));
  expect(gamesOf("a")).toEqual(gamesOf("b"));
  expect(new Set(gamesOf("a").map(({ seed }) => seed)).size).toBe(12);
});

test("an agent's seed follows from the round alone", () => {
  const spy = `process.stdin.once("data", (text) => { console.error(/seed=\\d+/.exec(text)[0]); process.exit(1); });`;
  const { match, results } = workshop({ ...lanes(2), "spy.cjs": spy });
  match("maps", ...agents(node("spy", "spy.cjs")), "--seeds", "2", ...PATIENT);
  const [first, second, ...rest] = results().map(({ failure }) => /seed=\d+/.exec(failure.message)[0]);
  expect(first).not.toBe(second);
  expect(rest).toEqual([first, second]);
});

test("--outputs gives the files of the single-game commands, and plays nothing again", () => {
  const maps = { "m.maze": lane(3), "h.house": houseText(HOUSE), "p.txt": plainText(["#####", "#D12#", "#####"]) };
  const { run, match, results, read } = workshop(maps);
  const args = [...Object.keys(maps), ...agents("random")];
  match(...args);
  expect(match(...args, "--outputs").stderr).toContain("0 games to play, and 3 played already.");
  expect(results()).toHaveLength(3);
  for (const { world, map, replay } of results()) {
    run(world, map, `${map}.out`, "--agent", "random");
    expect(read(`${map}.out`)).not.toBe("");
    expect(read(`out/${replay.replace("replays", "outputs").replace(".json", ".txt")}`)).toBe(read(`${map}.out`));
  }
});

test("what is not a valid map is reported and skipped", () => {
  const files = { "maps/bad.maze": "Bad\n", "maps/notes.md": "Hello", "maps/.hidden": "", "maps/deep/2.maze": lane(2) };
  const { match, results, run } = workshop({
    ...lanes(1),
    ...files,
    "copy/1.maze": lane(1),
    "maps/old.maze": lane(3).replaceAll("\n", "\r"),
  });
  const { stderr } = match("maps", "copy", "absent", ...agents("random"));
  expect(stderr.split("\n").filter((line) => line.startsWith("Skipped"))).toEqual([
    "Skipped: Cannot read absent: no such file or directory.",
    expect.stringMatching(/maps.1\.maze is a copy of copy.1\.maze/),
    expect.stringMatching(/maps.bad\.maze:2: .*<num>; got: /),
    expect.stringMatching(/maps.deep is a folder within a folder/),
    expect.stringMatching(/maps.notes\.md is not a map of any world/),
    expect.stringMatching(/maps.old\.maze:1: Lines end in a lone carriage return/),
  ]);
  expect(results()).toHaveLength(1);
  const none = run("match", "maps/1.maze", "--world", "vacuum", ...agents("random"), "--out", "none");
  expect([none.status, none.stderr]).toEqual([1, expect.stringContaining("There is no valid map to play.")]);
});

test("any names give safe, distinct files, and stay text in a spreadsheet", () => {
  const names = ["a/x.maze", "b/x.maze", "c/X.maze", "c/=1+1;é,.maze", "c/迷路.maze"];
  const { match, results, read, cwd } = workshop(Object.fromEntries(names.map((name, at) => [name, lane(at + 1)])));
  const labels = ["..", "-1", "Bot", "bot", "con", "x".repeat(300)];
  match("a", "b", "c", ...labels.map((label) => `--agent=${label}=random`));
  const paths = results().map(({ replay }) => replay);
  expect(new Set(paths).size).toBe(30);
  for (const path of paths) expect(path).toMatch(/^replays\/(?!con\/)[a-z0-9_~-]{1,80}\/[a-z0-9_~-]{1,80}\.1\.json$/);
  expect(readdirSync(cwd).sort()).toEqual(["a", "b", "c", "out"]);
  expect(read("out/summary.csv")).toMatch(/^agent,"'=1\+1;é,.maze",X.maze,a\/x.maze,b\/x.maze,迷路.maze\n'-1,/);
});

test("names that look like numbers or dates stay text in a spreadsheet", () => {
  const { match, read } = workshop({ "2024": lane(1) });
  const values = ["007", "1-2", "1.5", "1e5", "TRUE", "may1"];
  const words = ["1st", "e5", "may", "team7"];
  match("2024", ...agents(...[...values, ...words].map((label) => `${label}=random`)));
  const [head, ...rows] = read("out/summary.csv").trim().split("\n");
  expect(head).toBe("agent,'2024");
  expect(rows.map((row) => row.split(",")[0]).sort()).toEqual([...values.map((name) => `'${name}`), ...words]);
});

test.each([
  ["something else", { "out/thesis.txt": "mine" }, "out holds something that is not a match."],
  ["another program's files", { "out/match.json": "{}", "out/results.jsonl": "{}\n" }, "not a match."],
  ["a later version", { "out/match.json": '{"format":"fogwalk-match","version":3}' }, "Upgrade fogwalk."],
  ["a match.json that is not fogwalk's", { "out/match.json": '{"format":"football"', "out/a": "" }, "not a match."],
])("a folder that holds %s is left alone", (_, files, message) => {
  const { run, contents, path } = workshop({ ...lanes(1), ...files });
  const before = contents();
  const { status, stderr } = run("match", "maps", ...agents("random"), "--out", "out");
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect(contents()).toEqual(before);
  expect(() => wholeMatch(path("out"))).toThrow(/not a match's folder|Upgrade/);
});

test.each([
  [["--out", "maps/1.maze"], "Cannot make the folder maps/1.maze: "],
  [["--out", "out", "--seeds", "2000000"], "4,000,000 games is above the limit of 2,000,000"],
  [["--out", "out", "--jobs", "0"], "Give a whole number from 1 to 1024."],
])("%j is refused", (args, message) => {
  const { status, stderr } = workshop(lanes(2)).run("match", "maps", ...agents("random"), ...args);
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
});
