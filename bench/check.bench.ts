// How the time and the memory of `fogwalk check` grow with the file.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ReportingWorld } from "../src/core/contract/audit.js";
import { withOutputText } from "../src/system/output-text.js";
import { readText } from "../src/system/read.js";
import { WORLDS } from "../src/worlds/index.js";
import { fastest, figure, peakMegabytes } from "./measure.js";

const STEPS = 500_000;
const CELLS = 400_000;
const TENFOLD = { atMost: 12 };

/** A map and a true output for it. */
type Texts = readonly [map: string, output: string];

function unsolvedMaze(steps: number, rows = 1): Texts {
  const map = `Sealed\nMaxSteps = ${steps}\nRows = ${rows}\nCols = 1000\n#@ #$\n${`${"#".repeat(1000)}\n`.repeat(rows - 1)}`;
  return [map, `${"R\nL\nU\nB\n".repeat(steps / 4)}X`];
}

function house(steps: number): Texts {
  const head = `NumSteps = ${steps}\nDirtLeft = 1\nStatus = FINISHED\nInDock = TRUE\nScore = ${steps + 300}\nSteps:`;
  return [
    `Hall\nMaxSteps = ${steps}\nMaxBattery = 40\nRows = 1\nCols = 3\nD 1\n`,
    `${head}\n${"EWss".repeat(steps / 4)}F\n`,
  ];
}

function plainHouse(steps: number): Texts {
  const head = `Mission: Failure\nTotal number of steps: ${steps}\nTotal dirt left: 1\nBattery exhausted: False\nSteps log:`;
  const log = "Move: E\nMove: W\nCharge\nCharge\n".repeat(steps / 4);
  return [`max_steps = ${steps}\nmax_battery_steps = 40\nD 1\n`, `${head}\n${log}`];
}

const folder = mkdtempSync(join(tmpdir(), "fogwalk-bench-"));

function save(texts: Texts, label: number): string[] {
  const paths = [join(folder, `map-${label}`), join(folder, `output-${label}`)];
  for (const [index, path] of paths.entries()) writeFileSync(path, texts[index]);
  return paths;
}

function check(world: ReportingWorld, [map, output]: string[]): void {
  const parsed = world.parse(readText(map));
  const audit = parsed.ok && withOutputText(output, (text) => world.audit?.(parsed.map, text));
  if (!audit || audit.faults.length > 0) throw new Error("The benchmark's output is not true.");
}

const memoryOf = (paths: string[]): number => peakMegabytes(["dist/cli.cjs", "check", ...paths]);

function compare(what: string, name: string, make: (scale: number) => Texts): void {
  const [world] = WORLDS.filter((candidate) => candidate.name === name);
  const sizes = [1, 10].map((scale) => save(make(scale), scale));
  const [small, large] = fastest(
    sizes.map((paths) => () => check(world, paths)),
    7,
  );
  figure(`Checking ${what}: time`, large / small, TENFOLD);
  figure(`Checking ${what}: memory`, memoryOf(sizes[1]) / memoryOf(sizes[0]), TENFOLD);
}

try {
  compare("a maze output of ten times the steps", "maze", (scale) => unsolvedMaze(STEPS * scale));
  compare("a maze of ten times the cells", "maze", (scale) => unsolvedMaze(4, (CELLS * scale) / 1000));
  compare("a .house report of ten times the steps", "vacuum", (scale) => house(STEPS * scale));
  compare("a plain report of ten times the steps", "vacuum", (scale) => plainHouse(STEPS * scale));
  const [few, many] = [5e6, 50e6].map((steps) => memoryOf(save(unsolvedMaze(steps), 1)));
  figure("Checking an unsolved maze of 50 million steps: memory beside 5 million", many / few, { atMost: 1.25 });
} finally {
  rmSync(folder, { recursive: true });
}
