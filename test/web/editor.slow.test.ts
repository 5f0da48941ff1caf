import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { dungeon } from "../../src/worlds/dungeon/index.js";
import { expectText, useBrowser } from "../support/browser.js";
import { fogwalk, scratch } from "../support/cli.js";
import { houseText, mazeText, parsed, plainText } from "../support/maps.js";
import { findTool } from "../support/tools.js";
import {
  dragThrough,
  drop,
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
    await fingers("touchStart", [0.5, 1.2]);
    await fingers("touchMove", [0.5, 1.5]);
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

  it("keeps each file's drawing beyond its tab and its page, marks it, and lists it", async () => {
    const [cwd, elsewhere] = [1, 2].map(() => scratch({ "a.maze": mazeText(["@  $"]) }));
    const path = join(cwd, "fogwalk-edit.html");
    const write = (file) => expect(fogwalk(["edit", file, "--no-open"], { cwd }).status).toBe(0);
    const paint = async (page, col) => page.mouse.click(...(await placeOn(page, [1, 4], 0.5, col + 0.5)));
    write("a.maze");
    const first = await open(path);
    await first.waitForSelector("canvas[width]");
    await paint(first, 1);
    await expectText(first, ".title", "not saved");
    expect(await first.title()).toBe("• a.maze · fogwalk");
    for (const name of ["Play a game", "Draw a map"]) await first.getByRole("button", { name }).click();
    await expectText(first, ".editor .title", "not saved");

    const second = await open(path, { beside: first });
    await second.waitForSelector("canvas[width]");
    await paint(second, 2);
    await expect.poll(() => pictureOf(first), { timeout: 60_000 }).toBe(await pictureOf(second));
    await second.close();
    write(join(elsewhere, "a.maze"));
    await first.reload();
    await expectText(first, ".title", "not saved");
    await first.close();

    const third = await open(path, { beside: first });
    await third.waitForSelector("canvas[width]");
    expect((await saved(third)).text).toBe(mazeText(["@  $"]));
    await third.getByRole("link", { name: "a.maze" }).click();
    await expectText(third, ".title", "not saved");
    await third.getByRole("button", { name: "Revert" }).click();
    await third.getByRole("button", { name: "Not now" }).click();
    expect((await saved(third)).text).toBe(mazeText(["@##$"]));
    await expectText(third, ".title", "saved as a copy");
    expect(await third.title()).toBe("a.maze · fogwalk");

    await third.getByRole("button", { name: "Begin a new map" }).click();
    await third.getByRole("button", { name: "Delete the draft of a.maze" }).click();
    await press(third, "Enter");
    expect(await third.evaluate(() => localStorage.length)).toBe(0);
  });

  it("opens a drawing as release 2.0 keeps it", async () => {
    const before = () =>
      localStorage.setItem(
        "fogwalk:drawing:1:7",
        '{"id":"7","world":"maze","name":"my-maze.maze","unsaved":true,"time":1,' +
          '"draft":{"rows":1,"cols":4,"cells":[2,0,3,1],"settings":{"title":"Test","maxSteps":"9"}}}',
      );
    expect((await saved(await edit([], {}, { before }))).text).toBe(mazeText(["@ $#"], 9));
  });

  it("says so, and asks before it is left, where the browser will not keep a drawing", async () => {
    const before = () => Object.defineProperty(window, "localStorage", { value: undefined });
    const page = await edit(["maze"], {}, { before });
    await page.locator("canvas").click();
    await expectText(page, ".problems", "will not keep the drawing");
    // A reload asks as a close does. Chromium may crash when a close that was called off meets the test's end.
    const [dialog] = await Promise.all([
      page.waitForEvent("dialog"),
      page.evaluate(() => setTimeout(() => location.reload())),
    ]);
    expect(dialog.type()).toBe("beforeunload");
    await dialog.dismiss();
    await expectText(page, ".title", "not saved");
  });

  it("mends a broken file, and changes nothing that was dragged over, stepped past or left alone", async () => {
    const file = (...rows) => `\uFEFF${mazeText(rows)}A note\n`.replaceAll("\n", "\r\n");
    const page = await edit(["bad.maze"], { "bad.maze": file("@#$ ", "#x#$") }, PHONE);
    await expectText(
      page,
      ".problems",
      "more than one treasure. Paint the one that should stay. row 0, col 2 and 1 more",
    );
    await expectText(page, ".problems", 'has "x" here');
    await page.setViewportSize({ width: 320, height: 480 });
    expect(await isOnScreen(page.locator(".error").first())).toBe(true);
    await page.setViewportSize({ width: 1200, height: 700 });
    await press(page, "s");
    await dragThrough(page, [2, 4], [0, 0], [0, 1], [0, 2], [0, 3]);
    await page.getByLabel("Rows").focus();
    await press(page, "ArrowDown", "ArrowUp", "Enter");

    await page.getByRole("button", { name: "Erase" }).focus();
    await press(page, "Space", "ArrowDown", "ArrowDown", "ArrowRight", "Space");
    expect(await page.evaluate(() => document.activeElement.tagName)).toBe("CANVAS");
    await press(page, "ArrowRight", "ArrowRight", "Space");
    await page.getByLabel("MaxSteps").fill("-4");
    await page.getByRole("button", { name: "Save the map" }).click();
    await expectText(page, ".title", "not saved");
    await page.getByLabel("MaxSteps").fill("100");
    expect((await saved(page, "Control+s")).text).toBe(file(" #$@", "# # "));

    await drop(page, { "flat.house": houseText(["D1D"]) });
    await expectText(page, ".editor .problems", "more than one dock");
    await page.getByRole("button", { name: "Clear the map" }).click();
    await expectText(page, ".problems", "has no dock. Paint one. Dirt0");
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
