import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Entrant, resolveEntrants } from "../../arena/agents/entrant.js";
import { DEFAULT_LIMITS } from "../../arena/agents/limits.js";
import { playEntrant } from "../../arena/agents/play.js";
import type { ComparableWorld } from "../../core/contract/analysis.js";
import { actionsOf } from "../../core/contract/replay.js";
import type { Rules } from "../../core/contract/rules.js";
import type { Orientation } from "../../core/grid/orientation.js";
import { Referee } from "../../core/play/referee.js";
import type { Plugins } from "./files.js";

/** A plug-in may seed itself from the clock's seconds, so the repeats of a game span three of them. */
const REPEATS = 8;
const PAUSE_MS = 300;

interface HostOptions {
  readonly rules?: Rules;
  readonly sandbox?: boolean;
  readonly seconds: number;
  readonly memory: number;
}

/** Plays a program's plug-ins in fogwalk's own host, to learn what they really do. */
export class PluginHost {
  private readonly entrants = new Map<string, Entrant>();
  private readonly games = new Map<unknown, Map<string, readonly string[] | undefined>>();
  /** Those that fail here, or play at random, so that nothing is known of their games. */
  private readonly unknown = new Set<string>();
  private readonly steady = new Set<string>();

  constructor(
    private readonly world: ComparableWorld,
    readonly plugins: Plugins,
    private readonly options: HostOptions,
  ) {}

  /** The plug-in's actions on a map, if they can be known. */
  async actionsOn(name: string, map: unknown, orientation: Orientation = 0): Promise<readonly string[] | undefined> {
    const known = this.games.get(map) ?? new Map();
    this.games.set(map, known);
    const key = `${orientation} ${name}`;
    if (!known.has(key) && !this.unknown.has(name))
      known.set(key, await this.play(name, this.world.orient?.(map, orientation) ?? map, 0));
    return this.unknown.has(name) ? undefined : known.get(key);
  }

  /** Whether the plug-in plays a map alike, whatever the seed and the time. */
  async isSteady(name: string, map: unknown): Promise<boolean> {
    const first = String(await this.actionsOn(name, map));
    for (let seed = 1; seed <= REPEATS && !this.steady.has(name) && !this.unknown.has(name); seed++) {
      await sleep(PAUSE_MS);
      if (String(await this.play(name, map, seed)) !== first) this.unknown.add(name);
    }
    this.steady.add(name);
    return !this.unknown.has(name);
  }

  private async play(name: string, map: unknown, seed: number): Promise<string[] | undefined> {
    const { world, entrants } = this;
    const { rules, sandbox, seconds, memory } = this.options;
    const path = this.plugins.paths.find((one) => basename(one) === name);
    const entrant = entrants.get(name) ?? (await resolveEntrants([`plug-in=${path}`], [world], { sandbox }))[0];
    entrants.set(name, entrant);
    const referee = new Referee(world, map, { seed, rules, record: name });
    await playEntrant(entrant, referee, { ...DEFAULT_LIMITS, game: seconds, memory });
    const { replay, failure } = referee.result();
    if (replay && !failure) return [...actionsOf(replay)];
    this.unknown.add(name);
    return undefined;
  }
}
