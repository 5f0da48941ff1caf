import type { Failure } from "../../core/contract/game.js";
import { gameNumber, pairingOf } from "../../core/results/match.js";
import { Scoreboard } from "../../core/results/standings.js";
import type { ReportData } from "../page-data.js";
import { linkTo } from "../ui/address.js";

/** An agent's games on one map. */
export interface Entry {
  readonly score: number;
  /** (best score + 1) / (own score + 1). */
  readonly ratio: number;
  readonly failure: Failure | undefined;
  /** The game to show: the first that failed, or else the first. */
  readonly game: number;
}

/** A match's results, as the report asks about them. */
export class Results {
  readonly scoreboard: Scoreboard;
  private readonly bests: readonly number[];

  constructor(readonly report: ReportData) {
    this.scoreboard = new Scoreboard(report);
    report.results.forEach((result, game) => {
      if (!result) return;
      this.scoreboard.record(game, { score: result[0], won: result[1] === 1, failure: this.failureOf(game) });
    });
    const scoresOn = (map: number): number[] => report.agents.map((_, agent) => this.scoreboard.score(agent, map));
    this.bests = report.maps.map((_, map) => Math.min(...scoresOn(map).filter(Number.isFinite)));
  }

  failureOf(game: number): Failure | undefined {
    const index = this.report.results[game]?.[2];
    if (index === undefined) return undefined;
    const [kind, message] = this.report.failures[index];
    return { kind, message };
  }

  /** Undefined until all its games are played. */
  entry(agent: number, map: number): Entry | undefined {
    const score = this.scoreboard.score(agent, map);
    if (Number.isNaN(score)) return undefined;
    const games = this.report.seeds.map((_, round) => gameNumber(this.report, { agent, map, round }));
    const game = games.find((number) => this.failureOf(number)) ?? games[0];
    return { score, ratio: (this.bests[map] + 1) / (score + 1), failure: this.failureOf(game), game };
  }

  /** The best game of any other agent, on the same map with the same seed. */
  rivalOf(game: number): number | undefined {
    const { report } = this;
    const pairing = pairingOf(report, game);
    const scoreOf = (other: number): number => report.results[other]?.[0] ?? 0;
    return report.agents
      .map((_, agent) => gameNumber(report, { ...pairing, agent }))
      .filter((other) => other !== game && report.results[other])
      .sort((a, b) => scoreOf(a) - scoreOf(b))[0];
  }

  /** By names, so that the link still holds when the match has grown. */
  linkTo(game: number): string {
    const { agents, maps, seeds } = this.report;
    const { agent, map, round } = pairingOf(this.report, game);
    return linkTo({ agent: agents[agent].label, map: maps[map].name, seed: String(seeds[round]) });
  }

  gameAt(address: URLSearchParams): number | undefined {
    const { agents, maps, seeds, results } = this.report;
    const agent = agents.findIndex(({ label }) => label === address.get("agent"));
    const map = maps.findIndex(({ name }) => name === address.get("map"));
    const round = seeds.indexOf(Number(address.get("seed")));
    const game = gameNumber(this.report, { agent, map, round });
    return Math.min(agent, map, round) >= 0 && results[game] ? game : undefined;
  }
}
