import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { Results } from "../../src/web/report/results.js";
import { wholeMatch } from "../match/support.js";
import { expectText, useBrowser } from "../support/browser.js";
import { fogwalk, scratch } from "../support/cli.js";
import { houseText, mazeText } from "../support/maps.js";
import { findTool } from "../support/tools.js";
import { isOnScreen, overflowOf, PHONE, pageOf, press } from "./games.js";

const CRASHER = 'export default () => ({ act() { throw new Error("</script><b>boom</b>"); } });';

function match(maps, agents, ...options) {
  const cwd = scratch({ ...maps, "crasher.mjs": CRASHER });
  const args = [...Object.keys(maps), ...agents.flatMap((agent) => ["--agent", agent]), "--jobs", "1", ...options];
  expect(fogwalk(["match", ...args, "--out", "out"], { cwd }).status).toBe(0);
  return join(cwd, "out");
}

it("links to each game of a match in all orientations, and finds that very game again", () => {
  const folder = match({ "a.maze": mazeText(["#####", "#@  #", "#  $#"]) }, ["baseline"], "--orientations");
  const [, json] = /id="fogwalk-data">(.*?)<\/script>/s.exec(readFileSync(join(folder, "report.html"), "utf8"));
  const results = new Results(JSON.parse(json).content.report);
  const found = wholeMatch(folder).results.map(({ orientation = 0, score }) => {
    const game = results.gameAt(new URLSearchParams({ agent: "baseline", map: "a.maze", seed: 1, orientation }));
    expect(results.scoreOf(game)).toBe(score);
    expect(results.gameAt(new URLSearchParams(results.linkTo(game).slice(1)))).toBe(game);
    return results.describeRound(game);
  });
  expect(new Set(found).size).toBe(8);
});

describe.skipIf(!findTool("chromium"))("a match's report", () => {
  const open = useBrowser();

  it("ranks, sorts, lists failures, and leads from a cell to its game beside the best", async () => {
    const maps = { "a & b.maze": mazeText(["#####", "#@ $#", "#####"]), "flat #1.house": houseText(["D 9"]) };
    const folder = match(maps, ["baseline", "random", "crasher=crasher.mjs"]);
    const { standings, results } = wholeMatch(folder);
    const page = await open(join(folder, "report.html"), PHONE);
    const texts = (selector) => page.locator(selector).allTextContents();
    await expectText(page, ".failure-message", "</script><b>boom</b>");
    expect(await texts(".standings .agent")).toEqual(standings.rows.map(({ agent }) => agent));
    expect(await texts(".interval")).toEqual(
      standings.rows.map((row) => row.interval.map((x) => x.toFixed(3)).join("–")),
    );
    expect(await overflowOf(page)).toBe(0);

    await page.getByRole("button", { name: "crasher" }).click();
    const ascending = await texts(".heat tbody th");
    await page.getByRole("button", { name: "crasher" }).click();
    expect(await texts(".heat tbody th")).toEqual(ascending.toReversed());

    await page.getByTitle("crasher on flat #1.house").click();
    await expectText(page, ".viewer h1", "flat #1.house");
    const [best] = results.filter(({ world }) => world === "vacuum").sort((a, b) => a.score - b.score);
    expect(await texts(".outcome .name")).toEqual(["crasher", best.agent]);
    await press(page, "Escape");
    await page.waitForSelector(".heat");
    expect(await texts(".heat tbody th")).toEqual(ascending.toReversed());
    await press(page, "ArrowLeft", "Enter");
    await expectText(page, ".outcome .name", standings.rows[1].agent);

    await page.goBack();
    await page.getByRole("button", { name: "maze", exact: true }).click();
    expect(await texts(".heat tbody th")).toEqual(["a & b.maze"]);
    await page.getByRole("searchbox").fill("RAND");
    expect(await texts(".heat th")).toEqual(["Map", "random", "a & b.maze"]);
    expect(await texts(".standings .agent")).toEqual(["random"]);
    expect(await texts(".failure")).toEqual([]);
  });

  it("keeps its search, order and page through a reload, and its heads in view; compares any two", async () => {
    const name = (i) => `a-long-name-for-the-cafe\u0301-of-the-second-assignment-${10 + i}.maze`;
    const maps = Object.fromEntries(Array.from({ length: 28 }, (_, i) => [name(i), mazeText(["@ #", "# #", "# $"])]));
    const page = await open(
      join(match({ ...maps, "z.maze": mazeText(["@$"]) }, ["baseline", "random"]), "report.html"),
      PHONE,
    );
    const texts = (selector) => page.locator(selector).allTextContents();
    await expectText(page, ".outcomes", "29 solved");
    await expectText(page, ".comparison b", "baseline is better than random.");
    await page.getByLabel("First agent").selectOption("random");
    await page.getByLabel("Second agent").selectOption("baseline");
    await expectText(page, ".comparison b", "random is worse than baseline.");

    await page.getByRole("searchbox").fill("CAFÉ");
    await page.getByRole("button", { name: "random" }).click();
    await page.locator(".heat tbody tr").last().scrollIntoViewIfNeeded();
    expect(await isOnScreen(page.locator(".heat thead th").last())).toBe(true);
    expect(
      await page
        .locator(".heat tbody button")
        .first()
        .evaluate((head) => head.scrollWidth - head.clientWidth),
    ).toBe(0);
    await page.getByRole("button", { name: "Later maps" }).click();
    await expectText(page, ".pager", "26–28 of 28 maps");
    const before = await texts(".heat tr");
    await page.reload();
    await expectText(page, ".pager", "26–28 of 28 maps");
    expect(await texts(".heat tr")).toEqual(before);
    expect(await page.locator("[aria-sort]").textContent()).toBe("random");
  });

  it("opens the worst game of a mean, and finds a failure by the end of a long message", async () => {
    const folder = match({ "a.maze": mazeText(["#####", "#@  #", "#  $#"]) }, ["random", "baseline"], "--seeds", "3");
    const file = join(folder, "results.jsonl");
    const own = wholeMatch(folder).results.filter(({ agent }) => agent === "random");
    const [worst] = own.toSorted((a, b) => b.score - a.score);
    const failure = {
      kind: "crashed",
      message: `It exited.${"\n  File bot.py, in act".repeat(90)}\nKeyError: ${"7".repeat(2000)}`,
    };
    const lines = readFileSync(file, "utf8").trimEnd().split("\n").map(JSON.parse);
    Object.assign(
      lines.find(({ agent }) => agent === "baseline"),
      { outcome: "failed", won: false, failure },
    );
    writeFileSync(file, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
    expect(fogwalk(["view", folder, "--no-open"]).status).toBe(0);

    const page = await open(join(folder, "report.html"));
    expect(await page.getByTitle("baseline on a.maze").textContent()).toMatch(/^\d+1\/3 crashed$/);
    await page.getByTitle("random on a.maze").click();
    await expectText(page, ".viewer .outcome", `score ${worst.score}`);
    await expectText(
      page,
      ".crumbs",
      `The worst of 3 games whose mean is ${Math.round(own.reduce((sum, { score }) => sum + score, 0) / 3)}.`,
    );
    await expectText(page, ".crumbs", `Beside the best game on this map (seed ${worst.seed}).`);
    await press(page, "Escape");
    await page.getByRole("searchbox").fill("keyerror");
    await expectText(page, ".failure", "KeyError: 7");
    expect(await page.locator(".standings .agent").allTextContents()).toEqual(["baseline"]);
  });

  it("shades no loss as the best, and finds names that are typed plainly", async () => {
    const labels = ["Søren", "Łukasz Işık", "O’Brien", "שרה\u202e"];
    const maps = { "walled.maze": mazeText(["@#$#"], 9), "open.maze": mazeText(["@$"]) };
    const page = await open(
      join(
        match(
          maps,
          labels.map((label) => `${label}=baseline`),
        ),
        "report.html",
      ),
    );
    await page.waitForSelector(".heat");
    const count = (map, shade) => page.locator(`.heat ${shade}[title*="on ${map}"]`).count();
    expect([await count("open", ".shade-5"), await count("walled", ".shade-5")]).toEqual([4, 0]);
    for (const [typed, found] of [
      ["soren", "Søren"],
      ["lukasz isik", "Łukasz Işık"],
      ["o'brien", "O’Brien"],
      ["שָׂרָה", "שרה\\u202e"],
    ]) {
      await page.getByRole("searchbox").fill(typed);
      expect(await page.locator(".heat [scope=col]").allTextContents()).toEqual([found]);
    }
  });

  it("shows a match of version 1 on a small phone, in today's count of steps, and finds games by outcome", async () => {
    const page = await open(pageOf(["view", resolve("test/fixtures/v1/match")]), {
      viewport: { width: 320, height: 480 },
    });
    await expectText(page, ".failure-message", "After 0 steps it was sent");
    expect(await overflowOf(page)).toBe(0);
    await page.getByRole("searchbox").fill("Eaten");
    await expect
      .poll(() => page.locator(".heat th").allTextContents())
      .toEqual(["Map", "random", "classic-1-001.dungeon"]);
  });

  it("loads a large match's games from files beside it, and says when they are gone", async () => {
    const large = (title) => mazeText(["@$"]).replace("Test", title.repeat(1_100_000));
    const folder = match({ "a.maze": large("a"), "b.maze": large("b"), "c.maze": large("c") }, ["baseline"]);
    const games = join(folder, "my #1-games");
    const stale = `games-${"0".repeat(32)}.js`;
    mkdirSync(games);
    for (const name of [stale, "notes.txt"]) writeFileSync(join(games, name), "");
    expect(fogwalk(["view", folder, "--out", join(folder, "my #1.html"), "--no-open"]).status).toBe(0);
    expect(readdirSync(games)).toContain("notes.txt");
    expect(readdirSync(games)).not.toContain(stale);

    const page = await open(join(folder, "my #1.html"));
    for (const map of ["a.maze", "b.maze", "c.maze"]) {
      await page.getByTitle(`baseline on ${map}`).click();
      await expectText(page, ".viewer h1", map);
      await page.goBack();
    }
    rmSync(games, { recursive: true });
    await page.getByTitle("baseline on a.maze").click();
    await expectText(page, "[role=alert]", "Keep its folder beside this page");
    expect(page.faults.splice(0)).toEqual([expect.stringContaining("ERR_FILE_NOT_FOUND")]);
  });
});
