import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { findTool } from "./tools.js";

const FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

/**
 * Starts Chromium for a suite, and returns what opens a page in it. Any error or network request fails the test.
 * A page has storage of its own, unless it is opened `beside` another. `before` runs in it before its script does.
 */
export function useBrowser() {
  // biome-ignore lint/suspicious/noImplicitAnyLet: tests carry no types.
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findTool("chromium"), args: FLAGS });
  });
  afterAll(() => browser?.close());

  return async (path, { hash = "", beside, before, ...options } = {}) => {
    const context = beside?.context() ?? (await browser.newContext({ reducedMotion: "reduce", ...options }));
    const page = await context.newPage();
    if (before) await page.addInitScript(before);
    const faults = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(pathToFileURL(path).href + hash);
    return Object.assign(page, { faults });
  };
}

/** Waits until the first element that matches holds the text. */
export const expectText = (page, selector, text) =>
  expect.poll(() => page.locator(selector).first().textContent(), { timeout: 60_000 }).toContain(text);
