import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { fogwalk, scratch } from "../support/cli.js";
import { expectText, useFirefox } from "../support/firefox.js";
import { houseText, mazeText } from "../support/maps.js";
import { findTool } from "../support/tools.js";
import { dragThrough, drop, GARDEN, gardenGame, pageOf, press } from "./games.js";

describe.skipIf(!findTool("firefox"))("the main journeys, in Firefox", () => {
  const open = useFirefox();

  it("watches a replay, sets a dropped one beside it, and keeps both through a reload", async () => {
    const page = await open(pageOf(["view", "game.json"], { "game.json": gardenGame() }), "canvas[width]");
    await press(page, "n");
    await expectText(page, ".step-card", "Placed bookmark 1");
    await drop(page, { "b.json": gardenGame("R,R,R,R,D") });
    await expectText(page, "h1", "game.json and b.json");
    await press(page, "End");
    await expect.poll(() => page.evaluate(() => location.hash)).toContain("step=7");
    await page.reload();
    await expectText(page, "h1", "game.json and b.json");
    await expectText(page, ".step-card", "end outcome=solved steps=7");
  });

  it("goes from a report to a game and back", async () => {
    const cwd = scratch({ "garden.maze": mazeText(GARDEN) });
    fogwalk(["match", "garden.maze", "--agent", "baseline", "--agent", "random", "--jobs", "1", "--out", "out"], {
      cwd,
    });
    const page = await open(join(cwd, "out", "report.html"), ".heat");
    await page.type("[type=search]", "rand");
    await page.click(".heat td a");
    await expectText(page, ".outcome .name", "random");
    await press(page, "Escape");
    await page.waitForSelector(".report:not([hidden])");
    await page.reload();
    await expectText(page, ".heat thead", "Maprandom");
  });

  it("plays a dungeon, with a hint and a reload, up to the champion's game", async () => {
    const page = await open(pageOf(["play", "dungeon"]), ".lobby");
    await page.type("[name=seed]", "1");
    await press(page, "Enter");
    await page.waitForSelector("canvas[width]");
    await press(page, "s", "s", "h");
    await expectText(page, ".log", "Hint: ");
    await page.reload();
    await expectText(page, ".facts", "Arrows2");
    await press(page, "q", "Enter");
    await expectText(page, ".verdict", "the champion's");
  });

  it("draws a house, and in a second tab lets the champion clean it, and saves it", async () => {
    const path = pageOf(["edit", "flat.house"], { "flat.house": houseText(["D  ", "   "]) });
    const first = await open(path, "canvas[width]");
    await press(first, "3");
    await dragThrough(first, [2, 3], [1, 0], [1, 2]);
    await expectText(first, ".title", "not saved");
    const page = await open(path, "canvas[width]");
    await press(page, "g");
    await expectText(page, ".trial", "The house is clean.");
    await press(page, "v");
    const file = join(page.downloads, "flat.house");
    await expect
      .poll(() => existsSync(file) && readFileSync(file, "utf8"), { timeout: 60_000 })
      .toBe(houseText(["D  ", "333"]));
  });
});
