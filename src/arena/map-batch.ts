import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { GenerateOptions } from "../core/contract/generation.js";
import { oneOf } from "../core/contract/generation.js";
import type { World } from "../core/contract/world.js";
import { hearSignals } from "../system/exit.js";
import { makeFolder } from "../system/make-folder.js";
import { writeAtomically } from "../system/output-file.js";
import { readText } from "../system/read.js";
import { batchTag, seedFor } from "../system/seed.js";
import { UserError, withUserSettings } from "../system/user-error.js";

export interface Batch extends Omit<GenerateOptions, "seed"> {
  readonly seed: bigint;
  readonly count: number;
  readonly out: string;
}

interface PlannedMap {
  readonly path: string;
  text(): string;
}

/** A map's name and content do not depend on the count, so a larger batch only adds to a smaller one. */
function plan(world: World, { count, out, seed, size, hard, settings, ...asked }: Batch): PlannedMap[] {
  const formats = Object.keys(world.formats);
  const format = oneOf(`${world.name} format`, asked.format ?? formats[0], formats);
  const families = hard ? world.hardFamilies : world.families;
  if (!families) throw new RangeError(`The ${world.name} has no hard maps.`);
  const others = hard ? world.families : world.hardFamilies;
  if (asked.family && !families.includes(asked.family) && others?.includes(asked.family))
    throw new RangeError(`The family ${asked.family} is made only ${hard ? "without" : "with"} --hard.`);
  const tag = batchTag(seed);
  return Array.from({ length: count }, (_, index) => {
    const inTurn = families[index % families.length];
    const family = oneOf(`${hard ? "hard " : ""}${world.name} family`, asked.family ?? inTurn, families);
    const options = { seed: seedFor(seed, index), family, size, format, hard, settings };
    return {
      path: join(
        out,
        `${hard ? "hard-" : ""}${family}-${tag}-${String(index + 1).padStart(3, "0")}${world.formats[format]}`,
      ),
      text: () => withUserSettings(() => world.print(world.generate(options))),
    };
  });
}

/** Writes those maps of a batch that are not there yet, and returns how many. Any other file in the way stops it. */
export async function writeBatch(world: World, batch: Batch): Promise<number> {
  const missing = withUserSettings(() => plan(world, batch)).filter(({ path, text }) => {
    if (!existsSync(path)) return true;
    if (statSync(path).isFile() && readText(path) === text()) return false;
    throw new UserError(`${path} exists and is not this map. Nothing was written: choose another --out or --seed.`);
  });
  for (const { path, text } of missing) {
    const content = text();
    makeFolder(batch.out);
    writeAtomically(path, [content], { exclusive: true });
    await hearSignals();
  }
  return missing.length;
}
