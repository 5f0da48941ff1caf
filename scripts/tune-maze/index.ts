// Refits the tables of the maze's champion, in place. See docs/maze-champion.md.
import { readFileSync, writeFileSync } from "node:fs";
import { Command } from "commander";
import { expectedSteps } from "../../bench/maze-tour.js";
import { Random } from "../../src/core/grid/random.js";
import { baseline } from "../../src/worlds/maze/agents/baseline.js";
import { champion } from "../../src/worlds/maze/agents/champion/index.js";
import { fitClues } from "./fit-clues.js";
import { LESSONS } from "./lessons.js";
import { tuneTastes } from "./tune-tastes.js";

const MAZES_A_SCORE = 300;
const ROW_OF_NUMBERS = /\[-?[\d.]+(, -?[\d.]+)+\]/g;

/** Replaces the rows of numbers in a source file, and keeps the names and comments around them. */
function rewrite(file: string, rows: number[][]): void {
  const path = `src/worlds/maze/agents/champion/${file}`;
  const source = readFileSync(path, "utf8");
  if (source.match(ROW_OF_NUMBERS)?.length !== rows.length) throw new Error(`${path} must have ${rows.length} rows.`);
  const lines = rows.map((row) => `[${row.map((value) => Number(value.toFixed(2))).join(", ")}]`).values();
  writeFileSync(
    path,
    source.replace(ROW_OF_NUMBERS, () => lines.next().value ?? ""),
  );
}

function score(): void {
  for (const { name, make } of LESSONS) {
    const random = Random.from(0, "score");
    const maps = Array.from({ length: MAZES_A_SCORE }, () => make(random));
    console.log(name.padEnd(12), (expectedSteps(maps, champion) / expectedSteps(maps, baseline)).toFixed(3));
  }
}

const program = new Command("tune-maze");
program
  .command("score")
  .description("print the champion's steps over baseline's, on mazes not trained on")
  .action(score);
program
  .command("clues")
  .description("refit clues.ts")
  .argument("[seed]", "chooses the mazes", Number, 1)
  .action((seed: number) => rewrite("clues.ts", fitClues(Random.from(seed, "clues"))));
program
  .command("tastes")
  .description("tune tastes.ts, starting from what it holds")
  .argument("[seed]", "chooses the mazes", Number, 1)
  .argument("[rounds]", "of 1,000 games each", Number, 200)
  .action((seed: number, rounds: number) => rewrite("tastes.ts", tuneTastes(rounds, Random.from(seed, "tastes"))));
program.parse();
