import { spawnSync } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { corridor } from "../../examples/corridor/index.js";
import packageJson from "../../package.json" with { type: "json" };
import { readReplay } from "../../src/core/play/replay-reader.js";
import { ROOT, scratch } from "../support/cli.js";
import { agents, node, PATIENT, walker, workshop } from "./support.js";

/** The command, built from unchanged sources but for the list of worlds. */
async function fogwalkWithCorridor() {
  const root = scratch();
  cpSync(join(ROOT, "dist"), join(root, "dist"), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"), "junction");
  const contents = 'import { corridor } from "../../examples/corridor/index.js"; export const WORLDS = [corridor];';
  const setup = (bundler) => bundler.onLoad({ filter: /worlds[\\/]index\.ts$/ }, () => ({ contents }));
  await build({
    absWorkingDir: ROOT,
    entryPoints: { cli: "src/cli/main.ts", "pool-worker": "src/arena/pool-worker.ts" },
    outdir: join(root, "dist"),
    outExtension: { ".js": ".cjs" },
    bundle: true,
    platform: "node",
    external: Object.keys(packageJson.dependencies),
    plugins: [{ name: "corridor", setup }],
  });
  return join(root, "dist", "cli.cjs");
}

test("generate, match and replays work on a world that the product has never heard of", async () => {
  const bin = await fogwalkWithCorridor();
  const { cwd, results, read } = workshop({ "maps/by-keys.txt": ".@..D\n", "right.cjs": walker("right") });
  const run = (...args) => spawnSync(process.execPath, [bin, ...args], { cwd, encoding: "utf8" });
  run("generate", "corridor", "--count", "2");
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
