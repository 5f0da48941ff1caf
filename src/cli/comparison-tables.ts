import { quote } from "shlex";
import type { ExplainedComparison, Paired } from "../arena/match/compare.js";
import type { Comparison } from "../core/results/comparison.js";
import { describeComparison } from "../core/results/comparison-text.js";
import { FEWEST_DIFFERENCES } from "../core/results/statistics.js";
import { counted, grouped, visible } from "../core/text/text.js";
import { table } from "../system/table.js";

const PREVIOUS = "its previous version";

export const comparisonJson = (comparison: ExplainedComparison): string =>
  JSON.stringify({ version: 1, ...comparison }, null, 2);

export function comparisonText(comparison: ExplainedComparison): string {
  const { a, b, advice, endings, score, steps, lostAlike } = comparison;
  const labels = [visible(a), visible(b ?? "previous")];
  const tableOf = (title: string, what: string, figures: Paired, print: (value: number) => string): string => {
    const rows = Object.entries(figures).map(([name, { a, b }]) => [
      visible(name),
      print(a),
      print(b),
      signed(a - b, print),
    ]);
    return rows.length > 0
      ? `${title}\n${table([what, ...labels, "Difference"], ["left", "right", "right", "right"], rows)}`
      : "";
  };
  const tenths = (value: number): string => value.toFixed(1);
  return [
    verdictLines(comparison, a, b, advice).join("\n"),
    familyTable(comparison),
    ...Object.keys(endings).flatMap((world) => [
      tableOf(`How the ${world} games ended`, "Ending", endings[world], grouped),
      tableOf(`The score of an average ${world} game`, "Score for", score[world], tenths),
      tableOf(`Steps in an average ${world} game`, "Spent on", steps[world], tenths),
    ]),
    lostAlike > 0 && `The averages leave out ${counted(lostAlike, "game")} that both lost with the same score.`,
    worstMapLines(comparison).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** What a match says of an agent that has changed. */
export function changeText(folder: string, agent: string, comparison: Comparison, advice: readonly string[]): string {
  const why = comparison.tied < comparison.maps ? [`To see why: ${commandLine("compare", folder, agent)}`] : [];
  return [...verdictLines(comparison, agent, null, advice), ...why].join("\n");
}

function verdictLines(comparison: Comparison, a: string, b: string | null, advice: readonly string[]): string[] {
  const lines = describeComparison(comparison, visible(a), visible(b ?? PREVIOUS), advice);
  const cannotPlay =
    "Only the present version can play new maps, so enter a copy of the earlier one as a second agent.";
  return b === null && comparison.moreMaps !== null ? [...lines, cannotPlay] : lines;
}

/** A family with too few maps for a verdict of its own would show only luck. */
function familyTable({ families }: Comparison): string {
  const oneWorld = families.every(({ world }) => world === families[0].world);
  const rows = families
    .filter(({ maps }) => maps >= FEWEST_DIFFERENCES)
    .map(({ world, family, maps, ratio, better, worse }) => [
      visible(oneWorld ? family : `${world}: ${family}`),
      grouped(maps),
      ratio.toFixed(3),
      grouped(better),
      grouped(worse),
    ]);
  if (rows.length === 0 || families.length === 1) return "";
  const head = ["Family", "Maps", "Ratio", "Better", "Worse"];
  return `By family, where it has ${FEWEST_DIFFERENCES} maps or more\n${table(head, ["left", "right", "right", "right", "right"], rows)}`;
}

function worstMapLines({ a: label, worstMaps }: ExplainedComparison): string[] {
  if (worstMaps.length === 0) return [`There is no map on which ${visible(label)} did worse.`];
  return [
    `Where ${visible(label)} lost most, and how to watch both games:`,
    ...worstMaps.flatMap(({ map, a, b, replays }) => [
      `  ${visible(map)}: ${grouped(a)} against ${grouped(b)}`,
      `    ${commandLine("view", ...replays)}`,
    ]),
  ];
}

const signed = (value: number, print: (value: number) => string): string =>
  `${value >= 0.05 ? "+" : value <= -0.05 ? "-" : ""}${print(Math.abs(value))}`;

function commandLine(command: string, ...operands: string[]): string {
  const words = operands.some((word) => word.startsWith("-")) ? ["--", ...operands] : operands;
  // A shell expands only a `~` that starts a word.
  const typed = words.map((word) => (/^\w[\w~./-]*$/.test(word) ? word : quote(word)));
  return visible(["fogwalk", command, ...typed].join(" "));
}
