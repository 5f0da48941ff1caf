import type { Ending } from "../contract/replay.js";
import { compareNames, gameCount, gamesOf, type Lineup } from "./match.js";
import { marginOfMean, mean, sum } from "./statistics.js";

export interface Standing {
  /** From 1. Agents that tie share a rank. */
  readonly rank: number;
  readonly agent: string;
  /** The mean over maps of (best score + 1) / (own score + 1). */
  readonly ratio: number;
  /** The ratio's 95% confidence interval. Null with only one map. */
  readonly interval: readonly [number, number] | null;
  /**
   * The maps on which no agent scored better and this one did not fail. It must also have reached the goal there, or
   * beaten an agent that did not fail: a map that all lost alike is nobody's.
   */
  readonly mapsWon: number;
  /** The games in which the agent reached the world's goal. */
  readonly gamesWon: number;
  readonly games: number;
  /** How many of its games ended in each way. */
  readonly outcomes: Readonly<Record<string, number>>;
  /** How many games it failed, by kind. */
  readonly failures: Readonly<Record<string, number>>;
}

export interface Standings {
  /** `gamesWon`, with the ratio to break ties, where every map's world ranks by wins. */
  readonly rankedBy: "ratio" | "gamesWon";
  /** How many maps count: those on which every game has been played. */
  readonly maps: number;
  /** The best first. Empty while no map counts. */
  readonly rows: readonly Standing[];
}

/** The scores of a match's games, in a few bytes each, and the standings that follow from them. */
export class Scoreboard {
  private readonly scores: Float64Array;
  private readonly won: Uint8Array;
  /** For each game, its outcome's place in `outcomeNames`. */
  private readonly outcomes: Uint32Array;
  private readonly outcomeNames: (string | undefined)[] = [undefined];
  private readonly failures = new Map<number, string>();

  constructor(readonly lineup: Lineup) {
    this.scores = new Float64Array(gameCount(lineup)).fill(Number.NaN);
    this.won = new Uint8Array(gameCount(lineup));
    this.outcomes = new Uint32Array(gameCount(lineup));
  }

  record(game: number, { score, won, outcome, failure }: Pick<Ending, "score" | "won"> & Partial<Ending>): void {
    const known = this.outcomeNames.indexOf(outcome);
    this.outcomes[game] = known >= 0 ? known : this.outcomeNames.push(outcome) - 1;
    this.scores[game] = score;
    this.won[game] = Number(won);
    if (failure) this.failures.set(game, failure.kind);
    else this.failures.delete(game);
  }

  /** An agent's score on a map: the mean over the rounds. NaN until all are played. */
  score(agent: number, map: number): number {
    return mean(this.roundScores(agent, map));
  }

  roundScores(agent: number, map: number): number[] {
    return this.gamesOf(agent, map).map((game) => this.scores[game]);
  }

  /** The share of an agent's games on a map in which it reached the goal. */
  winRate(agent: number, map: number): number {
    return mean(this.gamesOf(agent, map).map((game) => this.won[game]));
  }

  /** The standings over all the maps, or over one world's. */
  standings(world?: string): Standings {
    const { agents, maps } = this.lineup;
    const best = new Map<number, number>();
    for (const [map, { world: own }] of maps.entries()) {
      const least = agents.reduce((low, _, agent) => Math.min(low, this.score(agent, map)), Number.POSITIVE_INFINITY);
      if ((world ?? own) === own && !Number.isNaN(least)) best.set(map, least);
    }
    if (best.size === 0) return { rankedBy: "ratio", maps: 0, rows: [] };

    const byWins = [...best.keys()].every((map) => maps[map].ranksByWins);
    const compare = (a: Unranked, b: Unranked): number => (byWins && b.gamesWon - a.gamesWon) || b.ratio - a.ratio;
    const sorted = agents.map((_, agent) => this.standingOf(agent, best)).sort(compare);
    const rows = sorted.map((row) => ({ rank: 1 + sorted.findIndex((other) => compare(row, other) === 0), ...row }));
    return { rankedBy: byWins ? "gamesWon" : "ratio", maps: best.size, rows };
  }

  private standingOf(agent: number, best: ReadonlyMap<number, number>): Unranked {
    const maps = [...best.keys()];
    // Summed in order of size, the same ratios on different maps tie exactly.
    const ratios = [...best].map(([map, least]) => (least + 1) / (this.score(agent, map) + 1)).sort((a, b) => a - b);
    const ratio = mean(ratios);
    const margin = marginOfMean(ratios);
    const games = maps.flatMap((map) => this.gamesOf(agent, map));
    return {
      agent: this.lineup.agents[agent].label,
      ratio,
      interval: maps.length > 1 ? [Math.max(0, ratio - margin), Math.min(1, ratio + margin)] : null,
      mapsWon: [...best].filter(([map, least]) => this.wonMap(agent, map, least)).length,
      gamesWon: sum(games.map((game) => this.won[game])),
      games: games.length,
      outcomes: countEach(games.flatMap((game) => this.outcomeNames[this.outcomes[game]] ?? [])),
      failures: countEach(games.flatMap((game) => this.failures.get(game) ?? [])),
    };
  }

  private wonMap(agent: number, map: number, least: number): boolean {
    const failed = (who: number): boolean => this.gamesOf(who, map).some((game) => this.failures.has(game));
    if (this.score(agent, map) !== least || failed(agent)) return false;
    const beaten = (_: unknown, rival: number): boolean => this.score(rival, map) > least && !failed(rival);
    return this.winRate(agent, map) > 0 || this.lineup.agents.some(beaten);
  }

  private gamesOf(agent: number, map: number): number[] {
    return gamesOf(this.lineup, agent, map);
  }
}

type Unranked = Omit<Standing, "rank">;

/** How often each name comes, in order of name. */
function countEach(names: readonly string[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return Object.fromEntries([...counts].sort(([a], [b]) => compareNames(a, b)));
}
