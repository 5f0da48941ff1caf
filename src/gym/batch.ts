import type { GenerateOptions } from "../core/contract/generation.js";
import { oneOf } from "../core/contract/generation.js";
import type { LearnableWorld } from "../core/contract/learning.js";
import { changedRules, type Rules } from "../core/contract/rules.js";
import { Environment, type Episode } from "./environment.js";
import { Expert } from "./expert.js";
import { MapPool } from "./map-pool.js";
import { generatedMaps, type Split, storedMaps } from "./map-sources.js";
import { RecordLayout, Records } from "./record-layout.js";
import { Viewer } from "./viewer.js";

export interface EncodingOptions {
  /** The side of the memory's view, or 0. */
  readonly memory: number;
  readonly waste: boolean;
}

export interface BatchOptions extends EncodingOptions {
  readonly count: number;
  readonly generator: Omit<GenerateOptions, "seed">;
  readonly mapCount: number;
  /** Files and folders, in place of the generator. */
  readonly paths?: readonly string[];
  readonly split?: Split;
  readonly rules?: Rules;
}

/** In place of a seed in a request to reset. */
const [NEXT_EPISODE, LEAVE] = [-1, -2];

/** Environments that are stepped together, with one buffer for all their records. */
export class Batch {
  readonly records: Records;
  private readonly rules: Rules;
  private readonly environments: Environment[];
  private readonly experts = new WeakMap<Episode, Map<string, Expert>>();
  private readonly viewers = new WeakMap<Episode, Viewer>();

  /** Throws a `RangeError` or a `UserError` at once on options that cannot work. */
  constructor(
    private readonly world: LearnableWorld,
    { count, generator, mapCount, paths, split, rules, memory, waste }: BatchOptions,
  ) {
    this.rules = changedRules(world, rules);
    this.records = new Records(new RecordLayout(world, memory), count);
    const source = paths
      ? storedMaps(world, paths, split)
      : generatedMaps(world, generator, split ?? "train", mapCount);
    const pool = new MapPool(world, source, this.rules);
    pool.get(0);
    this.environments = Array.from({ length: count }, (_, index) => new Environment(pool, this.records, index, waste));
  }

  reset(seeds: Float64Array): void {
    for (const [index, seed] of seeds.entries())
      if (seed !== LEAVE) this.environments[index].reset(seed === NEXT_EPISODE ? undefined : seed);
  }

  step(choices: Uint8Array): void {
    for (let index = 0; index < choices.length; index++) this.environments[index].step(choices[index]);
  }

  /** For each environment, the number of a built-in agent's choice. It is 0 where the next step is a reset. */
  expertActions(name: string): number[] {
    const { world, rules, records } = this;
    const makeAgent = world.agents[oneOf("agent", name, Object.keys(world.agents))];
    return this.environments.map((_, index) => {
      const episode = this.episodeAt(index);
      if (episode.game.outcome !== undefined) return 0;
      const experts = this.experts.get(episode) ?? new Map<string, Expert>();
      const expert = experts.get(name) ?? new Expert(world, rules, makeAgent, episode);
      this.experts.set(episode, experts.set(name, expert));
      const action = expert.choose();
      const choice = records.layout.learning.actions.indexOf(action);
      if (choice < 0) throw new Error(`The ${name} chose "${action}", which a policy cannot.`);
      return choice;
    });
  }

  viewerOf(index: number): Viewer {
    const episode = this.episodeAt(index);
    const viewer = this.viewers.get(episode) ?? new Viewer(this.world, this.rules, episode);
    this.viewers.set(episode, viewer);
    return viewer;
  }

  private episodeAt(index: number): Episode {
    const episode = this.environments[index]?.episode;
    if (!episode) throw new RangeError(`Environment ${index} has no episode.`);
    return episode;
  }
}
