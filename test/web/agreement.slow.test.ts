import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { actionsOf } from "../../src/core/contract/replay.js";
import { WORLDS } from "../../src/worlds/index.js";
import { useBrowser } from "../support/browser.js";
import { fogwalk, scratch } from "../support/cli.js";
import { expectText, useFirefox } from "../support/firefox.js";
import { findTool } from "../support/tools.js";
import { pageOf, press } from "./games.js";

const textOf = (page, selector) => page.evaluate((css) => document.querySelector(css).textContent, selector);

/** Each answer of the second game on the screen, as a person who steps through it reads them. */
const answersShown = (page) =>
  page.evaluate(async () => {
    const slider = document.querySelector("[type=range]");
    const answers = [];
    for (let step = 0; step <= Number(slider.max); step++) {
      slider.value = step;
      slider.dispatchEvent(new Event("input"));
      await Promise.resolve();
      answers.push(document.querySelectorAll(".step-card")[1].querySelector(".answer")?.textContent);
    }
    return answers.filter(Boolean);
  });

describe.each([
  ["chromium", useBrowser],
  ["firefox", useFirefox],
])("the page agrees with the command, in %s", (browser, use) => {
  if (!findTool(browser)) return it.skip("needs the browser");
  const start = use();
  const open = (path) => start(path, browser === "firefox" ? "main" : undefined);

  it("on a verdict and its figures", async () => {
    const cwd = scratch({});
    const run = (line) => fogwalk(line.split(" "), { cwd }).stdout;
    run("generate maze --count 23 --size 7 --seed 5 --out maps");
    run("match maps --agent champion --agent baseline --jobs 1 --out out");
    const page = await open(join(cwd, "out", "report.html"));
    await expectText(page, ".comparison [role=status]", "95%");
    const [a, b] = await page.evaluate(() => [...document.querySelectorAll(".pair select")].map(({ value }) => value));
    const printed = run(`compare out ${a} ${b}`).replace(/\s+/g, " ");
    expect(printed).toContain(await textOf(page, ".comparison [role=status]"));
  });

  it.each(WORLDS)("on every action of the champion in a $name", async (world) => {
    const name = `map${Object.values(world.formats)[0]}`;
    const files = { [name]: world.print(world.generate({ seed: 3, size: 7 })) };
    const cwd = scratch(files);
    const paths = world.name === "maze" ? [name, "out.txt"] : [name];
    fogwalk([world.name, ...paths, "--agent", "champion", "--seed", "1", "--replay", "game.json"], { cwd });
    const replay = JSON.parse(readFileSync(join(cwd, "game.json"), "utf8"));

    const page = await open(pageOf(["edit", name], files));
    await expectText(page, ".editor", name);
    await press(page, "g");
    await expectText(page, ".trial .outcome", `score ${replay.ending.score.toLocaleString("en")}`);
    await press(page, "p");
    await expectText(page, ".playing", name);
    await press(page, world.name === "vacuum" ? "f" : "q", "Enter");
    await expectText(page, ".viewer .verdict", "champion");
    await press(page, "Home");
    await expectText(page, ".step-card + .step-card", `seed=${replay.agentSeed}`);
    expect(await answersShown(page)).toEqual([...actionsOf(replay)]);
  });
});
