import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { initialValues } from "../../src/core/contract/form.js";
import { actionsOf } from "../../src/core/contract/replay.js";
import { strongestAgent } from "../../src/core/contract/world.js";
import { play } from "../../src/core/play/referee.js";
import { readReplay } from "../../src/core/play/replay-reader.js";
import { WORLDS } from "../../src/worlds/index.js";
import { expectText, useBrowser } from "../support/browser.js";
import { fogwalk, scratch } from "../support/cli.js";
import { houseText, mazeText } from "../support/maps.js";
import { findTool } from "../support/tools.js";
import {
  drop,
  GARDEN,
  hold,
  isOnScreen,
  overflowOf,
  PHONE,
  PHONE_SIZES,
  pageOf,
  pictureOf,
  press,
  saved,
} from "./games.js";

const ARROWS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
const KEYS = {
  maze: (action) => [ARROWS["URDL".indexOf(action)] ?? "b"],
  vacuum: (action) => [ARROWS["NESW".indexOf(action)] ?? (action === "s" ? "Space" : ["f", "Enter"])].flat(),
  dungeon(action) {
    const [verb, way, distance] = action.split(" ");
    const arrow = ARROWS["nesw".indexOf(way)];
    return verb === "m" ? [arrow] : verb === "s" ? ["s", arrow, distance, "s"] : [verb];
  },
};

const SMELLY = `Version = 1
Rows = 4
Cols = 4
Percent = 10
Wrap = 0
Otyughs = 2

S---o$>-X---o$>
    |   |
o---o   +---o
    |
o---o---+---o
    |
o---o---+---E
`;

/** A short game that the baseline wins, on a map that the usual settings give. */
function shortWin(world) {
  const { fields, build } = world.controls.form;
  for (let seed = 1; ; seed++) {
    const { won, steps, replay } = play(world, build(initialValues(fields), seed), world.agents.baseline, {
      seed,
      record: "",
    });
    if (won && steps > 8 && steps < 90) return replay;
  }
}

describe.skipIf(!findTool("chromium"))("fogwalk play", () => {
  const open = useBrowser();

  async function start(world, seed, options) {
    const page = await open(pageOf(["play", world]), options);
    await page.getByLabel("Seed").fill(String(seed));
    await press(page, "Enter");
    await page.waitForSelector("canvas[width]");
    return page;
  }

  it.each(WORLDS)(
    "lets a person win the $name by keys, see the champion's game, and save their own",
    async (played) => {
      const { world, seed, actions, ending } = shortWin(played);
      const page = await start(world, seed);
      await press(page, ...[...actionsOf({ actions })].flatMap(KEYS[world]));
      await expectText(page, ".verdict", "You won!");
      await expect
        .poll(() => page.locator(".outcome .name").allTextContents(), { timeout: 60_000 })
        .toEqual(["You", strongestAgent(played)]);
      expect(readReplay((await saved(page)).text, WORLDS).replay).toMatchObject({ actions, ending });
    },
  );

  it("takes taps on a phone, hints, and restarts with the same dungeon or a new one", async () => {
    const page = await start("dungeon", 1, PHONE);
    const opening = await pictureOf(page);
    await page.getByRole("button", { name: "Hint" }).tap();
    await expectText(page, "[role=status]", "Hint: ");
    await page.getByRole("button", { name: "Shoot" }).tap();
    await page.getByRole("button", { name: "Farther" }).tap();
    await expectText(page, ".stepper", "2 caves");
    await page.getByRole("button", { name: "Fire" }).dblclick();
    expect(await page.textContent("[role=status]")).toContain("Your arrow flies");
    await press(page, "s");
    await expectText(page, ".stepper", "2 caves");
    await press(page, "Escape");
    await page.locator("canvas").tap({ position: { x: 170, y: 2 } });
    await expectText(page, ".facts", "Actions2");
    expect(await overflowOf(page)).toBe(0);

    await page.getByRole("button", { name: "Same dungeon again" }).tap();
    await page.getByRole("button", { name: "Start again" }).tap();
    await expect.poll(() => pictureOf(page), { timeout: 60_000 }).toBe(opening);
    await expectText(page, ".title", "seed 1");
    await press(page, "g", "q", "Enter");
    await expectText(page, ".viewer h1", "seed ");
    expect(await page.textContent("h1")).not.toBe("Dungeon · seed 1");
  });

  it("loses no game to a slip of the finger, a held key or a reload", async () => {
    const page = await start("dungeon", 1);
    await press(page, "s", "s");
    await expectText(page, ".facts", "Arrows2");
    for (const key of ["g", "r", "q"]) {
      await press(page, key);
      await expectText(page, "dialog[open]", "This ends the game");
      await press(page, "Escape");
    }
    await press(page, ",");
    await page.getByRole("button", { name: "Start", exact: true }).click();
    await page.getByRole("button", { name: "Not now" }).click();
    await page.getByRole("button", { name: "Back to your game" }).click();
    await page.waitForSelector(".playing");
    await hold(page, "s", 5);
    await page.keyboard.up("s");
    await page.getByRole("button", { name: "Cancel" }).dblclick();
    const before = await page.textContent("aside");
    expect(before).toMatch(/Arrows2.*Actions1/);
    await page.reload();
    await expectText(page, "aside", before);
  });

  it("loses no robot to Space, a held key or a stray file, and no result to the next key", async () => {
    const cwd = scratch({ "a.house": houseText(["D3#  "], 500, 20) });
    expect(fogwalk(["play", "a.house", "--no-open"], { cwd }).stderr).toContain(
      "a.house:6:3: Warning: in this format #",
    );
    const page = await open(join(cwd, "fogwalk-play.html"));
    await expectText(page, ".refusal", "# is floor");
    await press(page, "ArrowRight");
    await hold(page, "Space", 30);
    await page.keyboard.up("Space");
    await expectText(page, ".facts", "Battery16Dirt here0Steps left496");
    await press(page, "f");
    await expectText(page, "dialog[open]", "You are not on the dock, so it adds 3,496 to your score.");
    await press(page, "Space", "Escape", "ArrowLeft");
    await hold(page, "Space", 30);
    await page.keyboard.up("Space");
    await expectText(page, ".facts", "Battery20Dirt here0Steps left490");
    await page.getByRole("button", { name: "Move east" }).focus();
    await press(page, "Enter");
    await page.getByRole("button", { name: "Clean" }).focus();
    await hold(page, "Enter", 30);
    await page.keyboard.up("Enter");
    await press(page, "ArrowLeft", "r", "Space", "Space", "Escape");
    await drop(page, { "notes.txt": "Buy milk" });
    await expectText(page, ".refusal", "notes.txt is not a map");
    await expectText(page, ".facts", "Steps left487");

    await drop(page, { "line.maze": mazeText(["$ @#"]) });
    await expectText(page, "h1", "line.maze");
    await hold(page, "ArrowLeft", 2);
    // R, under a Hebrew layout.
    await page.dispatchEvent("body", "keydown", { key: "ר", code: "KeyR" });
    await expectText(page, "dialog[open]", "throws its result away");
    await page.getByRole("button", { name: "Not now" }).click();
    await page.waitForSelector(".viewer");
    await hold(page, "ArrowLeft", 2);
    expect(await page.getByLabel("Go to step").inputValue()).toBe(await page.getByRole("slider").getAttribute("max"));
  });

  it("fits small and sideways phones, with nothing over the board", async () => {
    const page = await open(pageOf(["play", "lair.dungeon"], { "lair.dungeon": SMELLY }), PHONE);
    await page.waitForSelector("canvas[width]");
    await press(page, "ArrowRight");
    await expectText(page, "[role=status]", "stench fills the air.");
    for (const [width, height] of PHONE_SIZES) {
      await page.setViewportSize({ width, height });
      for (const part of await page.locator(".playing :is(button, canvas, .facts div, .log):visible").all())
        expect(await isOnScreen(part), `${await part.textContent()} at ${width}`).toBe(true);
      for (const word of await page.locator(":is(header, .toolbar) button span").all())
        expect(await word.isVisible()).toBe(await word.locator("..").isVisible());
      expect(await page.locator(".log").evaluate((log) => log.scrollHeight - log.clientHeight), `at ${width}`).toBe(0);
      const board = await page.locator("canvas").boundingBox();
      const zoom = await page.locator(".zoom").boundingBox();
      expect(board.height).toBeGreaterThan(150);
      if (zoom) expect(zoom.y).toBeGreaterThanOrEqual(board.y + board.height);
    }
  });

  it("says in view what to change in settings that cannot work, and keeps them; sets no champion against a hunt", async () => {
    const page = await open(pageOf(["play"]), { viewport: { width: 320, height: 480 } });
    await page.getByRole("link", { name: "Dungeon" }).click();
    await page.getByLabel("Interconnectivity").fill("500");
    await press(page, "Enter");
    await expectText(page, "[role=alert]", "35 at most");
    expect(await isOnScreen(page.getByRole("alert"))).toBe(true);
    expect(await page.getByLabel("Interconnectivity").inputValue()).toBe("500");

    await page.getByLabel("Interconnectivity").fill("3");
    await page.getByLabel("Otyughs").fill("0");
    await press(page, "Enter");
    await page.waitForSelector(".playing");
    await press(page, "q", "Enter");
    await expectText(page, ".viewer .verdict", "which no agent sees");
    expect(await page.locator(".outcome .name").allTextContents()).toEqual(["You"]);
  });

  it("plays a user's own map under the rules given, and one that is dropped", async () => {
    const page = await open(pageOf(["play", "a.house", "--rule", "charge=1/1"], { "a.house": houseText(["D1"]) }));
    await expectText(page, ".title", "a.housecharge=1/1");
    await press(page, "h");
    await expectText(page, "[role=status]", "Hint: move east.");
    await press(page, "ArrowRight", "Space", "ArrowLeft", "Space");
    await expectText(page, "[role=status]", "You charge to 20.");
    await press(page, "f", "Enter");
    await expectText(page, ".viewer .rule", "charge=1/1");

    await drop(page, { "garden.maze": mazeText(GARDEN) });
    await expectText(page, ".playing h1", "garden.maze");
    await press(page, "ArrowRight", "q", "Enter");
    await expectText(page, ".outcome .badge", "gave up");
    await page.reload();
    await expectText(page, ".ending", "The player gave up after 1 step.");
  });
});
