import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { findTool } from "./tools.js";

/**
 * Starts Firefox for a suite, and returns what opens a page in it and waits for an element. Any error fails the test.
 * Puppeteer drives it, because Playwright needs a build of its own.
 */
export function useFirefox() {
  // biome-ignore lint/suspicious/noImplicitAnyLet: tests carry no types.
  let browser;
  let downloads = "";
  beforeAll(async () => {
    downloads = mkdtempSync(join(tmpdir(), "fogwalk-test-"));
    browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: findTool("firefox"),
      timeout: 100_000,
      defaultViewport: { width: 1200, height: 700 },
      extraPrefsFirefox: {
        "network.dns.disabled": true,
        "ui.prefersReducedMotion": 1,
        "browser.download.folderList": 2,
        "browser.download.dir": downloads,
      },
    });
  });
  afterAll(async () => {
    await browser?.close();
    rmSync(downloads, { recursive: true, force: true });
  });

  return async (path, selector) => {
    const page = await browser.newPage();
    const faults = [];
    page.setDefaultTimeout(100_000);
    page.on("pageerror", (error) => faults.push(error.message));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(pathToFileURL(path).href);
    await page.waitForSelector(selector);
    return Object.assign(page, { downloads });
  };
}

/** Waits until the first element that matches holds the text. */
export const expectText = (page, selector, text) =>
  expect
    .poll(() => page.evaluate((css) => document.querySelector(css)?.textContent ?? "", selector), { timeout: 60_000 })
    .toContain(text);
