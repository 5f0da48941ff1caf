import { quote } from "shlex";
import type { ExplainedComparison } from "../arena/match/compare.js";
import type { Comparison } from "../core/results/comparison.js";
import { describeComparison } from "../core/results/comparison-text.js";
import { grouped, visible } from "../core/text/text.js";
import { table } from "../system/table.js";

const PREVIOUS = "its previous version";

export const comparisonJson = (comparison: ExplainedComparison): string =>
  JSON.stringify({ version: 1, ...comparison }, null, 2);

export function comparisonText(comparison: ExplainedComparison): string {
  const { a, b, steps, outcomes } = comparison;
  const labels = [visible(a), visible(b ?? "previous")];
  const stepTables = Object.entries(steps).map(([world, kinds]) => {
    const rows = Object.entries(kinds).map(([kind, { a, b }]) => [kind, a.toFixed(1), b.toFixed(1), signed(a - b)]);
    const head = ["Spent on", ...labels, "Difference"];
    return (
      rows.length > 0 && `Steps in a mean ${world} game\n${table(head, ["left", "right", "right", "right"], rows)}`
    );
  });
  const endings = Object.entries(outcomes).map(([outcome, { a, b }]) => [visible(outcome), grouped(a), grouped(b)]);
  return [
    verdictLines(comparison, a, b).join("\n"),
    `By family of map\n${familyTable(comparison)}`,
    endings.length > 0 && `How the games ended\n${table(["Outcome", ...labels], ["left", "right", "right"], endings)}`,
    ...stepTables,
    worstMapLines(comparison).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** What a match says of an agent that has changed. */
export function changeText(folder: string, agent: string, comparison: Comparison): string {
  const why = comparison.tied < comparison.maps ? [`To see why: ${commandLine("compare", folder, agent)}`] : [];
  return [...verdictLines(comparison, agent, null), ...why].join("\n");
}

function verdictLines(comparison: Comparison, a: string, b: string | null): string[] {
  const lines = describeComparison(comparison, visible(a), visible(b ?? PREVIOUS));
  const cannotPlay =
    "Only the present version can play new maps, so enter a copy of the earlier one as a second agent.";
  return b === null && comparison.moreMaps !== null ? [...lines, cannotPlay] : lines;
}

function familyTable({ families }: Comparison): string {
  const oneWorld = families.every(({ world }) => world === families[0].world);
  const rows = families.map(({ world, family, maps, ratio, better, worse }) => [
    visible(oneWorld ? family : `${world}: ${family}`),
    grouped(maps),
    ratio.toFixed(3),
    grouped(better),
    grouped(worse),
  ]);
  return table(["Family", "Maps", "Ratio", "Better", "Worse"], ["left", "right", "right", "right", "right"], rows);
}

function worstMapLines({ a: label, worstMaps }: ExplainedComparison): string[] {
  if (worstMaps.length === 0) return [`There is no map on which ${visible(label)} did worse.`];
  const score = (value: number): string => String(Number(value.toFixed(1)));
  return [
    `Where ${visible(label)} lost most, and how to watch both games:`,
    ...worstMaps.flatMap(({ map, a, b, replays }) => [
      `  ${visible(map)}: ${score(a)} against ${score(b)}`,
      `    ${commandLine("view", ...replays)}`,
    ]),
  ];
}

const signed = (value: number): string =>
  `${value >= 0.05 ? "+" : value <= -0.05 ? "-" : ""}${Math.abs(value).toFixed(1)}`;

function commandLine(command: string, ...operands: string[]): string {
  const words = operands.some((word) => word.startsWith("-")) ? ["--", ...operands] : operands;
  // A shell expands only a `~` that starts a word.
  const typed = words.map((word) => (/^\w[\w~./-]*$/.test(word) ? word : quote(word)));
  return visible(["fogwalk", command, ...typed].join(" "));
}
