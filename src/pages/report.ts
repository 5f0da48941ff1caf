import { basename, join, resolve } from "node:path";
import { readMatch } from "../arena/match/folder.js";
import { GamePaths } from "../arena/match/format.js";
import type { Failure } from "../core/contract/game.js";
import { gameCount } from "../core/results/match.js";
import type { PackedResult } from "../web/page-data.js";
import { PackWriter } from "./pack-writer.js";
import { openPageFile, writePage } from "./write.js";

/** The whole of a failure's message is in its game. */
const MOST_MESSAGE = 1000;

/** Writes a match's report, and returns its path. A large match's games go in a folder beside it. */
export async function writeReport(folder: string, path = join(folder, "report.html")): Promise<string> {
  const match = readMatch(folder);
  const file = openPageFile(path);
  const paths = new GamePaths(match);
  const packs = new PackWriter(path);
  const results = new Array<PackedResult>(gameCount(match)).fill(null);
  const failures: [string, string][] = [];
  const failureNumbers = new Map<string, number>();

  function numberOf({ kind, message }: Failure): number {
    const shown = message.length > MOST_MESSAGE ? `${message.slice(0, MOST_MESSAGE)}…` : message;
    const key = `${kind}\n${shown}`;
    const number = failureNumbers.get(key) ?? failures.push([kind, shown]) - 1;
    failureNumbers.set(key, number);
    return number;
  }

  for (const [game, { score, won, failure }] of match.results())
    results[game] = failure ? [score, Number(won), numberOf(failure)] : [score, Number(won)];
  for (const [game, result] of results.entries()) if (result) await packs.add(game, folder, paths.replayOf(game));
  const { agents, maps, seeds } = match;
  const { scripts, pack } = packs;
  const title = basename(resolve(folder));
  writePage(file, { show: "report", report: { title, agents, maps, seeds, results, failures, scripts, pack } });
  packs.removeStale();
  return path;
}
