import { basename, join, resolve } from "node:path";
import { readMatch } from "../arena/match/folder.js";
import { GamePaths } from "../arena/match/format.js";
import type { Failure } from "../core/contract/game.js";
import { gameCount } from "../core/results/match.js";
import { printable } from "../core/text/text.js";
import type { PackedResult } from "../web/page-data.js";
import { PackWriter } from "./pack-writer.js";
import { openPageFile, writePage } from "./write.js";

/** The whole of a failure's message is in its game. The list has the start of this many lines from each of its ends. */
const KEPT = { lines: 12, columns: 200 };

function shortened(message: string): string {
  const lines = message.split("\n");
  if (lines.length > 2 * KEPT.lines) lines.splice(KEPT.lines, lines.length - 2 * KEPT.lines, "…");
  // The first two give the cause and the last exchange.
  const most = (line: number): number => (line < 2 ? 3 : 1) * KEPT.columns;
  return lines.map((text, line) => (text.length > most(line) ? `${text.slice(0, most(line))}…` : text)).join("\n");
}

/** Writes a match's report, and returns its path. A large match's games go in a folder beside it. */
export async function writeReport(folder: string, path = join(folder, "report.html")): Promise<string> {
  const match = readMatch(folder);
  const file = openPageFile(path);
  const paths = new GamePaths(match);
  const packs = new PackWriter(path);
  const results = new Array<PackedResult>(gameCount(match)).fill(null);
  const outcomes: string[] = [];
  const failures: [string, string][] = [];
  const failureNumbers = new Map<string, number>();

  function numberOf({ kind, message }: Failure): number {
    const shown = shortened(message);
    const key = `${kind}\n${shown}`;
    const number = failureNumbers.get(key) ?? failures.push([kind, shown]) - 1;
    failureNumbers.set(key, number);
    return number;
  }

  for (const [game, { score, won, outcome, failure }] of match.results()) {
    if (!outcomes.includes(outcome)) outcomes.push(outcome);
    const ending = [score, Number(won), outcomes.indexOf(outcome)] as const;
    results[game] = failure ? [...ending, numberOf(failure)] : ending;
  }
  for (const [game, result] of results.entries()) if (result) await packs.add(game, folder, paths.replayOf(game));
  const { seeds, orientations, rules } = match;
  const agents = match.agents.map((agent) => ({ ...agent, label: printable(agent.label) }));
  const maps = match.maps.map((map) => ({ ...map, name: printable(map.name) }));
  const { scripts, pack } = packs;
  const title = printable(basename(resolve(folder)));
  const report = { title, agents, maps, seeds, orientations, rules, results, outcomes, failures, scripts, pack };
  writePage(file, { content: { show: "report", report }, rules });
  packs.removeStale();
  return path;
}
