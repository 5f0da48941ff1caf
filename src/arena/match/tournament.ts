import { join } from "node:path";
import type { World } from "../../core/contract/world.js";
import { deriveSeed } from "../../core/grid/random.js";
import { MAX_LOG_TEXT, MAX_MATCH_GAMES } from "../../core/limits.js";
import { gameCount, type Lineup, pairingOf, roundOf } from "../../core/results/match.js";
import type { Scoreboard } from "../../core/results/standings.js";
import { grouped } from "../../core/text/text.js";
import { UserError } from "../../system/user-error.js";
import type { Limits } from "../agents/limits.js";
import type { Job, Schedule } from "../job.js";
import type { AgentVersion } from "./agent-version.js";
import { summaryLines } from "./exports.js";
import { readLineup, replaceFile } from "./folder.js";
import { changedDuringMatch, SUMMARY } from "./format.js";
import { hasGames, retire, whyOutdated, writeRecord } from "./history.js";
import { type MapFile, MapTexts } from "./map-files.js";
import { MatchStore, type ResumeCounts } from "./store.js";

export interface Entries {
  readonly worlds: readonly World[];
  /** In order of label. */
  readonly agents: readonly AgentVersion[];
  /** The labels of agents to play again, whatever their files say. */
  readonly again: readonly string[];
  /** In order of name. */
  readonly maps: readonly MapFile[];
  readonly seeds: readonly number[];
  readonly orientations?: number;
  readonly rules: NonNullable<Lineup["rules"]>;
  readonly limits: Limits;
  readonly sandbox?: boolean;
  readonly log?: boolean;
}

/** Throws a `UserError` if the match would be too large. */
export function lineupOf({ agents, maps, seeds, orientations, rules }: Entries): Lineup {
  const lineup: Lineup = {
    agents: agents.map(({ entrant: { label }, fingerprint }) => ({ label, fingerprint })),
    maps: maps.map(({ path: _, ...map }) => map),
    seeds,
    orientations,
    ...(Object.keys(rules).length > 0 && { rules }),
  };
  const games = gameCount(lineup);
  if (games <= MAX_MATCH_GAMES) return lineup;
  throw new UserError(`${grouped(games)} games is above the limit of ${grouped(MAX_MATCH_GAMES)} in one match.`);
}

/** A match in its folder, which must be locked. */
export class Tournament {
  private readonly store: MatchStore;
  private readonly texts: MapTexts;
  /** For each agent that has played in this run, how many changes to its files the folder has been told of. */
  private readonly played = new Map<AgentVersion, number>();

  /** Says why each agent that has changed plays again. */
  static open(folder: string, entries: Entries, tell: (message: string) => void): Tournament {
    const { agents, again } = entries;
    const last = readLineup(folder);
    for (const version of agents) {
      const { label } = version.entrant;
      const asked = again.includes(label) ? "--again names it" : undefined;
      const reason = hasGames(folder, label) && (whyOutdated(folder, version, last) ?? asked);
      if (!reason) continue;
      tell(`${label} plays again: ${reason}.`);
      retire(folder, label);
    }
    return new Tournament(folder, entries);
  }

  private constructor(
    folder: string,
    private readonly entries: Entries,
  ) {
    const { worlds, agents, sandbox, log } = entries;
    // A game that was played without these is played again when they are asked for.
    const limits = { ...entries.limits, ...(sandbox && { sandbox: 1 }), ...(log && { log: MAX_LOG_TEXT }) };
    const binding = agents.map(({ entrant }) => (entrant.kind === "built-in" ? {} : { ...limits }));
    this.store = MatchStore.open(folder, lineupOf(entries), binding);
    this.texts = new MapTexts(worlds);
    for (const version of agents) writeRecord(folder, version);
  }

  /** The same run, with other versions of the agents whose games were discarded. */
  reopen(entries: Entries): Tournament {
    const next = new Tournament(this.store.folder, entries);
    for (const [version, changes] of this.played) next.played.set(version, changes);
    return next;
  }

  get resumeCounts(): Readonly<ResumeCounts> {
    return this.store.resumeCounts;
  }

  /** The agents that have played a game in this run. */
  get players(): AgentVersion[] {
    return this.entries.agents.filter((version) => this.played.has(version));
  }

  /** The games still to be played. */
  schedule(afterGame: () => void): Schedule {
    const versionOf = (game: number): AgentVersion => this.entries.agents[pairingOf(this.store.lineup, game).agent];
    return {
      games: this.store.unplayed(),
      entrantOf: (game) => versionOf(game).entrant,
      jobOf: (game) => this.jobOf(game),
      record: (game, played) => {
        this.checkFiles(versionOf(game));
        this.store.record(game, played);
        afterGame();
      },
    };
  }

  /** Notes in the folder each change to an agent's files. Throws a `UserError` once its code has changed. */
  checkFiles(version: AgentVersion, thorough = false): void {
    version.check(thorough);
    if (version.changes.size > (this.played.get(version) ?? 0)) writeRecord(this.store.folder, version);
    this.played.set(version, version.changes.size);
    const edited = version.changed("code");
    if (edited) throw changedDuringMatch(edited);
  }

  /** Call it when every game has been played. */
  finish(): Scoreboard {
    const { store } = this;
    store.sort();
    replaceFile(join(store.folder, SUMMARY), summaryLines(store.scoreboard));
    return store.scoreboard;
  }

  private jobOf(game: number): Job {
    const { agents, maps, rules, limits, sandbox, log } = this.entries;
    const { agent, map, round } = pairingOf(this.store.lineup, game);
    const file = maps[map];
    const { seed, orientation } = roundOf(this.store.lineup, round);
    // Each orientation has luck of its own.
    const roundSeed = orientation === 0 ? seed : deriveSeed(seed, orientation);
    return {
      world: file.world,
      map: this.texts.of(file, orientation),
      agent: agents[agent].entrant.label,
      // Neither depends on the agent, and what the agent is told does not depend on the map.
      seed: deriveSeed(roundSeed, file.fingerprint),
      agentSeed: deriveSeed(roundSeed, "agent"),
      rules: rules[file.world],
      limits,
      sandbox,
      log,
    };
  }
}
