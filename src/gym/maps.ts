import { createHash } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Game } from "../core/contract/game.js";
import type { GenerateOptions } from "../core/contract/generation.js";
import type { Graph, LearnableWorld, Learning } from "../core/contract/learning.js";
import { changedRules, type Rules } from "../core/contract/rules.js";
import { HEADINGS, NOWHERE } from "../core/grid/grid.js";
import { deriveSeed } from "../core/grid/random.js";
import { compareNames } from "../core/results/match.js";
import { describeProblem } from "../core/text/problem.js";
import { readText } from "../system/read.js";
import { attempt, UserError } from "../system/user-error.js";

// A seed must give the same episode in later releases, so nothing here may change which map a number stands for.

type Split = "train" | "test";

export interface MapOptions {
  readonly generator: Omit<GenerateOptions, "seed">;
  readonly mapCount: number;
  /** Files and folders, in place of the generator. */
  readonly paths?: readonly string[];
  /** What those files held, so that a pickled environment needs none of them. */
  readonly texts?: readonly string[];
  readonly split?: Split;
  readonly rules?: Rules;
}

const MOST_DRAWS = 200;
/** About how many cells of generated maps a pool keeps. Later maps are made again each time. */
const MOST_KEPT = 16 * 2 ** 20;

/** A map, with what every episode on it starts from. */
export class PooledMap {
  readonly briefing: unknown;
  private readonly origin: Game;

  constructor(
    readonly pool: MapPool,
    readonly index: number,
    readonly map: unknown,
  ) {
    this.briefing = pool.world.brief(map, pool.rules);
    this.origin = pool.world.start(map, 0, pool.rules);
  }

  start(seed: number): Game {
    return this.origin.fork?.(seed) ?? this.pool.world.start(this.map, seed, this.pool.rules);
  }
}

/** Numbered maps, kept for use again: making a map costs as much as a thousand steps, and random play ends in a few. */
export class MapPool {
  readonly count: number;
  readonly rules: Rules;
  private readonly stored: unknown[] | undefined;
  private readonly kept: PooledMap[] = [];
  private keptSize = 0;

  /** Throws a `RangeError` or a `UserError` on options that cannot work. */
  constructor(
    readonly world: LearnableWorld,
    private readonly learning: Learning,
    private readonly options: MapOptions,
  ) {
    const { paths, texts, split } = options;
    this.rules = changedRules(world, options.rules);
    const maps =
      texts?.map((text) => this.parse("A pickled map", text)) ??
      paths?.flatMap(filesAt).map((path) => this.parse(path, readText(path)));
    this.stored = split ? maps?.filter((map) => this.splitOf(map) === split) : maps;
    this.count = this.stored?.length ?? options.mapCount;
    if (this.count === 0) throw new UserError(`maps= names no map${split ? ` of the ${split} split` : ""}.`);
  }

  get(index: number): PooledMap {
    return this.kept[index] ?? this.make(index);
  }

  /** Options that give the same maps again. */
  toJSON(): MapOptions {
    return { ...this.options, texts: this.stored?.map((map) => this.world.print(map)) };
  }

  private make(index: number): PooledMap {
    const made = new PooledMap(this, index, this.stored?.[index] ?? this.generate(index));
    if (this.keptSize < MOST_KEPT) {
      // Even the smallest map holds a few objects.
      this.keptSize += this.learning.graphOf(made.map).grid.size + 512;
      this.kept[index] = made;
    }
    return made;
  }

  private generate(index: number): unknown {
    const { generator, split = "train" } = this.options;
    for (let draw = 0; draw < MOST_DRAWS; draw++) {
      const map = this.world.generate({ ...generator, seed: deriveSeed(index, `${split}/${draw}`) });
      if (this.splitOf(map) === split && this.isPlayable(map)) return map;
    }
    throw new RangeError(
      `These options give no playable map in the ${split} split. Allow more steps, larger maps or other families.`,
    );
  }

  private parse(path: string, text: string): unknown {
    const parsed = this.world.parse(text);
    if (!parsed.ok) throw new UserError(describeProblem(path, parsed.problems[0]));
    if (!this.isPlayable(parsed.map)) throw new UserError(`${path}: The game is over before its first step.`);
    return parsed.map;
  }

  private isPlayable(map: unknown): boolean {
    return this.world.start(map).outcome === undefined;
  }

  /** Seeds could not keep the splits apart, since two seeds often give the same small game. */
  private splitOf(map: unknown): Split {
    const form = canonicalForm(this.learning.graphOf(map));
    return createHash("sha256").update(form).digest()[0] % 2 ? "test" : "train";
  }
}

/**
 * Numbers the cells in the order in which a breadth-first search from the start meets them, and lists what each holds
 * and where each move from it leads. So maps that an agent cannot tell apart have the same form, however they are
 * shifted, padded or filled in out of its reach.
 */
function canonicalForm({ grid, start, next, contents }: Graph): Int32Array {
  const numbers = new Int32Array(grid.size);
  const form = new Int32Array(5 * grid.size);
  const met = [start];
  numbers[start] = 1;
  let length = 0;
  for (const cell of met) {
    form[length++] = contents(cell);
    for (const heading of HEADINGS) {
      const to = next(cell, heading);
      if (to !== NOWHERE) numbers[to] ||= met.push(to);
      form[length++] = to === NOWHERE ? 0 : numbers[to];
    }
  }
  return form.subarray(0, length);
}

function filesAt(path: string): string[] {
  return attempt(`read ${path}`, () => {
    if (!statSync(path).isDirectory()) return [path];
    const names = readdirSync(path).filter((name) => !name.startsWith("."));
    return names.sort(compareNames).map((name) => join(path, name));
  });
}
