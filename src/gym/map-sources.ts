import { createHash } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { GenerateOptions } from "../core/contract/generation.js";
import type { LearnableWorld } from "../core/contract/learning.js";
import { deriveSeed } from "../core/grid/random.js";
import { compareNames } from "../core/results/match.js";
import { describeProblem } from "../core/text/problem.js";
import { readText } from "../system/read.js";
import { attempt, UserError } from "../system/user-error.js";
import type { MapSource } from "./map-pool.js";

// A seed must give the same episode in every release, so nothing here may change which map a number stands for.

export type Split = "train" | "test";

const MOST_DRAWS = 200;

/**
 * A map's split follows from its drawing alone. Seeds could not keep the splits apart, since two seeds often give the
 * same small map.
 */
function splitOf(world: LearnableWorld, map: unknown): { split: Split; size: number } {
  const drawing = world
    .print({ ...(map as object), title: "" })
    .replace(/^.*=.*$/gm, "")
    .replace(/^\n+/, "");
  return { split: createHash("sha256").update(drawing).digest()[0] % 2 ? "test" : "train", size: drawing.length };
}

const isPlayable = (world: LearnableWorld, map: unknown): boolean => world.start(map).outcome === undefined;

export function generatedMaps(
  world: LearnableWorld,
  options: Omit<GenerateOptions, "seed">,
  split: Split,
  count: number,
): MapSource {
  return {
    count,
    mapAt(index) {
      for (let draw = 0; draw < MOST_DRAWS; draw++) {
        const map = world.generate({ ...options, seed: deriveSeed(index, `${split}/${draw}`) });
        const drawn = splitOf(world, map);
        if (drawn.split === split && isPlayable(world, map)) return { map, size: drawn.size };
      }
      throw new RangeError(
        `These options give no playable map in the ${split} split. Allow larger maps or more steps.`,
      );
    },
  };
}

/** The maps in these files, and directly in these folders: all of them, unless a split is named. */
export function storedMaps(world: LearnableWorld, paths: readonly string[], split: Split | undefined): MapSource {
  const maps = paths.flatMap(filesAt).flatMap((path) => {
    const parsed = world.parse(readText(path));
    if (!parsed.ok) throw new UserError(describeProblem(path, parsed.problems[0]));
    if (!isPlayable(world, parsed.map)) throw new UserError(`${path}: The game is over before its first step.`);
    const own = splitOf(world, parsed.map);
    return (split ?? own.split) === own.split ? { map: parsed.map, size: own.size } : [];
  });
  if (maps.length === 0) throw new UserError(`maps= names no map${split ? ` of the ${split} split` : ""}.`);
  return { count: maps.length, mapAt: (index) => maps[index] };
}

function filesAt(path: string): string[] {
  return attempt(`read ${path}`, () => {
    if (!statSync(path).isDirectory()) return [path];
    const names = readdirSync(path).filter((name) => !name.startsWith("."));
    return names.sort(compareNames).map((name) => join(path, name));
  });
}
