// Trains a champion's weights, and writes them beside it. See docs/training.md.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { Argument, Command, InvalidArgumentError } from "commander";
import { Random } from "../../src/core/grid/random.js";
import type { Trainer } from "./trainer.js";
import { printWeights } from "./weights-file.js";

interface Options {
  readonly seed: number;
  readonly effort: number;
  readonly check?: boolean;
}

const HERE = new URL(".", import.meta.url);
const WORLDS = readdirSync(HERE).filter((name) => existsSync(new URL(`${name}/index.ts`, HERE)));

function numberThat(fits: (value: number) => boolean, rule: string): (text: string) => number {
  return (text) => {
    if (text.trim() === "" || !fits(Number(text))) throw new InvalidArgumentError(rule);
    return Number(text);
  };
}

async function tune(world: string, { seed, effort, check }: Options): Promise<void> {
  const { trainer }: { trainer: Trainer } = await import(new URL(`${world}/index.ts`, HERE).href);
  const file = new URL(`../../${trainer.file}`, HERE);
  const text = printWeights(trainer.train({ random: Random.from(seed, `tune ${world}`), effort, log: console.log }));

  console.log("On the validation maps:");
  // Read back from the text, so that the figures are those of the rounded weights.
  const figures = Object.entries(trainer.validate(JSON.parse(text)));
  for (const [name, value] of figures) console.log(`  ${name.padEnd(32)}${value.toFixed(3).padStart(10)}`);

  if (check) {
    const same = readFileSync(file, "utf8") === text;
    console.log(`${trainer.file} ${same ? "is" : "is not"} what training gives.`);
    process.exitCode = same ? 0 : 1;
  } else {
    writeFileSync(file, text);
    console.log(`Wrote ${trainer.file}.`);
  }
}

await new Command("npm run tune --")
  .description("Train a champion's weights. The defaults give the shipped ones.")
  .addArgument(new Argument("<world>", "whose champion to train").choices(WORLDS))
  .option("--seed <number>", "chooses the training maps", numberThat(Number.isSafeInteger, "Give a whole number."), 1)
  .option(
    "--effort <factor>",
    "multiplies the number of training games",
    numberThat((effort) => Number.isFinite(effort) && effort > 0, "Give a number above 0."),
    1,
  )
  .option("--check", "write nothing, and fail unless the result is the shipped file")
  .action(tune)
  .parseAsync();
