import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { ReportingWorld } from "../../core/contract/audit.js";
import { actionsOf } from "../../core/contract/replay.js";
import { MAX_REPLAY_BYTES } from "../../core/limits.js";
import { Referee } from "../../core/play/referee.js";
import { readReplay } from "../../core/play/replay-reader.js";
import type { GameResult } from "../../core/results/match.js";
import type { Scoreboard } from "../../core/results/standings.js";
import { asText, csvLine } from "../../system/csv.js";
import { makeFolder } from "../../system/make-folder.js";
import { OutputFile } from "../../system/output-file.js";
import { readText } from "../../system/read.js";
import { readMatch } from "./folder.js";
import { outputPathOf } from "./format.js";

/** The lines of summary.csv: a row for each agent, and a column for each map. */
export function* summaryLines(scoreboard: Scoreboard): Generator<string> {
  const { agents, maps } = scoreboard.lineup;
  yield csvLine(["agent", ...maps.map(({ name }) => asText(name))]);
  for (const [agent, { label }] of agents.entries())
    yield csvLine([asText(label), ...maps.map((_, map) => Number(scoreboard.score(agent, map).toFixed(3)))]);
}

export async function writeOutputs(
  folder: string,
  worlds: readonly ReportingWorld[],
  tell: (message: string) => void,
): Promise<void> {
  for (const [, result] of readMatch(folder).results()) {
    const problem = writeOutput(folder, result, worlds);
    if (problem) tell(`No output file: ${problem}`);
    // Ctrl-C is heard only between ticks.
    await setImmediate();
  }
}

/** Writes a game's official output file, unless it is there or its world has none. Returns any problem with its replay. */
function writeOutput(folder: string, result: GameResult, worlds: readonly ReportingWorld[]): string | undefined {
  const path = join(folder, outputPathOf(result.replay));
  if (!worlds.find(({ name }) => name === result.world)?.report || existsSync(path)) return undefined;
  const replayPath = join(folder, result.replay);
  const opened = readReplay(readText(replayPath, MAX_REPLAY_BYTES), worlds);
  if (!opened.ok) return `${replayPath}: ${opened.problems[0].message}`;
  const { world, map, replay } = opened;
  if (replay.cut) return `${replayPath} holds only the start of its game.`;

  makeFolder(dirname(path));
  const file = new OutputFile(path);
  const referee = new Referee(world, map, { seed: replay.seed, rules: replay.rules });
  const reporter = world.report?.(referee.game, (text) => file.write(text));
  if (reporter) referee.addSpectator(reporter);
  for (const action of actionsOf(replay)) referee.take(action);
  if (replay.ending.failure) referee.game.fail(replay.ending.failure);
  if (reporter?.finish()) file.commit();
  else file.discard();
  return undefined;
}
