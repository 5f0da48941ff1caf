import { existsSync } from "node:fs";
import { join } from "node:path";
import { breakdownOf, type ComparableWorld, type Tally, tallySteps } from "../../core/contract/analysis.js";
import { sameRules } from "../../core/contract/rules.js";
import { MAX_REPLAY_BYTES } from "../../core/limits.js";
import { readReplay } from "../../core/play/replay-reader.js";
import { type Comparison, comparePairs, logRatioOf, pairsOf, type Side } from "../../core/results/comparison.js";
import { luckAdvice } from "../../core/results/comparison-text.js";
import { gameNumber, type Lineup, roundCount } from "../../core/results/match.js";
import { Scoreboard } from "../../core/results/standings.js";
import { listed, quoted } from "../../core/text/text.js";
import { readText } from "../../system/read.js";
import { UserError } from "../../system/user-error.js";
import { readMatch, readResults } from "./folder.js";
import { GamePaths, PREVIOUS, previousResultsOf } from "./format.js";

const WORST_MAPS = 5;

/** A comparison, and where its difference comes from. */
export interface ExplainedComparison extends Comparison {
  readonly a: string;
  /** Null for A's previous version. */
  readonly b: string | null;
  /** The maps on which A lost most, each with the paths of the two games that differ most. */
  readonly worstMaps: readonly { map: string; a: number; b: number; replays: [a: string, b: string] }[];
  /** How many games had each outcome. */
  readonly outcomes: Paired;
  /** By world, how many games were won, and how many were lost in each way. */
  readonly endings: Readonly<Record<string, Paired>>;
  /** How many pairs of games both lost with one score. They would swamp `score` and `steps`, which leave them out. */
  readonly lostAlike: number;
  /** By world, the parts of a mean game's score. */
  readonly score: Readonly<Record<string, Paired>>;
  /** By world and then by kind, the mean steps in a game. */
  readonly steps: Readonly<Record<string, Paired>>;
  /** Sentences on how to take luck out of the match. */
  readonly advice: readonly string[];
}

/** A's figure and B's, by name. */
export type Paired = Record<string, { a: number; b: number }>;

/** One side of a comparison, with its replays. */
interface StoredSide extends Side {
  replayOf(map: number, round: number): string;
}

/** Compares two agents of a match, or one with its previous version. Throws a `UserError` where nothing can be compared. */
export function compareInFolder(
  folder: string,
  a: string,
  b: string | undefined,
  worlds: readonly ComparableWorld[],
): ExplainedComparison {
  const match = readMatch(folder);
  if (a === b) throw new UserError(`Name two agents, or ${quoted(a)} alone to compare it with its previous version.`);
  const [first, second] = [a, b ?? a].map((label) => placeOf(match, label));
  const scoreboard = new Scoreboard(match);
  for (const [game, result] of match.results()) scoreboard.record(game, result);
  const own = storedSide(folder, scoreboard, first);
  const other = b === undefined ? previousSide(folder, match, first) : storedSide(folder, scoreboard, second);
  if (!other) {
    throw new UserError(
      `${folder} holds no previous version of ${quoted(a)}. Change the agent and run the match again, or name a second agent.`,
    );
  }
  const pairs = pairsOf(own, other);
  const comparison = comparePairs(pairs);
  if (!comparison) {
    const rival = b === undefined ? "its previous version" : quoted(b);
    throw new UserError(
      `There is no map on which ${quoted(a)} and ${rival} have both played all of this match's games.`,
    );
  }
  const lost = pairs.filter((pair) => logRatioOf(pair) > 0).sort((x, y) => logRatioOf(y) - logRatioOf(x));
  const worstMaps = lost.slice(0, WORST_MAPS).map(({ map, place, scores: [a, b] }) => {
    const round = worstRound(own, other, place);
    const replays: [string, string] = [own.replayOf(place, round), other.replayOf(place, round)];
    return { map: map.name, a, b, replays };
  });
  const tallies = tally(
    [own, other],
    pairs.map(({ place }) => place),
    worlds,
  );
  return { a, b: b ?? null, ...comparison, worstMaps, ...tallies, advice: luckAdvice(match, worlds) };
}

/** Undefined where the agent has no previous version, or none that played this match's games. */
export function compareWithPrevious(folder: string, scoreboard: Scoreboard, agent: number): Comparison | undefined {
  const previous = previousSide(folder, scoreboard.lineup, agent);
  return previous && comparePairs(pairsOf({ scoreboard, agent }, previous));
}

function placeOf({ agents }: Lineup, label: string): number {
  const place = agents.findIndex((agent) => agent.label.normalize() === label.normalize());
  if (place >= 0) return place;
  const labels = listed(agents.map((agent) => quoted(agent.label, 200)));
  throw new UserError(`The match has no agent ${quoted(label, 200)}. It has ${labels}.`);
}

function storedSide(folder: string, scoreboard: Scoreboard, agent: number): StoredSide {
  const { lineup } = scoreboard;
  const paths = new GamePaths(lineup);
  const replayOf = (map: number, round: number): string =>
    join(folder, paths.replayOf(gameNumber(lineup, { agent, map, round })));
  return { scoreboard, agent, replayOf };
}

function previousSide(folder: string, lineup: Lineup, agent: number): StoredSide | undefined {
  const path = join(folder, previousResultsOf(lineup.agents[agent].label));
  if (!existsSync(path)) return undefined;
  const scoreboard = new Scoreboard({ ...lineup, agents: [lineup.agents[agent]] });
  const paths = new GamePaths(scoreboard.lineup);
  for (const line of readResults(path)) {
    const game = line && paths.gameOf(line.replay);
    if (line && game !== undefined && sameRules(line.rules, lineup.rules?.[line.world])) scoreboard.record(game, line);
  }
  return storedSide(join(folder, PREVIOUS), scoreboard, 0);
}

function worstRound(own: Side, other: Side, map: number): number {
  const [a, b] = [own, other].map(({ scoreboard, agent }) => scoreboard.roundScores(agent, map));
  return a.reduce((worst, _, round) => (a[round] - b[round] > a[worst] - b[worst] ? round : worst), 0);
}

function add(totals: Paired, side: "a" | "b", tally: Tally): void {
  for (const [name, amount] of Object.entries(tally)) {
    totals[name] ??= { a: 0, b: 0 };
    totals[name][side] += amount;
  }
}

/** Plays both sides' replays again. Where one cannot be opened, its partner is left out too. */
function tally(
  sides: StoredSide[],
  maps: number[],
  worlds: readonly ComparableWorld[],
): Pick<ExplainedComparison, "outcomes" | "endings" | "lostAlike" | "score" | "steps"> {
  const open = (path: string) => readReplay(existsSync(path) ? readText(path, MAX_REPLAY_BYTES) : "", worlds);
  const byWorld: Record<string, { games: number; endings: Paired; score: Paired; steps: Paired }> = {};
  const outcomes: Paired = {};
  let lostAlike = 0;
  for (const map of maps) {
    for (let round = 0; round < roundCount(sides[0].scoreboard.lineup); round++) {
      const games = sides.map((side) => open(side.replayOf(map, round)));
      if (!games.every((game) => game.ok)) continue;
      const { name } = games[0].world;
      byWorld[name] ??= { games: 0, endings: {}, score: {}, steps: {} };
      const alike = games.every(
        ({ replay: { ending } }) => !ending.won && ending.score === games[0].replay.ending.score,
      );
      if (alike) lostAlike++;
      else byWorld[name].games++;
      for (const [index, { world, map, replay, game }] of games.entries()) {
        const side = index === 0 ? "a" : "b";
        const { score, loss } = breakdownOf(world, game);
        add(outcomes, side, { [replay.ending.outcome]: 1 });
        if (!replay.cut) add(byWorld[name].endings, side, { [loss ?? "won"]: 1 });
        if (alike) continue;
        add(byWorld[name].score, side, score);
        add(byWorld[name].steps, side, tallySteps(world, map, replay));
      }
    }
  }
  const meansOf = (part: "score" | "steps"): Record<string, Paired> =>
    mapValues(byWorld, (totals) =>
      mapValues(totals[part], ({ a, b }) => ({ a: a / totals.games, b: b / totals.games })),
    );
  return {
    outcomes,
    endings: mapValues(byWorld, ({ endings }) => endings),
    lostAlike,
    score: meansOf("score"),
    steps: meansOf("steps"),
  };
}

const mapValues = <From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
