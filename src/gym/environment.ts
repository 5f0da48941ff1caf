import type { Game } from "../core/contract/game.js";
import { deriveSeed, nthSeed } from "../core/grid/random.js";
import { Encoder } from "./encoder.js";
import type { MapPool, PooledMap } from "./map-pool.js";
import { BYTES, type Records } from "./record-layout.js";

/** One game, from its start to now. It is good until the next reset. */
export interface Episode {
  readonly pooled: PooledMap;
  readonly game: Game;
  readonly seed: number;
  /** The actions so far, from this one on. */
  actionsFrom(first: number): string[];
}

/**
 * Plays episode after episode, and keeps its record up to date. A step's time goes mostly to cache misses, so it holds
 * an episode's parts itself, and uses them again.
 */
export class Environment {
  private pooled!: PooledMap;
  private game: Game | undefined = undefined;
  private seed = 0;
  private readonly actions: string[] = [];
  private played = 0;
  private shown: Episode | undefined = undefined;
  private readonly encoder: Encoder;
  private stream = 0;
  private draws = 0;
  private score = 0;

  constructor(
    private readonly pool: MapPool,
    private readonly records: Records,
    index: number,
    waste: boolean,
  ) {
    this.encoder = new Encoder(records, index, waste);
  }

  /** The same object until the next reset. */
  get episode(): Episode | undefined {
    const { pooled, game, seed } = this;
    this.shown ??= game && { pooled, game, seed, actionsFrom: (first) => this.actions.slice(first, this.played) };
    return this.shown;
  }

  /** Seeds 0, 1, 2… start on maps 0, 1, 2…, so that an evaluation meets no map twice. Later episodes draw theirs. */
  reset(seed?: number): void {
    if (seed !== undefined) [this.stream, this.draws] = [deriveSeed(seed, "episodes"), 0];
    const pooled = this.pool.get((seed ?? nthSeed(this.stream, this.draws++)) % this.pool.source.count);
    this.seed = nthSeed(this.stream, this.draws++);
    if (this.game) this.pooled.release(this.game);
    const game = pooled.start(this.seed);
    this.pooled = pooled;
    this.game = game;
    this.played = 0;
    this.shown = undefined;
    // The first reward carries the score that a game starts with, so that the return is exactly minus the score.
    this.score = 0;
    this.encoder.begin(pooled.briefing);
    this.encoder.observe(game.observation);
    this.writeResult(game, 0, false, false);
  }

  /** The step after an episode's last starts the next episode, and ignores its action, as Gymnasium's vectors do. */
  step(choice: number): void {
    const { game } = this;
    if (game === undefined || game.outcome !== undefined) {
      this.reset();
      return;
    }
    const action = this.encoder.actionFor(choice);
    const { observation, terminated, truncated } = game.step(action);
    this.actions[this.played++] = action;
    this.encoder.observe(observation, action);
    const before = this.score;
    this.score = game.score;
    this.writeResult(game, before - this.score, terminated, truncated);
  }

  private writeResult(game: Game, reward: number, terminated: boolean, truncated: boolean): void {
    const { layout, bytes, floats } = this.records;
    const { offsets, learning } = layout;
    const { start } = this.encoder;
    floats[(start + offsets.reward) / BYTES.float64] = reward;
    bytes[start + offsets.terminated] = Number(terminated);
    bytes[start + offsets.truncated] = Number(truncated);
    if (game.outcome === undefined) return;
    floats[(start + offsets.score) / BYTES.float64] = this.score;
    bytes[start + offsets.won] = Number(game.won);
    // "failed" is not in the list, and so is 0.
    bytes[start + offsets.outcome] = 1 + learning.outcomes.indexOf(game.outcome);
  }
}
