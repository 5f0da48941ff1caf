import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { expectText, useBrowser } from "../support/browser.js";
import { mazeText } from "../support/maps.js";
import { findTool } from "../support/tools.js";
import { GARDEN, gardenGame, overflowOf, PHONE, pageOf, pictureOf, press } from "./games.js";

describe.skipIf(!findTool("chromium"))("the viewer", () => {
  const open = useBrowser();

  async function view(files, options) {
    const page = await open(pageOf(["view", ...Object.keys(files)], files), options);
    await page.waitForSelector("canvas[width]");
    return page;
  }

  async function drop(page, files) {
    const dataTransfer = await page.evaluateHandle((entries) => {
      const transfer = new DataTransfer();
      for (const [name, text] of entries) transfer.items.add(new File([text], name));
      return transfer;
    }, Object.entries(files));
    await page.dispatchEvent("body", "drop", { dataTransfer });
  }

  it("scrubs, steps back to the very same picture, and keeps the step in the address", async () => {
    const page = await view({ "game.json": gardenGame() });
    await page.getByRole("slider").fill("1");
    await expectText(page, ".step-card", "see wall=1 bookmark=0");
    const first = await pictureOf(page);
    await press(page, "ArrowRight");
    await expectText(page, ".counter", "Step 2 of 7");
    expect(await pictureOf(page)).not.toBe(first);
    await page.getByRole("button", { name: "Step back" }).click();
    expect(await pictureOf(page)).toBe(first);
    await page.waitForURL(/#step=1$/);
    await page.reload();
    await expectText(page, ".counter", "Step 1 of 7");
  });

  it("jumps to events of a chosen kind, and plays to the end", async () => {
    const page = await view({ "game.json": gardenGame() });
    await press(page, "n");
    await expectText(page, ".step-card", "Placed bookmark 1");
    await page.getByLabel("Kind of event").selectOption("bump");
    await page.getByRole("button", { name: "Previous event" }).click();
    await expectText(page, ".counter", "Step 1 of");
    await press(page, "]", "]", "Space");
    await expectText(page, ".step-card", "end outcome=solved steps=7");
    await expectText(page, ".ending", "The treasure was found in 7 steps");
  });

  it("draws every frame, however fast it plays", async () => {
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
    expect(await page.locator(".standing .name").allTextContents()).toEqual([text, "script"]);
    expect(await page.locator(".step-card .spread span").allTextContents()).toEqual(["row 1, col 2", "row 1, col 3"]);
    expect(await page.locator("img").count()).toBe(0);
  });

  it("takes dropped files, and keeps its game when it refuses one", async () => {
    const page = await view({ "game.json": gardenGame() });
    await drop(page, { "torn.json": gardenGame().slice(0, 99) });
    await expectText(page, "[role=alert]", "The replay is damaged");
    await drop(page, { "newer.json": gardenGame().replace('"version":1', '"version":9') });
    await expectText(page, "[role=alert]", "of format 9");
    await expectText(page, "h1", "game.json");
    await drop(page, { "garden.maze": mazeText(GARDEN) });
    await expectText(page, "[role=alert]", "is a map");
    await drop(page, { "moves.txt": "R\nR\n!" });
    await expectText(page, "h1", "garden.maze");
    await expectText(page, "[role=alert]", "moves.txt:3");
  });
});
