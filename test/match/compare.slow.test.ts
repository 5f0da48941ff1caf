import { rmSync } from "node:fs";
import { split } from "shlex";
import { expect, test } from "vitest";
import { agents, lanes, shellWalker, toPlay, until, workshop } from "./support.js";

const MINE = ["maps", ...agents("mine=sh mine/bot.sh")];

test("a changed agent is compared with its previous version, by the match and by compare", () => {
  const { match, run, write, read } = workshop({ ...lanes(7), "mine/bot.sh": shellWalker("R") });
  const compare = (...args) => run("compare", "my results", ...args);
  const args = [...MINE, ...agents("other=sh other/bot.sh"), "--out", "my results"];
  write("other/bot.sh", shellWalker("R"));
  expect(match(...args).stdout).not.toContain("previous");
  expect(compare("mine")).toMatchObject({ status: 1, stderr: expect.stringContaining("holds no previous version") });
  expect(compare("mine", "other").stdout).toContain("Unclear: mine and other have the same score on every map.");
  expect(compare("mine", "mine").status).toBe(1);
  expect(compare("mine", "Other").stderr).toBe('The match has no agent "Other". It has "mine" and "other".\n');

  write("mine/bot.sh", shellWalker("L"));
  expect(match(...args).stdout).toMatch(
    /\n\nmine is worse than its previous version\.\n.*compare 'my results' mine\n$/s,
  );
  const json = JSON.parse(compare("mine", "--json").stdout);
  expect(json).toMatchObject({
    ...{ a: "mine", b: null, verdict: "worse", maps: 7, worse: 7 },
    steps: { maze: { "new ground": { a: 0, b: 4 }, bumps: { a: 20, b: 0 } } },
    outcomes: { unsolved: { a: 7, b: 0 }, solved: { a: 0, b: 7 } },
  });
  expect(json.worstMaps.map(({ map }) => map)).toEqual(["1.maze", "2.maze", "3.maze", "4.maze", "5.maze"]);
  expect(json.worstMaps[0].replays.map((path) => JSON.parse(read(path)).ending.score)).toEqual([40, 1]);
  expect(JSON.parse(compare("other", "mine", "--json").stdout)).toMatchObject({ verdict: "better", worstMaps: [] });

  const { stdout } = compare("mine");
  expect(stdout).toMatch(/│ bumps +│ +20\.0 │ +0\.0 │ +\+20\.0 │/);
  const [, command] = /1\.maze: 40 against 1\n +fogwalk (.*)/.exec(stdout);
  expect(run(...split(command), "--no-open").status).toBe(0);
  expect(toPlay(match(...args))).toBe(14);
  expect(compare("mine").stdout).toBe(stdout);
});

test("a version that was cut short does not displace the previous one", async () => {
  const shop = workshop({ ...lanes(6), "mine/bot.sh": shellWalker("L") });
  const { match, write, start, results, path } = shop;
  match(...MINE);
  write("mine/bot.sh", `test -e once && sleep 100; touch once\n${shellWalker("U")}`);
  const running = start(["match", ...MINE, "--out", "out", "--jobs", "1", "--startup-timeout", "100"]);
  await until(() => running.stderr.includes("to play") && results().length === 1);
  await running.kill();
  rmSync(path("once"));
  write("mine/bot.sh", shellWalker("R"));
  expect(JSON.parse(match(...MINE, "--json").stdout).changes).toMatchObject([
    { agent: "mine", verdict: "better", maps: 6 },
  ]);
});
