import type { Command } from "commander";
import { type Batch, writeBatch } from "../../arena/map-batch.js";
import type { World } from "../../core/contract/world.js";
import { MAX_GENERATED_MAPS } from "../../core/limits.js";
import { counted } from "../../core/text/text.js";
import { drawSecretSeed } from "../../system/seed.js";
import { WORLDS } from "../../worlds/index.js";
import { type Assignment, assignments, batchSeed, examples, wholeNumber } from "../arguments.js";
import { say } from "../terminal.js";
import { worldArgument } from "../world-argument.js";

const choices = (of: (world: World) => readonly string[], least = 2): string =>
  WORLDS.filter((world) => of(world).length >= least)
    .map((world) => `\n${world.name}: ${of(world).join(", ")}`)
    .join("");

export function addGenerate(program: Command): void {
  const families = choices((world) => world.families);
  const formats = choices((world) => Object.keys(world.formats));
  const hardFamilies = choices((world) => world.hardFamilies ?? [], 1);
  const settings = choices((world) => Object.keys(world.settings ?? {}), 1);
  program
    .command("generate")
    .summary("write maps to play on")
    .description(
      "Write valid maps, which can be won unless --hard or --set is given. The same seed and options always give the same files.",
    )
    .addArgument(worldArgument())
    .option("--count <number>", "how many maps", wholeNumber(1, MAX_GENERATED_MAPS), 10)
    .option("--seed <number>", "decides the maps (default: a secret one, which is printed)", batchSeed)
    .option("--out <folder>", "where they go; no file is overwritten", "maps")
    .option("--family <name>", `the kind of map (default: each in turn)${families}`)
    .option("--size <cells>", "the length of a side (default: various)", wholeNumber())
    .option("--format <name>", `the file format (default: the first)${formats}`)
    .option("--hard", `make maps like those that courses test with, of these families${hardFamilies}`)
    .option("--set <key=value>", `fix a setting; repeatable${settings}`, assignments("steps=200"))
    .addHelpText(
      "after",
      examples(
        "fogwalk generate maze --count 50 --out mazes",
        "fogwalk generate vacuum --size 30 --format plain --out houses",
        "fogwalk generate vacuum --hard --set battery=12 --out hard-houses",
      ),
    )
    .action(run);
}

type Flags = Omit<Batch, "seed"> & { readonly seed?: bigint; readonly set?: Assignment[] };

async function run(world: World, { set = [], seed, ...options }: Flags): Promise<void> {
  const batch = { ...options, seed: seed ?? drawSecretSeed(), settings: Object.fromEntries(set) };
  const written = await writeBatch(world, batch);
  const kept = written < batch.count ? ` It held ${counted(batch.count - written, "map")} of the batch already.` : "";
  say(`Wrote ${counted(written, `${world.name} map`)} to ${batch.out}.${kept}`);
  if (seed === undefined) say(`To make them again, add --seed ${batch.seed}. Keep it from those whom the maps test.`);
}
