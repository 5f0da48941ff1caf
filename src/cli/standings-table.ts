import Table from "cli-table3";
import { MATCH_VERSION } from "../core/results/match.js";
import type { Scoreboard, Standing, Standings } from "../core/results/standings.js";
import { counted, grouped, visible } from "../core/text/text.js";

const worldsOf = ({ lineup }: Scoreboard): string[] => [...new Set(lineup.maps.map(({ world }) => world))].sort();

export function standingsJson(scoreboard: Scoreboard): string {
  const worlds = Object.fromEntries(worldsOf(scoreboard).map((world) => [world, scoreboard.standings(world)]));
  return JSON.stringify({ version: MATCH_VERSION, ...scoreboard.standings(), worlds }, null, 2);
}

/** A table for each world, and where there are several, one for them all. */
export function standingsText(scoreboard: Scoreboard): string {
  const worlds = worldsOf(scoreboard);
  const tables = worlds.map((world) => table(world, scoreboard.standings(world)));
  if (worlds.length > 1) tables.push(table("all worlds", scoreboard.standings()));
  return [...tables, LEGEND].join("\n\n");
}

const LEGEND = `Ratio: the mean over maps of (best score + 1) / (own score + 1). 1 is the best there can be.
Maps won: no agent scored better. Games won: the agent reached the world's goal.`;

function table(title: string, { rankedBy, maps, rows }: Standings): string {
  const lines = new Table({
    head: ["#", "Agent", "Ratio", "95% interval", "Maps won", "Games won", "Failures"],
    colAligns: ["right", "left", "right", "right", "right", "right", "left"],
    style: { head: [], border: [], compact: true },
  });
  lines.push(...rows.map(cellsOf));
  return `${title}: ${counted(maps, "map")}, ranked by ${rankedBy === "ratio" ? "ratio" : "games won"}\n${lines}`;
}

function cellsOf({ rank, agent, ratio, interval, mapsWon, gamesWon, games, failures }: Standing): string[] {
  const kinds = Object.entries(failures).map(([kind, count]) => `${grouped(count)} ${visible(kind)}`);
  return [
    String(rank),
    visible(agent),
    ratio.toFixed(3),
    interval?.map((bound) => bound.toFixed(3)).join(" to ") ?? "-",
    grouped(mapsWon),
    `${grouped(gamesWon)} of ${grouped(games)}`,
    kinds.join("\n") || "-",
  ];
}
