// Whole runs of `fogwalk match`, each into a new folder: the start, the games, the files and the report.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { MAX_CELLS } from "../src/core/limits.js";
import { fastest, figure, peakMegabytes } from "./measure.js";

const CLI = "dist/cli.cjs";
const folder = mkdtempSync(join(tmpdir(), "fogwalk-bench-"));
let folders = 0;
const newFolder = (): string => join(folder, String(folders++));
const node = (args: string[]): unknown => execFileSync(process.execPath, args, { stdio: "pipe" });

function generate(...args: string[]): string {
  const out = newFolder();
  node([CLI, "generate", ...args, "--seed", "1", "--out", out]);
  return out;
}

function match(maps: string, agent: string, copies: number, jobs: number): string[] {
  const agents = Array.from({ length: copies }, (_, copy) => `--agent=a${copy}=${agent}`);
  return [CLI, "match", maps, ...agents, "--jobs", String(jobs), "--out", newFolder()];
}

/** An outside agent that does a fixed amount of arithmetic, and gives up. */
const THINKER = `export default () => ({
  act() {
    let hash = 1;
    for (let i = 0; i < 2e8; i++) hash = Math.imul(hash, 31) ^ i;
    return hash === 0 ? "p" : "q";
  },
});`;

function compareJobs(games: string, maps: string, agent: string): void {
  const runs = [1, 2].map((jobs) => () => node(match(maps, agent, 1, jobs)));
  const [one, two] = fastest(runs, 1);
  figure(`${games}: seconds with one job`, one / 1000);
  figure(`${games}: two jobs, times as fast`, one / two, { atLeast: 1.7 });
}

try {
  if (availableParallelism() < 2) console.log("Two jobs cannot be compared with one on a single core.");
  else {
    // With maps of one size, no one game holds up the end.
    const dungeons = generate("dungeon", "--count", "64", "--family", "classic", "--size", "6");
    const thinker = join(folder, "thinker.js");
    writeFileSync(thinker, THINKER);
    compareJobs("64 games of a module that computes", dungeons, thinker);
  }

  const mazes = generate("maze", "--count", "300", "--size", "12");
  const runs = [10, 100].map((agents) => {
    const started = performance.now();
    const megabytes = peakMegabytes(match(mazes, "baseline", agents, 2));
    return { megabytes, seconds: (performance.now() - started) / 1000 };
  });
  const [few, many] = runs;
  figure("100 agents on 300 small mazes: games a second", 30_000 / many.seconds);
  figure("Ten times the games (30,000 against 3,000): times the time", many.seconds / few.seconds, { atMost: 11 });
  figure("Ten times the games: times the match's peak memory", many.megabytes / few.megabytes, { atMost: 2 });
  figure("Ten times the games: peak megabytes", many.megabytes);

  const [tall, noCollection] = [join(folder, "tall.maze"), join(folder, "no-collection.cjs")];
  writeFileSync(tall, `Tall\nMaxSteps = 9\nRows = ${MAX_CELLS}\nCols = 1\n@\n$\n`);
  writeFileSync(noCollection, 'require("node:vm").runInNewContext = () => {};');
  figure("The tallest maze: peak megabytes", peakMegabytes(match(tall, "baseline", 1, 1)));
  figure(
    "The same, with no forced garbage collection",
    peakMegabytes(["--require", noCollection, ...match(tall, "baseline", 1, 1)]),
  );
} finally {
  rmSync(folder, { recursive: true, force: true });
}
