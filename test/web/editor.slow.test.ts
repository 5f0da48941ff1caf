import { describe, expect, it } from "vitest";
import { dungeon } from "../../src/worlds/dungeon/index.js";
import { expectText, useBrowser } from "../support/browser.js";
import { houseText, mazeText, parsed, plainText } from "../support/maps.js";
import { findTool } from "../support/tools.js";
import {
  dragThrough,
  isOnScreen,
  overflowOf,
  PHONE,
  PHONE_SIZES,
  pageOf,
  pictureOf,
  placeOn,
  press,
  saved,
} from "./games.js";

describe.skipIf(!findTool("chromium"))("fogwalk edit", () => {
  const open = useBrowser();

  async function edit(args, files, options) {
    const page = await open(pageOf(["edit", ...args], files), options);
    await page.waitForSelector("canvas[width]");
    return page;
  }

  it("paints by mouse and keys, shows problems, undoes, outlives a reload, is tried at once, and saves", async () => {
    const page = await edit(["my garden.maze"], { "my garden.maze": mazeText(["#####", "#@ $#", "#   #", "#####"]) });
    const untouched = await pictureOf(page);
    await dragThrough(page, [4, 5], [1, 2], [2, 2]);
    await expectText(page, ".problems", "No way leads to the treasure. Erase a wall around it. row 1, col 3");
    await expectText(page, ".problems", "2 cells cannot be reached");
    await page.reload();
    await expectText(page, ".problems", "No way leads");
    await press(page, "Control+z");
    await expect.poll(() => pictureOf(page)).toBe(untouched);
    await press(page, "y", "e", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "Shift+ArrowRight");
    await expectText(page, ".problems", "No problems.Shortest way4");
    await press(page, "ArrowUp", "ArrowLeft", "Space");
    await expectText(page, ".problems", "The maze has no start");
    expect(await page.getByRole("button", { name: "Save the map" }).isDisabled()).toBe(true);

    await press(page, "z", "g");
    await expectText(page, ".trial", "The treasure was found");
    await page.getByLabel("Rows").fill("0");
    await press(page, "Enter");
    await expectText(page, ".wrong", "Give a whole number from 1");
    await page.getByLabel("Rows").fill("5");
    await page.getByLabel("MaxSteps").fill("77");
    await page.getByRole("button", { name: "Play it yourself" }).click();
    await page.waitForSelector(".playing");
    await press(page, "ArrowDown", "ArrowRight", "ArrowRight", "ArrowUp");
    await expectText(page, ".verdict", "You won!");
    for (const [key, screen] of [
      ["e", ".editor"],
      ["p", ".playing"],
      ["e", ".editor"],
    ]) {
      await press(page, key);
      await page.waitForSelector(screen);
    }
    expect(await saved(page)).toEqual({
      name: "my garden.maze",
      text: mazeText(["#####", "#@#$#", "#   #", "#####", "     "], 77),
    });
  });

  it("paints a house by touch, where a pinch only zooms, and saves either format", async () => {
    const page = await edit(["flat.house"], { "flat.house": houseText(["D   ", "    "]) }, PHONE);
    const touch = await page.context().newCDPSession(page);
    const fingers = async (type, ...places) => {
      const points = await Promise.all(places.map((place) => placeOn(page, [2, 4], ...place)));
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    };
    await fingers("touchStart", [1.5, 0.5]);
    await fingers("touchMove", [1.5, 2.5]);
    await fingers("touchEnd");
    // Chromium takes a tap just after a swipe as stopping a fling, and sends no click for it.
    const brush = page.getByRole("button", { name: "Dirt 7" });
    await expect
      .poll(() => brush.tap().then(() => brush.getAttribute("aria-pressed")), { timeout: 30_000, interval: 300 })
      .toBe("true");
    await page.touchscreen.tap(...(await placeOn(page, [2, 4], 0.5, 3.5)));
    await fingers("touchStart", [0.5, 1.5], [0.5, 2.5]);
    await fingers("touchMove", [0.5, 0.5], [0.5, 3.5]);
    await fingers("touchEnd");
    expect(await overflowOf(page)).toBe(0);
    expect(await saved(page)).toEqual({ name: "flat.house", text: houseText(["D  7", "WWW "]) });
    await page.getByLabel("Format").selectOption("plain");
    expect(await saved(page)).toEqual({ name: "flat.txt", text: `Test\n${plainText(["D  7", "### "])}` });
  });

  it("keeps the brush and half-typed text through a reload, saves from within a field, and fits phones", async () => {
    const page = await edit(["flat.house"], { "flat.house": houseText(["D "]) });
    await press(page, "7");
    await page.getByLabel("Title").fill("Attic");
    await page.reload();
    await expectText(page, ".brushes [aria-pressed=true]", "Dirt 7");
    await page.getByLabel("MaxSteps").fill("555");
    expect((await saved(page, "Control+s")).text).toMatch(/^Attic\nMaxSteps = 555\n/);
    for (const [width, height] of PHONE_SIZES) {
      await page.setViewportSize({ width, height });
      await page.evaluate(() => scrollTo(0, 0));
      // The smallest screen has room for the whole board, and the brushes are a scroll away.
      for (const part of ["canvas", ".uses", ...(width > 320 ? [".brushes button"] : [])])
        expect(await isOnScreen(page.locator(part).first()), `${part} at ${width}`).toBe(true);
      expect(await overflowOf(page)).toBe(0);
    }
  });

  it("digs a dungeon's passages, and works out its settings", async () => {
    const page = await edit([]);
    await page.getByRole("button", { name: "Draw for the dungeon" }).click();
    await expectText(page, ".derived", "Interconnectivity2");
    await page.getByLabel("Columns").fill("7");
    await press(page, "Enter");
    await expectText(page, ".problems", "Draw a passage to it. row 0, col 6 and 4 more");
    await page.getByLabel("Borders").selectOption("wrap");
    await dragThrough(page, [5, 7], [0, 6], [4, 6]);
    for (const [row, col] of [
      [4.9, 6.5],
      [2.5, 6.1],
    ])
      await page.mouse.click(...(await placeOn(page, [5, 7], row, col)));
    await press(page, "x");
    await page.mouse.click(...(await placeOn(page, [5, 7], 2.5, 6.5)));
    await expectText(page, ".problems", "No problems.");
    const { name, text } = await saved(page);
    expect([name, parsed(dungeon, text).settings]).toEqual([
      "my-dungeon.dungeon",
      { rows: 5, cols: 7, interconnectivity: 3, percent: 0, wrap: true, otyughs: 2 },
    ]);
  });
});
