import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { printReplay } from "../../src/core/contract/replay.js";
import { play } from "../../src/core/play/referee.js";
import { maze } from "../../src/worlds/maze/index.js";
import { fogwalk, scratch } from "../support/cli.js";
import { drawnMaze } from "../support/maps.js";

/** The replay of some actions, with remarks by step. */
export function scripted(world, map, actions, { name = "script", remarks = {} } = {}) {
  const script = actions.split(",");
  let step = 0;
  const act = (_, remark) => {
    if (remarks[step]) remark(remarks[step]);
    return script[step++];
  };
  return play(world, map, () => ({ act }), { record: name }).replay;
}

export const GARDEN = ["#######", "#@    #", "#### $#", "#######"];

/** The file of a game in the garden. */
export const gardenGame = (actions = "U,R,R,B,R,R,D", options = {}) =>
  printReplay(scripted(maze, drawnMaze(GARDEN), actions, options));

/** Runs a command that writes a page, among these files, and returns the page's path. */
export function pageOf(args, files = {}) {
  const cwd = scratch(files);
  expect(fogwalk([...args, "--out", "page.html", "--no-open"], { cwd }).status).toBe(0);
  return join(cwd, "page.html");
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export const pictureOf = (page) =>
  page
    .locator("canvas")
    .first()
    .evaluate((canvas) => canvas.toDataURL());

export const overflowOf = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true };
/** Small and large, upright and on their sides. */
export const PHONE_SIZES = [
  [320, 480],
  [360, 700],
  [568, 320],
  [932, 430],
];

/** Drops files, given as names and texts. It runs in the page, under either browser's driver. */
export const drop = (page, files) =>
  page.evaluate((entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of entries) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, Object.entries(files));

/** The text of the file that a key saves, and its name. */
export async function saved(page, key = "v") {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, key)]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

/** Where on the screen a point of a whole map of this shape is, in rows and columns from its top left corner. */
export const placeOn = (page, [rows, cols], row, col) =>
  page.evaluate(
    ([rows, cols, row, col]) => {
      const { x, y, width, height } = document.querySelector("canvas").getBoundingClientRect();
      const scale = Math.floor(Math.min((width - 24) / cols, (height - 24) / rows, 120));
      return [x + width / 2 + (col - cols / 2) * scale, y + height / 2 + (row - rows / 2) * scale];
    },
    [rows, cols, row, col],
  );

/** Drags the mouse through the middles of these cells. */
export async function dragThrough(page, shape, ...cells) {
  for (const [i, [row, col]] of cells.entries()) {
    await page.mouse.move(...(await placeOn(page, shape, row + 0.5, col + 0.5)));
    if (i === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

/** Whether all of an element is on the screen. */
export const isOnScreen = (locator) =>
  locator.evaluate((element) => {
    const { top, left, bottom, right, height } = element.getBoundingClientRect();
    return height > 0 && top >= -1 && left >= -1 && bottom <= innerHeight + 1 && right <= innerWidth + 1;
  });

/** Holds a key down for so many repeats, and does not let go. */
export async function hold(page, key, repeats) {
  for (let i = 0; i <= repeats; i++) await page.keyboard.down(key);
}
