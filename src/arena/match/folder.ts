import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { sameRules } from "../../core/contract/rules.js";
import { MAX_MATCH_GAMES } from "../../core/limits.js";
import { type GameResult, gameCount, type Lineup, MATCH_VERSION, pairingOf } from "../../core/results/match.js";
import { LineSplitter } from "../../system/lines.js";
import { readText } from "../../system/read.js";
import { attempt, UserError } from "../../system/user-error.js";
import {
  envelopeSchema,
  GamePaths,
  lineSchema,
  MANIFEST,
  manifestSchema,
  parseJson,
  RESULTS,
  type ResultLine,
} from "./format.js";

export interface Match extends Lineup {
  /** The games played so far, each with its number. They are read from the disk one at a time. */
  results(): Generator<[game: number, result: GameResult]>;
}

/** Opens a match's folder, finished or not. What is damaged, or of a later version, throws a `UserError`. */
export function readMatch(folder: string): Match {
  const lineup = readLineup(folder);
  if (!lineup) throw new UserError(`${folder} is not a match's folder: it has no ${MANIFEST} of fogwalk's.`);
  return { ...lineup, results: () => resultsOf(lineup, join(folder, RESULTS)) };
}

function* resultsOf(lineup: Lineup, path: string): ReturnType<Match["results"]> {
  const paths = new GamePaths(lineup);
  let number = 0;
  for (const line of readResults(path)) {
    number++;
    if (!line) throw new UserError(`Line ${number} of ${path} is damaged. Run the match again to mend it.`);
    const game = paths.gameOf(line.replay);
    if (game === undefined || !sameRules(line.rules, lineup.rules?.[line.world])) continue;
    if (line.fingerprints.agent === lineup.agents[pairingOf(lineup, game).agent].fingerprint) yield [game, line];
  }
}

/** Undefined where the folder is not a match's. */
export function readLineup(folder: string): Lineup | undefined {
  const path = join(folder, MANIFEST);
  if (!existsSync(path)) return undefined;
  const data = parseJson(readText(path));
  const version = envelopeSchema.safeParse(data).data?.version;
  if (version === undefined) return undefined;
  if (version > MATCH_VERSION) {
    throw new UserError(
      `${folder} holds a match of format ${version}, but this fogwalk reads up to ${MATCH_VERSION}. Upgrade fogwalk.`,
    );
  }
  const lineup = manifestSchema.safeParse(data).data;
  if (!lineup || gameCount(lineup) > MAX_MATCH_GAMES) throw new UserError(`${path} is damaged.`);
  return lineup;
}

const LONGEST_LINE = 2 ** 20;

/** The lines of a results file, one at a time, with undefined for a damaged one. A torn last line is left out. */
export function* readResults(path: string): Generator<ResultLine | undefined> {
  if (!existsSync(path)) return;
  const file = attempt(`read ${path}`, () => openSync(path, "r"));
  try {
    const chunk = Buffer.allocUnsafe(65_536);
    const decoder = new TextDecoder();
    const splitter = new LineSplitter(LONGEST_LINE);
    for (;;) {
      const length = attempt(`read ${path}`, () => readSync(file, chunk));
      if (length === 0) return;
      for (const text of splitter.push(decoder.decode(chunk.subarray(0, length), { stream: true })))
        yield lineSchema.safeParse(parseJson(text)).data;
      if (splitter.overflowed) throw new UserError(`${path} is damaged: it has a line that is far too long.`);
    }
  } finally {
    closeSync(file);
  }
}
