import { exp, log } from "../math.js";
import { compareNames, type MatchMap } from "./match.js";
import type { Scoreboard } from "./standings.js";
import { FEWEST_DIFFERENCES, type Interval, mean, pairedInterval, pairsNeeded, sum } from "./statistics.js";

export type Verdict = "better" | "worse" | "unclear";

/** How agents A and B did on one map, each as a mean over the same games. */
export interface MapPair {
  readonly map: MatchMap;
  /** The map's place in the lineup. */
  readonly place: number;
  readonly scores: readonly [a: number, b: number];
  /** The share of its games that each won. */
  readonly wins: readonly [a: number, b: number];
}

export interface PairSummary {
  readonly maps: number;
  /** The geometric mean over maps of (A's score + 1) / (B's score + 1). Below 1, A is ahead. */
  readonly ratio: number;
  /** On how many maps A scored better than B, worse, and the same. */
  readonly better: number;
  readonly worse: number;
  readonly tied: number;
}

/** Whether A is better than B. */
export interface Comparison extends PairSummary {
  /** Said of A. */
  readonly verdict: Verdict;
  readonly decidedBy: "ratio" | "gamesWon";
  /** The ratio's 95% confidence interval. Null with fewer than six maps. */
  readonly interval: Interval | null;
  /** Only where the standings rank by games won: the share that each won, and the interval of A's less B's. */
  readonly gamesWon?: { readonly a: number; readonly b: number; readonly interval: Interval | null };
  /** About how many more maps would settle an unclear verdict. Null where it is clear, or no number would. */
  readonly moreMaps: number | null;
  /** A's worst first. */
  readonly families: readonly (PairSummary & { readonly world: string; readonly family: string })[];
}

/** Above 0 where A did worse. As a difference of logarithms, it changes only its sign when A and B change places. */
export const logRatioOf = ({ scores: [a, b] }: MapPair): number => log(a + 1) - log(b + 1);

/** An agent's results. The two sides of a comparison have the same maps and rounds. */
export interface Side {
  readonly scoreboard: Scoreboard;
  readonly agent: number;
}

/** The maps that both have finished. */
export function pairsOf(a: Side, b: Side): MapPair[] {
  const pairs = a.scoreboard.lineup.maps.map(
    (map, place): MapPair => ({
      map,
      place,
      scores: [a.scoreboard.score(a.agent, place), b.scoreboard.score(b.agent, place)],
      wins: [a.scoreboard.winRate(a.agent, place), b.scoreboard.winRate(b.agent, place)],
    }),
  );
  return pairs.filter((pair) => !Number.isNaN(logRatioOf(pair)));
}

/** Compares two of a match's agents. Undefined where they have finished no map in common. */
export const compareAgents = (scoreboard: Scoreboard, a: number, b: number): Comparison | undefined =>
  comparePairs(pairsOf({ scoreboard, agent: a }, { scoreboard, agent: b }));

/** Each map is one sample, however many games it had. Undefined with no map. */
export function comparePairs(pairs: readonly MapPair[]): Comparison | undefined {
  if (pairs.length === 0) return undefined;
  const logRatios = pairs.map(logRatioOf);
  const logInterval = pairedInterval(logRatios);
  const ranksByWins = pairs.every(({ map }) => map.ranksByWins);
  const winsBehind = ranksByWins ? pairs.map(({ wins: [a, b] }) => b - a) : [];
  const winsInterval = pairedInterval(winsBehind);

  // One test is chosen, without a look at who is ahead. Trying both would double the false verdicts.
  const byWins = winsBehind.filter((behind) => behind !== 0).length >= FEWEST_DIFFERENCES;
  const tested = verdictOf(byWins ? winsInterval : logInterval);
  const winsDisagree = tested === (sum(winsBehind) > 0 ? "better" : "worse") && sum(winsBehind) !== 0;
  const verdict = winsDisagree ? "unclear" : tested;
  const decidedByWins = byWins || winsDisagree;
  const shareWon = (side: number): number => mean(pairs.map(({ wins }) => wins[side]));
  return {
    verdict,
    decidedBy: decidedByWins ? "gamesWon" : "ratio",
    ...summarise(pairs),
    interval: logInterval && [exp(logInterval[0]), exp(logInterval[1])],
    ...(ranksByWins && {
      gamesWon: { a: shareWon(0), b: shareWon(1), interval: winsInterval && [-winsInterval[1], -winsInterval[0]] },
    }),
    moreMaps: verdict === "unclear" ? moreMapsFor(decidedByWins ? winsBehind : logRatios) : null,
    families: byFamily(pairs),
  };
}

/** Less than this is the rounding of sums that are truly 0. */
const ROUNDING = 1e-12;

function verdictOf(interval: Interval | null): Verdict {
  if (interval && interval[1] < -ROUNDING) return "better";
  return interval && interval[0] > ROUNDING ? "worse" : "unclear";
}

function moreMapsFor(differences: readonly number[]): number | null {
  if (Math.abs(mean(differences)) < ROUNDING) return null;
  const more = Math.max(1, pairsNeeded(differences) - differences.length);
  return Number(more.toPrecision(2));
}

function summarise(pairs: readonly MapPair[]): PairSummary {
  const logRatios = pairs.map(logRatioOf);
  const count = (sign: number): number => logRatios.filter((value) => Math.sign(value) === sign).length;
  return { maps: pairs.length, ratio: exp(mean(logRatios)), better: count(-1), worse: count(1), tied: count(0) };
}

/** A file's name up to its first digit, so that `rooms-1-007.maze` is of the family `rooms`. */
function familyOf({ name }: MatchMap): string {
  const file = name.slice(name.lastIndexOf("/") + 1);
  return /^(\D*?)[-_ .]*\d/.exec(file)?.[1] || "other";
}

function byFamily(pairs: readonly MapPair[]): Comparison["families"] {
  const families = new Map<string, MapPair[]>();
  for (const pair of pairs) {
    const key = `${pair.map.world}/${familyOf(pair.map)}`;
    const members = families.get(key) ?? [];
    families.set(key, members);
    members.push(pair);
  }
  return [...families.values()]
    .map((members) => ({ world: members[0].map.world, family: familyOf(members[0].map), ...summarise(members) }))
    .sort((a, b) => b.ratio - a.ratio || compareNames(a.family, b.family));
}
