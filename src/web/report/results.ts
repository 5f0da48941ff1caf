import type { Failure } from "../../core/contract/game.js";
import type { Ending } from "../../core/contract/replay.js";
import { describeOrientation } from "../../core/grid/orientation.js";
import { gameNumber, gamesOf, pairingOf, roundNumber, roundOf } from "../../core/results/match.js";
import { Scoreboard } from "../../core/results/standings.js";
import type { ReportData } from "../page-data.js";
import { linkTo } from "../ui/address.js";

/** An agent's games on one map. */
export interface Entry {
  /** The mean over the games. */
  readonly score: number;
  readonly games: readonly number[];
  /** (best score + 1) / (own score + 1). */
  readonly ratio: number;
  /** No agent reached the goal on this map, so even the best score there is that of a loss. */
  readonly allLost: boolean;
  /** The game to show: one that failed, or else the one with the worst score. */
  readonly worst: number;
}

/** A match's results, as the report asks about them. */
export class Results {
  readonly scoreboard: Scoreboard;
  readonly failedGames: number[] = [];
  private readonly bests: readonly number[];
  private readonly mapsWithAWin = new Set<number>();

  constructor(readonly report: ReportData) {
    this.scoreboard = new Scoreboard(report);
    for (const game of report.results.keys()) {
      const ending = this.endingOf(game);
      if (ending) this.scoreboard.record(game, ending);
      if (ending?.won) this.mapsWithAWin.add(pairingOf(report, game).map);
      if (ending?.failure) this.failedGames.push(game);
    }
    const scoresOn = (map: number): number[] => report.agents.map((_, agent) => this.scoreboard.score(agent, map));
    this.bests = report.maps.map((_, map) => Math.min(...scoresOn(map).filter(Number.isFinite)));
  }

  /** Undefined until the game is played. */
  endingOf(game: number): Omit<Ending, "steps"> | undefined {
    const result = this.report.results[game];
    if (!result) return undefined;
    const [score, won, outcome] = result;
    return { score, won: won === 1, outcome: this.report.outcomes[outcome], failure: this.failureOf(game) };
  }

  scoreOf(game: number): number {
    return this.report.results[game]?.[0] ?? Number.NaN;
  }

  /** What sets a game apart from its agent's others on that map, such as "seed 2". Empty where there are none. */
  describeRound(game: number): string {
    const { seeds, orientations = 1 } = this.report;
    const { seed, orientation } = roundOf(this.report, pairingOf(this.report, game).round);
    return [seeds.length > 1 && `seed ${seed}`, orientations > 1 && describeOrientation(orientation)]
      .filter(Boolean)
      .join(", ");
  }

  failureOf(game: number): Failure | undefined {
    const index = this.report.results[game]?.[3];
    if (index === undefined) return undefined;
    const [kind, message] = this.report.failures[index];
    return { kind, message };
  }

  /** Undefined until all its games are played. */
  entry(agent: number, map: number): Entry | undefined {
    const score = this.scoreboard.score(agent, map);
    if (Number.isNaN(score)) return undefined;
    const games = gamesOf(this.report, agent, map);
    const failed = (game: number): number => Number(this.failureOf(game) !== undefined);
    const [worst] = games.toSorted((a, b) => failed(b) - failed(a) || this.scoreOf(b) - this.scoreOf(a));
    return { score, games, worst, ratio: (this.bests[map] + 1) / (score + 1), allLost: !this.mapsWithAWin.has(map) };
  }

  /** The best game of any other agent, on the same map in the same round. */
  rivalOf(game: number): number | undefined {
    const { report } = this;
    const pairing = pairingOf(report, game);
    return report.agents
      .map((_, agent) => gameNumber(report, { ...pairing, agent }))
      .filter((other) => other !== game && report.results[other])
      .sort((a, b) => this.scoreOf(a) - this.scoreOf(b))[0];
  }

  /** By names, so that the link still holds when the match has grown. */
  linkTo(game: number): string {
    const { agents, maps } = this.report;
    const { agent, map, round } = pairingOf(this.report, game);
    const { seed, orientation } = roundOf(this.report, round);
    const turned = orientation > 0 && { orientation: String(orientation) };
    return linkTo({ agent: agents[agent].label, map: maps[map].name, seed: String(seed), ...turned });
  }

  gameAt(address: URLSearchParams): number | undefined {
    const { agents, maps, results } = this.report;
    const agent = agents.findIndex(({ label }) => label === address.get("agent"));
    const map = maps.findIndex(({ name }) => name === address.get("map"));
    const round = roundNumber(this.report, {
      seed: Number(address.get("seed")),
      orientation: Number(address.get("orientation")),
    });
    const game = gameNumber(this.report, { agent, map, round });
    return Math.min(agent, map, round) >= 0 && results[game] ? game : undefined;
  }
}
