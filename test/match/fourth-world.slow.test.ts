import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { corridor } from "../../examples/corridor/index.js";
import packageJson from "../../package.json" with { type: "json" };
import { buildPage } from "../../scripts/build-page.js";
import { readReplay } from "../../src/core/play/replay-reader.js";
import { expectText, useBrowser } from "../support/browser.js";
import { ROOT, scratch } from "../support/cli.js";
import { findTool } from "../support/tools.js";
import { press } from "../web/games.js";
import { agents, node, PATIENT, walker, workshop } from "./support.js";

const root = mkdtempSync(join(tmpdir(), "fogwalk-test-"));
const fogwalkIn =
  (cwd) =>
  (...args) =>
    spawnSync(process.execPath, [join(root, "dist", "cli.cjs"), ...args], { cwd, encoding: "utf8" });
afterAll(() => rmSync(root, { recursive: true, force: true }));

// The command and the page, built from unchanged sources but for one more entry in the list of worlds.
beforeAll(async () => {
  cpSync(join(ROOT, "dist"), join(root, "dist"), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"), "junction");
  const list = readFileSync(join(ROOT, "src/worlds/index.ts"), "utf8").replace(/\];/, ", corridor];");
  const contents = `import { corridor } from "../../examples/corridor/index.js";\n${list}`;
  const setup = (bundler) => bundler.onLoad({ filter: /worlds[\\/]index\.ts$/ }, () => ({ contents, loader: "ts" }));
  const common = { absWorkingDir: ROOT, bundle: true, plugins: [{ name: "corridor", setup }] };
  await buildPage(common, join(root, "dist", "page.html"));
  await build({
    ...common,
    entryPoints: { cli: "src/cli/main.ts", "pool-worker": "src/arena/pool-worker.ts" },
    outdir: join(root, "dist"),
    outExtension: { ".js": ".cjs" },
    platform: "node",
    external: Object.keys(packageJson.dependencies),
  });
});

test("generate, match and replays work on a world that the product has never heard of", async () => {
  const { cwd, results, read } = workshop({ "maps/by-keys.txt": ".@..D\n", "right.cjs": walker("right") });
  const run = fogwalkIn(cwd);
  run("generate", "corridor", "--count", "2", "--seed", "1");
  const entered = agents("baseline", "random", node("right", "right.cjs"));
  const { status, stdout, stderr } = run(
    "match",
    "maps",
    ...entered,
    "--out",
    "out",
    "--json",
    "--outputs",
    ...PATIENT,
  );
  expect(status, stderr).toBe(0);

  expect(JSON.parse(stdout).worlds.corridor.rows).toContainEqual(
    expect.objectContaining({ agent: "baseline", gamesWon: 3 }),
  );
  expect(results()).toHaveLength(9);
  expect(results()[2]).toMatchObject({ agent: "right", map: "by-keys.txt", outcome: "out", score: 3 });
  for (const { replay, score } of results())
    expect(readReplay(read(`out/${replay}`), [corridor])).toMatchObject({ ok: true, game: { score } });
});

describe.skipIf(!findTool("chromium"))("the page", () => {
  const open = useBrowser();

  test("reports on that world, draws its looks, and lets a person play it under its rule", async () => {
    const cwd = scratch({ "hall.corridor": "D@.....\n" });
    const run = fogwalkIn(cwd);
    run("match", "hall.corridor", ...agents("baseline", "random"), "--rule", "budget=1", "--jobs", "1", "--out", "out");
    const report = await open(join(cwd, "out", "report.html"));
    await report.getByTitle("baseline on hall.corridor").click();
    await expectText(report, ".viewer .outcome", "baselinelostbudget=1");
    await expectText(report, ".viewer .legend", "door");

    expect(run("edit", "corridor", "--no-open").stderr).toContain("The corridor has no editor.");
    run("play", "hall.corridor", "--no-open");
    const page = await open(join(cwd, "fogwalk-play.html"));
    await expectText(page, ".facts", "Steps0atEndno");
    await press(page, "h");
    await expectText(page, ".log", "Hint: right.");
    await press(page, "ArrowLeft");
    await expectText(page, ".verdict", "You won! Your score of 1 is better than the baseline's 11");

    await page.getByRole("button", { name: "Play a game" }).click();
    await page.getByRole("button", { name: "Start" }).click();
    await expectText(page, ".playing .title", "Corridorseed");
  });
});
