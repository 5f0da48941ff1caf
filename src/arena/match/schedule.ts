import type { World } from "../../core/contract/world.js";
import { deriveSeed } from "../../core/grid/random.js";
import { MAX_LOG_TEXT, MAX_MATCH_GAMES } from "../../core/limits.js";
import { gameCount, type Lineup, pairingOf, roundOf } from "../../core/results/match.js";
import { grouped } from "../../core/text/text.js";
import { UserError } from "../../system/user-error.js";
import type { Limits } from "../agents/limits.js";
import type { AgentVersion } from "../agents/version.js";
import type { Job, Schedule } from "../job.js";
import { changedDuringMatch } from "./format.js";
import { History } from "./history.js";
import { type MapFile, MapTexts } from "./map-files.js";
import { MatchStore } from "./store.js";

/** All that a match is to play. */
export interface Entries {
  readonly worlds: readonly World[];
  /** In order of label. */
  readonly agents: readonly AgentVersion[];
  /** In order of name. */
  readonly maps: readonly MapFile[];
  readonly seeds: readonly number[];
  readonly orientations?: number;
  readonly rules: NonNullable<Lineup["rules"]>;
  readonly limits: Limits;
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

export function openStore(folder: string, entries: Entries): MatchStore {
  // A game that was played without its log is played again when that is asked for.
  const limits = { ...entries.limits, ...(entries.log && { log: MAX_LOG_TEXT }) };
  const binding = entries.agents.map(({ entrant }) =>
    entrant.kind === "built-in" ? {} : { ...limits, ...(entrant.sandbox && { sandbox: 1 }) },
  );
  return MatchStore.open(folder, lineupOf(entries), binding);
}

/** Throws a `UserError` if a file that the agent's command names has changed. Any other change only ends its reuse. */
export function checkAgent(folder: string, version: AgentVersion, thorough = false): void {
  version.checkInputs(thorough);
  const edited = version.changedFile();
  if (!version.inputs || edited) new History(folder, version.entrant.label).inputs = undefined;
  if (edited) throw changedDuringMatch(edited);
}

/** The games still to be played. */
export function scheduleOf(store: MatchStore, entries: Entries, afterGame: () => void): Schedule {
  const { lineup } = store;
  const { agents, maps, rules, limits, log } = entries;
  const texts = new MapTexts(entries.worlds);
  const versionOf = (game: number): AgentVersion => agents[pairingOf(lineup, game).agent];

  function jobOf(game: number): Job {
    const { map, round } = pairingOf(lineup, game);
    const { entrant } = versionOf(game);
    const file = maps[map];
    const { seed, orientation } = roundOf(lineup, round);
    // Each orientation has luck of its own.
    const roundSeed = orientation === 0 ? seed : deriveSeed(seed, orientation);
    return {
      world: file.world,
      map: texts.of(file, orientation),
      agent: entrant.label,
      // Neither depends on the agent, and what the agent is told does not depend on the map.
      seed: deriveSeed(roundSeed, file.fingerprint),
      agentSeed: deriveSeed(roundSeed, "agent"),
      rules: rules[file.world],
      limits,
      sandbox: entrant.sandbox !== undefined,
      log,
    };
  }

  return {
    games: store.unplayed(),
    entrantOf: (game) => versionOf(game).entrant,
    jobOf,
    record(game, played) {
      checkAgent(store.folder, versionOf(game));
      store.record(game, played);
      afterGame();
    },
  };
}
