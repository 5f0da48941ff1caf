import type { Ending } from "../contract/replay.js";
import type { Rules } from "../contract/rules.js";

export const MATCH_FORMAT = "fogwalk-match";
export const MATCH_VERSION = 1;

export interface MatchAgent {
  readonly label: string;
  /** Changes when the agent does. */
  readonly fingerprint: string;
}

export interface MatchMap {
  /** The file's name, after as many of its folders as set it apart. */
  readonly name: string;
  readonly world: string;
  readonly ranksByWins: boolean;
  /** Changes when the map does. */
  readonly fingerprint: string;
}

/** A match is every agent on every map, once for each seed. Agents and maps are in order of name. */
export interface Lineup {
  readonly agents: readonly MatchAgent[];
  readonly maps: readonly MatchMap[];
  readonly seeds: readonly number[];
  /** By world, the rules that are not standard. */
  readonly rules?: Readonly<Record<string, Rules>>;
}

/** How one game of a match ended. */
export interface GameResult extends Ending {
  /** The agent's label. */
  readonly agent: string;
  /** The map's name. */
  readonly map: string;
  readonly world: string;
  /** One of the match's seeds. */
  readonly seed: number;
  /** Those that were not standard. */
  readonly rules?: Rules;
  /** The replay's path within the match's folder, with `/` between its parts. */
  readonly replay: string;
}

/** One game, as places in a lineup's lists. */
export interface Pairing {
  readonly agent: number;
  readonly map: number;
  readonly round: number;
}

export const gameCount = ({ agents, maps, seeds }: Lineup): number => agents.length * maps.length * seeds.length;

/** Games are numbered from 0: by map, then by agent, then by seed. */
export function gameNumber({ agents, seeds }: Lineup, { agent, map, round }: Pairing): number {
  return (map * agents.length + agent) * seeds.length + round;
}

export function pairingOf({ agents, seeds }: Lineup, game: number): Pairing {
  const entry = Math.floor(game / seeds.length);
  return { agent: entry % agents.length, map: Math.floor(entry / agents.length), round: game % seeds.length };
}

/** The order of names, which is the same in every locale. */
export const compareNames = (a: string, b: string): number => Number(a > b) - Number(a < b);
