import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { printReplay } from "../../src/core/contract/replay.js";
import { maze, play, vacuum } from "../../src/index.js";
import { expectText, useBrowser } from "../support/browser.js";
import { drawnMaze, houseText, mazeText } from "../support/maps.js";
import { findTool } from "../support/tools.js";
import {
  drop,
  GARDEN,
  gardenGame,
  isOnScreen,
  overflowOf,
  PHONE,
  PHONE_SIZES,
  pageOf,
  pictureOf,
  press,
  scripted,
} from "./games.js";

describe.skipIf(!findTool("chromium"))("the viewer", () => {
  const open = useBrowser();

  async function view(files, options) {
    const page = await open(pageOf(["view", ...Object.keys(files)], files), options);
    await page.waitForSelector("canvas[width]");
    return page;
  }

  const expectStep = (page, step) =>
    expect.poll(() => page.getByLabel("Go to step").inputValue(), { timeout: 60_000 }).toBe(String(step));
  const names = (page) => page.locator(".outcome .name").allTextContents();

  it("scrubs, steps back to the very same picture, and keeps the step in the address", async () => {
    const page = await view({ "game.json": gardenGame() });
    await page.getByRole("slider").fill("1");
    await expectText(page, ".step-card", "see wall=1 bookmark=0");
    const first = await pictureOf(page);
    await press(page, "ArrowRight");
    await expectStep(page, 2);
    await expectText(page, ".counter", "of 7");
    expect(await pictureOf(page)).not.toBe(first);
    await page.getByRole("button", { name: "Step back" }).click();
    expect(await pictureOf(page)).toBe(first);
    await page.waitForURL(/#step=1$/);
    await page.reload();
    await expectStep(page, 1);
  });

  it("jumps to events of a chosen kind, and plays to the end", async () => {
    const page = await view({ "game.json": gardenGame() });
    await press(page, "n");
    await expectText(page, ".step-card", "Placed bookmark 1");
    await page.getByLabel("Kind of event").focus();
    await page.getByLabel("Kind of event").selectOption("bump");
    await press(page, "p");
    await expectStep(page, 1);
    await press(page, "j", "3", "Enter");
    await expectText(page, ".step-card", "row 1, col 3");
    await press(page, "]", "]", "Space");
    await expectText(page, ".step-card", "end outcome=solved steps=7");
    await expectText(page, ".ending", "The treasure was found in 7 steps");
  });

  it("draws every frame, however fast it plays, and is not sent back by a reload", async () => {
    const files = { "long.maze": mazeText(GARDEN, 50_000), "moves.txt": `${"B\n".repeat(50_000)}X` };
    const page = await view(files);
    await press(page, "Space");
    const drawn = await page.evaluate(async () => {
      let count = 0;
      new MutationObserver(() => count++).observe(document.querySelector("canvas"), { attributeFilter: ["width"] });
      for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
      return count;
    });
    expect(drawn).toBeGreaterThanOrEqual(8);
    await page.waitForURL(/#step=\d{3}/);
    expect(await page.getByRole("button", { name: "Pause" }).count()).toBe(1);
    await page.reload();
    expect(Number(await page.getByRole("slider").inputValue())).toBeGreaterThan(99);
  });

  it("changes the picture with each switch, with zoom and with a drag, and saves it", async () => {
    const page = await view({ "game.json": gardenGame() }, { hash: "#step=5", ...PHONE });
    const pictures = [await pictureOf(page)];
    for (const key of ["1", "3", "t", "h", "d", "+", "Shift+ArrowLeft"]) {
      await press(page, key);
      pictures.push(await pictureOf(page));
    }
    await page.locator("canvas").dragTo(page.locator("canvas"), { targetPosition: { x: 140, y: 80 } });
    pictures.push(await pictureOf(page));
    expect(new Set(pictures).size).toBe(pictures.length);
    expect(await overflowOf(page)).toBe(0);
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "s")]);
    expect(download.suggestedFilename()).toBe("game.json-step-5.png");
    expect(readFileSync(await download.path(), "latin1").slice(1, 4)).toBe("PNG");
  });

  it("shows two games in step, and keeps users' text as text", async () => {
    const text = "</script><!--<script><img src=x onerror=alert(1)> $& $'";
    const page = await view({
      "a.json": gardenGame(undefined, { name: text, remarks: { 2: text } }),
      "b.json": gardenGame("R,R,R,R,D"),
    });
    await press(page, "n");
    await expectText(page, ".remarks", `# ${text}`);
    expect(await page.locator(".outcome .name").allTextContents()).toEqual([text, "script"]);
    expect(await page.locator(".step-card .spread span").allTextContents()).toEqual(["row 1, col 2", "row 1, col 3"]);
    expect(await page.locator("img").count()).toBe(0);
  });

  it("shows every fault of an output, opens where its steps end, and calls no false output good", async () => {
    const report = "NumSteps = 3\nDirtLeft = 7\nStatus = FINISHED\nInDock = TRUE\nScore = 3\nSteps:\nEsWF\nDone!\n";
    const page = await view({ "flat.house": houseText(["D1"]), "out.txt": report });
    await expectText(page, ".faults", "out.txt:8");
    await expectText(page, ".faults", "out.txt:2");
    await expectText(page, ".outcome", "2 faults in the output");
    expect(await page.locator(".badge.good").count()).toBe(0);
    for (const ending of ["X", "R\n!"]) {
      await drop(page, { "garden.maze": mazeText(GARDEN), [`${ending.length}.txt`]: `R\nR\nR\nR\nD\n${ending}\n` });
      await expectText(page, ".faults", `${ending.length}.txt:6`);
      await press(page, "Home");
      await page.getByRole("button", { name: "Show step 5" }).last().click();
      await expectStep(page, 5);
    }
    await page.goto(page.url().replace(/&step=\d+/, ""));
    await page.reload();
    await expectStep(page, 5);
  });

  it("tells two games of one agent apart, and spells out control characters in names", async () => {
    const named = { name: "bot\u202e" };
    const page = await view({ "a.json": gardenGame(undefined, named), "b.json": gardenGame("R,R,R,R,D", named) });
    expect(await names(page)).toEqual(["bot\\u202e (a.json)", "bot\\u202e (b.json)"]);
  });

  it("takes dropped files, and keeps its game when it refuses one", async () => {
    const page = await view({ "game.json": gardenGame() });
    await drop(page, { "torn.json": gardenGame().slice(0, 99) });
    await expectText(page, "[role=alert]", "The replay is damaged");
    await drop(page, { "newer.json": gardenGame().replace('"version":1', '"version":9') });
    await expectText(page, "[role=alert]", "of format 9");
    await expectText(page, "h1", "game.json");
    await drop(page, { "other.html": readFileSync(pageOf(["play"]), "utf8") });
    await expectText(page, "[role=alert]", "other.html is a web page");
    await drop(page, { "moves.txt": "R\nR\n!" });
    await expectText(page, "[role=alert]", "give its map too");
    await drop(page, { "garden.maze": mazeText(GARDEN) });
    await expectText(page, ".viewer h1", "game.json and moves.txt");
    await expectText(page, "[role=alert]", "moves.txt:3");
  });

  it("shows a map; sets a dropped game beside one on the same map, whatever its title; and keeps both", async () => {
    const page = await view({ "garden.maze": mazeText(GARDEN) });
    await expectText(page, ".map-view .legend", "treasure");
    await drop(page, { "moves.txt": "R\nR\nR\nR\nD\n!" });
    await expectText(page, ".outcome .name", "moves.txt");
    await drop(page, { "b.json": gardenGame().replace("Test", "Another title") });
    await expectText(page, "h1", "moves.txt and b.json");
    await press(page, "End");
    await page.waitForURL(/step=7/);
    await page.reload();
    await expectStep(page, 7);
    expect(await names(page)).toEqual(["moves.txt", "script"]);
    await drop(page, { "c.json": printReplay(scripted(maze, drawnMaze(["@$"]), "R", { name: "elsewhere" })) });
    await expect.poll(() => names(page), { timeout: 60_000 }).toEqual(["elsewhere"]);
    await page.goto(page.url().replace(/dropped=\d+/, "dropped=1"));
    await expectText(page, "[role=alert]", "Drop them again");
  });

  it("shows a log at its step; leads to a failure, and shows it only there, down to its last line", async () => {
    const replay = JSON.parse(gardenGame("R,R,jump"));
    replay.ending.failure.message += `${"\n  File bot.py, in act".repeat(40)}\nKeyError: 7`;
    replay.log = [
      [1, "going \x1b[1;31m\x1b]8;;file:///a\x1b\\<b>east</b>\x1b(B\x1b[m\r\nagain\n"],
      [2, "a line\n".repeat(40)],
    ];
    const page = await view({ "game.json": printReplay(replay) });
    expect(await page.locator(".log-text").count()).toBe(0);
    await press(page, "ArrowRight");
    await expectText(page, ".log-text", "going <b>east</b>\nagain");
    expect(await page.locator(".failure-message").count()).toBe(0);
    await page.getByRole("button", { name: "Go to the failure" }).click();
    await expectStep(page, 2);
    await expectText(page, ".step-card", "Answernot an action");
    await expectText(page, ".failure-message", 'The answer "jump"');
    for (const part of [".log-text", ".failure-message"]) {
      const [box, text] = await Promise.all(
        ["", " pre"].map((inner) => page.locator(`${part} .from-the-end${inner}`).boundingBox()),
      );
      expect(text.height).toBeGreaterThan(box.height);
      expect(text.y + text.height).toBeCloseTo(box.y + box.height, 0);
    }
    expect(await isOnScreen(page.locator(".failure-message"))).toBe(true);
  });

  it("keeps the step and the speed when a true output goes beside its game, and plays a map after a stray file", async () => {
    const page = await view({ "game.json": gardenGame() });
    await press(page, "ArrowRight", "]", "j", "5", "Escape");
    await page.waitForURL(/step=1/);
    await drop(page, { "moves.txt": "R\nR\nR\nR\nD\n!" });
    await expectText(page, "h1", "game.json and moves.txt");
    await page.reload();
    await expectStep(page, 1);
    await expectText(page, ".speed", "8/s");

    await drop(page, { "notes.txt": "Buy milk" });
    await expectText(page, "[role=alert]", "notes.txt is not a map");
    await drop(page, { "flat.house": houseText(["D1"]) });
    await expectText(page, ".playing h1", "flat.house");
    await page.getByRole("button", { name: "Draw a map" }).click();
    await expectText(page, ".editor h1", "flat.house");
    await drop(page, {
      "game.json": printReplay(
        play(vacuum, vacuum.generate({ seed: 1, size: 6 }), vacuum.agents.baseline, { record: "bot" }).replay,
      ),
    });
    await page.waitForSelector(".viewer");
    await page.getByRole("button", { name: "Draw a map" }).click();
    await expectText(page, ".editor .title", "6 × 6");
  });

  it("leaves the board clear of the transport on small and sideways phones", async () => {
    const page = await view({ "game.json": gardenGame() });
    for (const [width, height] of PHONE_SIZES) {
      await page.setViewportSize({ width, height });
      const [board, transport] = await Promise.all(["canvas", ".transport"].map((s) => page.locator(s).boundingBox()));
      expect(board.y + board.height, `at ${width}`).toBeLessThanOrEqual(transport.y);
      expect(await isOnScreen(page.locator(".transport"))).toBe(true);
      expect(await overflowOf(page)).toBe(0);
    }
  });
});
