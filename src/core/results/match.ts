import type { Ending } from "../contract/replay.js";
import type { Rules } from "../contract/rules.js";
import type { Orientation } from "../grid/orientation.js";

export const MATCH_FORMAT = "fogwalk-match";
/** Version 2 adds rules and orientations. What has neither is still written as version 1, which every release opens. */
export const MATCH_VERSION = 2;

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

/** A match is every agent on every map, once for each seed and orientation. Agents and maps are in order of name. */
export interface Lineup {
  readonly agents: readonly MatchAgent[];
  readonly maps: readonly MatchMap[];
  readonly seeds: readonly number[];
  /** In how many orientations each map is played, where that is more than one. */
  readonly orientations?: number;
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
  /** Absent where the map was played as it is drawn. */
  readonly orientation?: Orientation;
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

/** What sets apart the games of one agent on one map. */
export interface Round {
  readonly seed: number;
  readonly orientation: Orientation;
}

export const roundCount = ({ seeds, orientations = 1 }: Lineup): number => seeds.length * orientations;

/** Rounds are numbered from 0: by seed, then by orientation. */
export function roundOf({ seeds, orientations = 1 }: Lineup, round: number): Round {
  return { seed: seeds[Math.floor(round / orientations)], orientation: round % orientations };
}

/** -1 where the lineup has no such round. */
export function roundNumber({ seeds, orientations = 1 }: Lineup, { seed, orientation }: Round): number {
  const place = seeds.indexOf(seed);
  const played = place >= 0 && Number.isInteger(orientation) && orientation >= 0 && orientation < orientations;
  return played ? place * orientations + orientation : -1;
}

export const gameCount = (lineup: Lineup): number => lineup.agents.length * lineup.maps.length * roundCount(lineup);

/** Games are numbered from 0: by map, then by agent, then by round. */
export function gameNumber(lineup: Lineup, { agent, map, round }: Pairing): number {
  return (map * lineup.agents.length + agent) * roundCount(lineup) + round;
}

export function pairingOf(lineup: Lineup, game: number): Pairing {
  const rounds = roundCount(lineup);
  const entry = Math.floor(game / rounds);
  return { agent: entry % lineup.agents.length, map: Math.floor(entry / lineup.agents.length), round: game % rounds };
}

/** The numbers of an agent's games on a map. */
export function gamesOf(lineup: Lineup, agent: number, map: number): number[] {
  return Array.from({ length: roundCount(lineup) }, (_, round) => gameNumber(lineup, { agent, map, round }));
}

/** The order of names, which is the same in every locale. */
export const compareNames = (a: string, b: string): number => Number(a > b) - Number(a < b);
