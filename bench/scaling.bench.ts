import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { World } from "../src/core/contract/world.js";
import { play } from "../src/core/play/referee.js";
import { readReplay } from "../src/core/play/replay-reader.js";
import { WORLDS } from "../src/worlds/index.js";
import { fastest, figure, peakMegabytes } from "./measure.js";

/** Sides whose squares are a factor of ten apart. */
const SIZES = [316, 1000];

interface Job {
  /** The text that `run` is given, made beforehand. */
  input(world: World, size: number): string;
  run(world: World, input: string): unknown;
}

const generated = (world: World, size: number): unknown => world.generate({ seed: 1, family: world.families[0], size });

/** A game of two actions a cell, whatever an agent would have made of the map. */
function longReplay(world: World, size: number): string {
  const map = generated(world, size);
  const idle = ["B", "s", "p"].find((text) => world.spaces.actions.contains(text)) ?? "";
  let left = 2 * size * size;
  return JSON.stringify(play(world, map, () => ({ act: () => (left-- > 0 ? idle : "") }), { record: "idle" }).replay);
}

const JOBS: Record<string, Job> = {
  generating: { input: (_world, size) => String(size), run: (world, size) => generated(world, Number(size)) },
  parsing: { input: (world, size) => world.print(generated(world, size)), run: (world, text) => world.parse(text) },
  replaying: { input: longReplay, run: (_world, text) => readReplay(text, WORLDS) },
};

const [worldIndex, jobName, inputPath] = process.argv.slice(2);
if (worldIndex === undefined) compare();
else if (jobName !== undefined) JOBS[jobName].run(WORLDS[Number(worldIndex)], readFileSync(inputPath, "utf8"));

function compare(): void {
  const folder = mkdtempSync(join(tmpdir(), "fogwalk-bench-"));
  const path = join(folder, "input");
  for (const [index, world] of WORLDS.entries()) {
    for (const [name, job] of Object.entries(JOBS)) {
      const inputs = SIZES.map((size) => job.input(world, size));
      const [small, large] = fastest(
        inputs.map((input) => () => job.run(world, input)),
        7,
      );
      figure(`${world.name}, ${name}: time at ten times the size`, large / small, { atMost: 12 });
      const [little, much] = inputs.map((input) => {
        writeFileSync(path, input);
        return peakMegabytes([process.argv[1], String(index), name, path]);
      });
      figure(`${world.name}, ${name}: peak memory at ten times the size`, much / little, { atMost: 12 });
    }
  }
  rmSync(folder, { recursive: true });
}
