import type { Game } from "../core/contract/game.js";
import type { LearnableWorld } from "../core/contract/learning.js";
import type { Rules } from "../core/contract/rules.js";

/** How many bytes of maps' text the pool keeps the maps of. Later ones are made again each time. */
const MOST_KEPT = 16 * 2 ** 20;

/** A map, with the games on it that are free to be played again. */
export class PooledMap {
  readonly briefing: unknown;
  private readonly idle: Game[] = [];

  constructor(
    private readonly world: LearnableWorld,
    readonly map: unknown,
    private readonly rules: Rules,
  ) {
    this.briefing = world.brief(map, rules);
  }

  start(seed: number): Game {
    const game = this.idle.pop();
    game?.restart?.(seed);
    return game ?? this.world.start(this.map, seed, this.rules);
  }

  release(game: Game): void {
    if (game.restart) this.idle.push(game);
  }
}

/** Numbered maps. */
export interface MapSource {
  readonly count: number;
  mapAt(index: number): { readonly map: unknown; readonly size: number };
}

/** Keeps maps and games for use again: making a map costs as much as a thousand steps, and random play ends in a few. */
export class MapPool {
  private readonly kept: PooledMap[] = [];
  private keptSize = 0;

  constructor(
    private readonly world: LearnableWorld,
    readonly source: MapSource,
    private readonly rules: Rules,
  ) {}

  get(index: number): PooledMap {
    const kept = this.kept[index];
    if (kept) return kept;
    const { map, size } = this.source.mapAt(index);
    const made = new PooledMap(this.world, map, this.rules);
    if (this.keptSize < MOST_KEPT) {
      // Even the smallest map holds a few objects.
      this.keptSize += size + 512;
      this.kept[index] = made;
    }
    return made;
  }
}
