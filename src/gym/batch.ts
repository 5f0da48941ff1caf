import type { Game } from "../core/contract/game.js";
import type { LearnableWorld } from "../core/contract/learning.js";
import { deriveSeed, nthSeed } from "../core/grid/random.js";
import { Encoder, type EncodingOptions } from "./encoder.js";
import { Episode } from "./episode.js";
import { type MapOptions, MapPool, type PooledMap } from "./maps.js";

export interface BatchOptions extends EncodingOptions {
  readonly count: number;
}

/** In place of a seed, and in place of an action, as in python/src/fogwalk/_batch.py. */
const SEED = { next: -1, leave: -2 };
const [NEXT_EPISODE, WAIT] = [255, 254];

/** All that decides a batch's future. Games are deterministic, so their actions stand for their states. */
export interface Snapshot<Pool> {
  /** The first is that of the environment's own options. */
  readonly pools: readonly Pool[];
  readonly games: readonly {
    readonly pool: number;
    readonly map: number;
    readonly stream: number;
    readonly draws: number;
    readonly actions: readonly number[];
  }[];
}

/**
 * Games that are stepped together. A step's time goes mostly to cache misses, so what it needs beside the game itself
 * lies in an array for each value, and not in an object for each game.
 */
export class Batch {
  readonly encoder: Encoder;
  private readonly actions: readonly string[];
  private readonly pools: readonly MapPool[];
  private readonly games: Game[] = [];
  private readonly maps: PooledMap[] = [];
  private readonly episodes: (Episode | undefined)[];
  /** Each game's source of maps and seeds, and how many it has drawn. Its last draw is its episode's seed. */
  private readonly streams: Int32Array;
  private readonly draws: Uint32Array;
  /** The actions: a ring of rows, with a column for each game. An episode begins where the others write next. */
  private history: Uint8Array;
  private rows = 1;
  private nextRow = 0;
  private readonly firstRows: Int32Array;
  private readonly order: Int32Array;
  private readonly starts = new Int32Array(NEXT_EPISODE + 2);

  constructor(
    private readonly world: LearnableWorld,
    private readonly options: BatchOptions,
    { pools, games }: Snapshot<MapPool | MapOptions>,
  ) {
    const { count } = options;
    this.encoder = new Encoder(world, count, options);
    this.actions = this.encoder.learning.actions;
    this.pools = pools.map((pool) => (pool instanceof MapPool ? pool : this.poolOf(pool)));
    this.episodes = Array.from({ length: count });
    this.streams = new Int32Array(count);
    this.draws = new Uint32Array(count);
    this.history = Buffer.alloc(count);
    this.firstRows = new Int32Array(count);
    this.order = new Int32Array(count);
    // Options that can give no map are refused at once.
    this.pools[0].get(0);
    for (const [index, { pool, map, stream, draws, actions }] of games.entries()) {
      [this.streams[index], this.draws[index]] = [stream, draws - 1];
      this.begin(index, this.pools[pool].get(map));
      for (const action of actions) this.play(index, action);
    }
  }

  snapshot(): Snapshot<MapPool> {
    const pools = [...new Set([this.pools[0], ...this.maps.map(({ pool }) => pool)])];
    const games = this.maps.map((pooled, index) => ({
      pool: pools.indexOf(pooled.pool),
      map: pooled.index,
      stream: this.streams[index],
      draws: this.draws[index],
      actions: this.played(index, 0),
    }));
    return { pools, games };
  }

  copy(): Batch {
    return new Batch(this.world, this.options, this.snapshot());
  }

  /** Seeds 0, 1, 2… start on maps 0, 1, 2…, so that an evaluation meets no map twice. Later episodes draw theirs. */
  reset(seeds: Float64Array, maps?: MapOptions): Uint8Array {
    const pool = maps ? this.poolOf(maps) : this.pools[0];
    for (const [index, seed] of seeds.entries()) {
      if (seed === SEED.next) this.beginNext(index, pool);
      else if (seed !== SEED.leave) {
        const pooled = pool.get(seed % pool.count);
        [this.streams[index], this.draws[index]] = [deriveSeed(seed, "episodes"), 0];
        this.begin(index, pooled);
      }
    }
    return this.encoder.finish();
  }

  step(choices: Uint8Array): Uint8Array {
    const { encoder } = this;
    encoder.clearResults();
    const order = this.sorted(choices);
    for (let place = 0; place < order.length; place++) {
      const index = order[place];
      const choice = choices[index];
      if (choice === NEXT_EPISODE) this.beginNext(index, this.maps[index].pool);
      else if (choice !== WAIT) this.play(index, encoder.actionFor(index, choice));
    }
    return encoder.finish();
  }

  /** For each game, the number of a built-in agent's choice. It is 0 where the game is over. */
  expertActions(name: string): number[] {
    return this.games.map((game, index) => {
      if (game.outcome !== undefined) return 0;
      const action = this.episodeAt(index).expertAction(name);
      if (!this.actions.includes(action)) throw new Error(`The ${name} chose "${action}", which a policy cannot.`);
      return this.actions.indexOf(action);
    });
  }

  /** It is good until that game's next episode. */
  episodeAt(index: number): Episode {
    const seed = nthSeed(this.streams[index], this.draws[index] - 1);
    const actionsFrom = (first: number): string[] => this.played(index, first).map((action) => this.actions[action]);
    this.episodes[index] ??= new Episode(this.maps[index], seed, actionsFrom);
    return this.episodes[index];
  }

  /**
   * The games in the order of their choices, by a counting sort. With like actions together the processor foresees
   * the rules' branches, and so fetches the next games from memory while it plays this one.
   */
  private sorted(choices: Uint8Array): Int32Array {
    const { order } = this;
    if (order.length === 1) return order;
    const starts = this.starts.fill(0);
    for (let index = 0; index < choices.length; index++) starts[choices[index] + 1]++;
    for (let choice = 1; choice < starts.length; choice++) starts[choice] += starts[choice - 1];
    for (let index = 0; index < choices.length; index++) order[starts[choices[index]]++] = index;
    return order;
  }

  private poolOf(maps: MapOptions): MapPool {
    return new MapPool(this.world, this.encoder.learning, maps);
  }

  private beginNext(index: number, pool: MapPool): void {
    const pooled = pool.get(nthSeed(this.streams[index], this.draws[index]) % pool.count);
    this.draws[index]++;
    this.begin(index, pooled);
  }

  private begin(index: number, pooled: PooledMap): void {
    const game = pooled.start(nthSeed(this.streams[index], this.draws[index]++));
    this.games[index] = game;
    this.maps[index] = pooled;
    this.episodes[index] = undefined;
    this.firstRows[index] = this.nextRow;
    this.encoder.begin(index, pooled.briefing);
    this.encoder.observe(index, game.observation, this.actions.length);
  }

  private play(index: number, action: number): void {
    const { encoder } = this;
    const step = encoder.steps[index];
    if (step === this.rows) this.lengthenHistory();
    this.history[this.placeOf(index, step)] = action;
    this.nextRow = (this.firstRows[index] + step + 1) | 0;
    const game = this.games[index];
    encoder.writeReward(index, game.advance(this.actions[action]));
    encoder.observe(index, game.observation, action);
    if (game.outcome !== undefined) encoder.writeEnding(index, game);
  }

  private placeOf(index: number, step: number): number {
    return ((this.firstRows[index] + step) & (this.rows - 1)) * this.options.count + index;
  }

  /** A row's new place is its old one in one half or the other. */
  private lengthenHistory(): void {
    this.history = Buffer.concat([this.history, this.history]);
    this.rows *= 2;
  }

  private played(index: number, first: number): number[] {
    const length = this.encoder.steps[index] - first;
    return Array.from({ length }, (_, step) => this.history[this.placeOf(index, first + step)]);
  }
}
