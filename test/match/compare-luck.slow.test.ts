import { expect, test } from "vitest";
import { mazeText } from "../support/maps.js";
import { agents, workshop } from "./support.js";

const BOTH = agents("champion", "baseline");

test("an unclear verdict on mazes names --every-treasure, under which the drawn treasure plays no part", () => {
  const { run, match, results, write } = workshop({ "maps/a.maze": mazeText(["@$   ", "# # #"]) });
  match("maps", ...BOTH);
  expect(run("compare", "out", "champion", "baseline").stdout).toContain("add --every-treasure");
  function scores() {
    expect(match("maps", ...BOTH, "--every-treasure").status).toBe(0);
    return results().map(({ score }) => score);
  }
  const first = scores();
  expect(run("compare", "out", "champion", "baseline").stdout).not.toContain("--every-treasure");
  write("maps/a.maze", mazeText(["@    ", "# #$#"]));
  expect([first.length, scores()]).toEqual([2, first]);
});

test("mazes that nobody can solve stay out of the means, and a small family has no row", () => {
  const sealed = mazeText(["###", "#@#", "###", " $ "], 5000);
  const open = mazeText(["#####", "#@ $#", "#####"]);
  const { run, match, results } = workshop({ "maps/sealed-1.maze": sealed, "maps/open-1.maze": open });
  match("maps", ...BOTH);
  const json = JSON.parse(run("compare", "out", "champion", "baseline", "--json").stdout);
  const [b, a] = results().flatMap(({ won, steps }) => (won ? steps : []));
  expect(json).toMatchObject({
    lostAlike: 1,
    endings: { maze: { won: { a: 1, b: 1 }, "no way to the treasure": { a: 1, b: 1 } } },
    score: { maze: { steps: { a, b }, penalties: { a: 0, b: 0 } } },
  });
  expect(Object.values(json.steps.maze).reduce((total, kind) => total + kind.a, 0)).toBe(a);
  const { stdout } = run("compare", "out", "champion", "baseline");
  expect(stdout).toContain("The averages leave out 1 game that both lost with the same score.");
  expect(stdout).not.toContain("Family");
});
