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
