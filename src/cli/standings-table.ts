import type { MatchResult } from "../arena/match/run-match.js";
import type { Scoreboard, Standing, Standings } from "../core/results/standings.js";
import { counted, grouped, visible } from "../core/text/text.js";
import { table } from "../system/table.js";

/** Of the JSON. A new key does not change it. */
const VERSION = 1;

const worldsOf = ({ lineup }: Scoreboard): string[] => [...new Set(lineup.maps.map(({ world }) => world))].sort();

export function standingsJson({ scoreboard, changes }: MatchResult): string {
  const worlds = Object.fromEntries(worldsOf(scoreboard).map((world) => [world, scoreboard.standings(world)]));
  return JSON.stringify({ version: VERSION, ...scoreboard.standings(), worlds, changes }, null, 2);
}

/** A table for each world, and where there are several, one for them all. */
export function standingsText(scoreboard: Scoreboard): string {
  const worlds = worldsOf(scoreboard);
  const tables = worlds.map((world) => standingsTable(world, scoreboard.standings(world)));
  if (worlds.length > 1) tables.push(standingsTable("all worlds", scoreboard.standings()));
  return [...tables, LEGEND].join("\n\n");
}

const LEGEND = `Ratio: the mean over maps of (best score + 1) / (own score + 1). 1 is the best there can be.
Maps won: those on which it had the best score, unless every agent lost with that score.
Games won: those in which it reached the goal: the treasure, a clean house or the end cave.`;

function standingsTable(title: string, { rankedBy, maps, rows }: Standings): string {
  const lines = table(
    ["#", "Agent", "Ratio", "95% interval", "Maps won", "Games won", "Failures", "Outcomes"],
    ["right", "left", "right", "right", "right", "right", "left", "left"],
    rows.map(cellsOf),
  );
  return `${title}: ${counted(maps, "map")}, ranked by ${rankedBy === "ratio" ? "ratio" : "games won"}\n${lines}`;
}

const countsCell = (counts: Standing["outcomes"]): string =>
  Object.entries(counts)
    .map(([name, count]) => `${grouped(count)} ${visible(name)}`)
    .join("\n") || "-";

function cellsOf({ rank, agent, ratio, interval, mapsWon, gamesWon, games, outcomes, failures }: Standing): string[] {
  return [
    String(rank),
    visible(agent),
    ratio.toFixed(3),
    interval?.map((bound) => bound.toFixed(3)).join(" to ") ?? "-",
    grouped(mapsWon),
    `${grouped(gamesWon)} of ${grouped(games)}`,
    countsCell(failures),
    countsCell(outcomes),
  ];
}
