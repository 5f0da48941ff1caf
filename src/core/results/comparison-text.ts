import type { ComparableWorld } from "../contract/analysis.js";
import { counted, grouped } from "../text/text.js";
import type { Comparison } from "./comparison.js";
import type { Lineup } from "./match.js";
import { FEWEST_DIFFERENCES, type Interval } from "./statistics.js";

const percent = (share: number): string => (100 * share).toFixed(1);
const ratioText = (ratio: number): string => ratio.toFixed(3);

const intervalText = (interval: Interval | null, print: (bound: number) => string): string =>
  interval ? `95% interval ${interval.map(print).join(" to ")}` : `no interval below ${FEWEST_DIFFERENCES} maps`;

/** What the worlds of these maps advise, to take the luck out of a match. */
export const luckAdvice = (
  { maps, rules }: Pick<Lineup, "maps" | "rules">,
  worlds: readonly ComparableWorld[],
): string[] =>
  worlds
    .filter(({ name }) => maps.some(({ world }) => world === name))
    .flatMap((world) => world.adviseOnLuck?.(rules?.[world.name] ?? {}) ?? []);

/** The verdict, and then the figures behind it, as sentences. An unclear one ends with the advice. */
export function describeComparison(
  comparison: Comparison,
  a: string,
  b: string,
  advice: readonly string[] = [],
): string[] {
  const { verdict, maps, ratio, interval, better, worse, tied, gamesWon } = comparison;
  if (tied === maps) return [`Unclear: ${a} and ${b} have the same score on ${maps === 1 ? "the one" : "every"} map.`];
  const sentences = [
    verdict === "unclear" ? `Unclear whether ${a} is better or worse than ${b}.` : `${a} is ${verdict} than ${b}.`,
    `Its score is ${ratioText(ratio)} times as high (${intervalText(interval, ratioText)}), and lower is better.`,
    `Of ${counted(maps, "map")}, it does better on ${grouped(better)}, worse on ${grouped(worse)} and the same on ${grouped(tied)}.`,
  ];
  if (gamesWon) {
    const lead = `${percent(gamesWon.a - gamesWon.b)} points (${intervalText(gamesWon.interval, percent)})`;
    sentences.push(
      `Games won come first: it wins ${percent(gamesWon.a)}% against ${percent(gamesWon.b)}%, a difference of ${lead}.`,
    );
  }
  return verdict === "unclear" ? [...sentences, adviceOn(comparison), ...advice] : sentences;
}

function adviceOn({ moreMaps }: Comparison): string {
  if (moreMaps === null) return "They are level so far, so there is no telling how many more maps would settle it.";
  return `If the difference is real, about ${counted(moreMaps, "more map")} would settle it.`;
}
