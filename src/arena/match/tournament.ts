import type { World } from "../../core/contract/world.js";
import { deriveSeed } from "../../core/grid/random.js";
import { MAX_MATCH_GAMES } from "../../core/limits.js";
import { compareNames, gameCount, type Lineup, pairingOf } from "../../core/results/match.js";
import type { Scoreboard } from "../../core/results/standings.js";
import { grouped } from "../../core/text/text.js";
import { UserError } from "../../system/user-error.js";
import type { Entrant } from "../agents/entrant.js";
import type { Limits } from "../agents/limits.js";
import type { Job, Schedule } from "../job.js";
import { summaryLines } from "./exports.js";
import { SUMMARY } from "./format.js";
import { type MapFile, textOfMap } from "./map-files.js";
import { MatchStore, type ResumeCounts } from "./store.js";

export interface Entries {
  readonly worlds: readonly World[];
  readonly entrants: readonly Entrant[];
  /** In order of name. */
  readonly maps: readonly MapFile[];
  readonly seeds: readonly number[];
  readonly rules: NonNullable<Lineup["rules"]>;
  readonly limits: Limits;
}

/** A match in its folder, which it holds until `close`. */
export class Tournament {
  private lastMap: { readonly file: MapFile; readonly text: string } | undefined;

  static async open(folder: string, unsorted: Entries): Promise<Tournament> {
    const entrants = [...unsorted.entrants].sort((a, b) => compareNames(a.label, b.label));
    const lineup: Lineup = {
      agents: entrants.map(({ label, fingerprint }) => ({ label, fingerprint })),
      maps: unsorted.maps.map(({ path: _, ...map }) => map),
      seeds: unsorted.seeds,
      ...(Object.keys(unsorted.rules).length > 0 && { rules: unsorted.rules }),
    };
    const games = gameCount(lineup);
    if (games > MAX_MATCH_GAMES)
      throw new UserError(`${grouped(games)} games is above the limit of ${grouped(MAX_MATCH_GAMES)} in one match.`);
    const limits = entrants.map(({ kind }) => (kind === "built-in" ? {} : { ...unsorted.limits }));
    return new Tournament(await MatchStore.open(folder, lineup, limits), { ...unsorted, entrants });
  }

  private constructor(
    private readonly store: MatchStore,
    private readonly entries: Entries,
  ) {}

  get resumeCounts(): Readonly<ResumeCounts> {
    return this.store.resumeCounts;
  }

  /** The games still to be played. */
  schedule(afterGame: () => void): Schedule {
    return {
      games: this.store.unplayed(),
      entrantOf: (game) => this.entries.entrants[pairingOf(this.store.lineup, game).agent],
      jobOf: (game) => this.jobOf(game),
      record: (game, played) => {
        this.store.record(game, played);
        afterGame();
      },
    };
  }

  /** Call it when every game has been played. */
  finish(): Scoreboard {
    const { store } = this;
    store.sort();
    store.replace(SUMMARY, summaryLines(store.scoreboard));
    return store.scoreboard;
  }

  close(): void {
    this.store.close();
  }

  private jobOf(game: number): Job {
    const { worlds, entrants, maps, seeds, rules, limits } = this.entries;
    const { agent, map, round } = pairingOf(this.store.lineup, game);
    const file = maps[map];
    if (this.lastMap?.file !== file) this.lastMap = { file, text: textOfMap(file, worlds) };
    return {
      world: file.world,
      map: this.lastMap.text,
      agent: entrants[agent].label,
      // Neither depends on the agent, and what the agent is told does not depend on the map.
      seed: deriveSeed(seeds[round], file.fingerprint),
      agentSeed: deriveSeed(seeds[round], "agent"),
      rules: rules[file.world],
      limits,
    };
  }
}
