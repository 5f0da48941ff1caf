import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { strongestAgent } from "../../src/core/contract/lookup.js";
import { actionsOf } from "../../src/core/contract/replay.js";
import { play } from "../../src/core/play/referee.js";
import { readReplay } from "../../src/core/play/replay-reader.js";
import { championsGame } from "../../src/web/play/champion.js";
import { dungeonPastime } from "../../src/web/play/dungeon.js";
import { mazePastime } from "../../src/web/play/maze.js";
import { Session } from "../../src/web/play/session.js";
import { vacuumPastime } from "../../src/web/play/vacuum.js";
import { actorOf } from "../../src/web/timeline/frame.js";
import { Timeline } from "../../src/web/timeline/timeline.js";
import { WORLDS } from "../../src/worlds/index.js";
import { expectText, useBrowser } from "../support/browser.js";
import { drawnHouse, drawnMaze } from "../support/maps.js";
import { findTool } from "../support/tools.js";
import { overflowOf, PHONE, pageOf, pictureOf, press } from "./games.js";

const ARROWS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
const KEYS = {
  maze: (action) => [ARROWS["URDL".indexOf(action)] ?? "b"],
  vacuum: (action) => [ARROWS["NESW".indexOf(action)] ?? (action === "s" ? "Space" : "f")],
  dungeon(action) {
    const [verb, way, distance] = action.split(" ");
    const arrow = ARROWS["nesw".indexOf(way)];
    return verb === "m" ? [arrow] : verb === "s" ? ["s", arrow, distance, "s"] : [verb];
  },
};

/** A short game that the baseline wins, on a map that the usual settings give. */
function shortWin({ world, makeMap }) {
  for (let seed = 1; ; seed++) {
    const { won, steps, replay } = play(world, makeMap({}, seed), world.agents.baseline, { seed, record: "" });
    if (won && steps > 8 && steps < 90) return replay;
  }
}

it.each([
  [mazePastime, "U,U,U,U,L", drawnMaze(["$  ", "  @", "   "]), drawnMaze(["   ", "   ", "$  ", "  @"])],
  [vacuumPastime, "E,s,W", drawnHouse(["D2"]), drawnHouse(["WWWWW9", "WD2W  ", "WWWW  "])],
])("a person sees the same on two maps that an agent cannot tell apart (%#)", (pastime, actions, ...maps) => {
  const [first, second] = maps.map((map) => {
    const session = new Session(pastime.world, map, 1, pastime.sceneOf);
    for (const action of actions.split(",")) session.take(action, () => "");
    const { grid, recent, stateAt } = session.tracker.now();
    const here = actorOf(session.tracker.now());
    const around = Array.from({ length: 121 }, (_, i) => here + (Math.floor(i / 11) - 5) * grid.cols + (i % 11) - 5);
    return { grid, recent, state: around.map(stateAt) };
  });
  expect(first).toEqual(second);
  expect(new Set(first.state).size).toBeGreaterThan(3);
});

it("says that a person gave up, and not that the champion did", async () => {
  const session = new Session(mazePastime.world, drawnMaze(["@ $"]), 1, mazePastime.sceneOf);
  session.giveUp();
  const own = session.record();
  const champion = await championsGame(own, new AbortController().signal);
  expect(new Timeline(own).ending).toBe("You gave up after 0 steps.");
  expect(new Timeline(champion).ending).toContain("The treasure was found");
});

describe.skipIf(!findTool("chromium"))("fogwalk play", () => {
  const open = useBrowser();

  async function start(world, seed, options) {
    const page = await open(pageOf(["play", world]), options);
    await page.getByLabel("Seed").fill(String(seed));
    await press(page, "Enter");
    await page.waitForSelector("canvas[width]");
    return page;
  }

  it.each([mazePastime, vacuumPastime, dungeonPastime])(
    "lets a person win the $title by keys, see the champion's game, and save their own",
    async (pastime) => {
      const { world, seed, actions, ending } = shortWin(pastime);
      const page = await start(world, seed);
      await press(page, ...[...actionsOf({ actions })].flatMap(KEYS[world]));
      await expectText(page, ".verdict", "You won!");
      await expect
        .poll(() => page.locator(".standing .name").allTextContents(), { timeout: 60_000 })
        .toEqual(["You", strongestAgent(pastime.world)]);
      const [download] = await Promise.all([page.waitForEvent("download"), press(page, "v")]);
      const saved = readReplay(readFileSync(await download.path(), "utf8"), WORLDS);
      expect(saved.replay).toMatchObject({ actions, ending });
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
    await page.getByRole("button", { name: "Fire" }).tap();
    await expectText(page, "[role=status]", "Your arrow flies");
    await page.locator("canvas").tap({ position: { x: 170, y: 2 } });
    await expectText(page, ".facts", "Actions2");
    expect(await overflowOf(page)).toBe(0);

    await page.getByRole("button", { name: "Same dungeon again" }).tap();
    await expect.poll(() => pictureOf(page), { timeout: 60_000 }).toBe(opening);
    await press(page, "g", "q");
    await expectText(page, ".viewer h1", "Seed ");
    expect(await page.textContent("h1")).not.toBe("Seed 1");
  });

  it("says what to change in settings that cannot work, and keeps them", async () => {
    const page = await open(pageOf(["play"]));
    await page.getByRole("link", { name: "Dungeon" }).click();
    await page.getByLabel("Extra passages").fill("500");
    await page.getByRole("button", { name: "Start" }).click();
    await expectText(page, "[role=alert]", "35 at most");
    expect(await page.getByLabel("Extra passages").inputValue()).toBe("500");
  });
});
