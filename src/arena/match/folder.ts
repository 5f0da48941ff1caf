import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { sameRules } from "../../core/contract/rules.js";
import { MAX_MATCH_GAMES } from "../../core/limits.js";
import {
  type GameResult,
  gameCount,
  type Lineup,
  MATCH_FORMAT,
  MATCH_VERSION,
  pairingOf,
} from "../../core/results/match.js";
import { statOf } from "../../system/files.js";
import { readStart, readText } from "../../system/read.js";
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
  if (!lineup && isMatchFolder(folder))
    throw new UserError(`${join(folder, MANIFEST)} is damaged. Run the match again to mend it.`);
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

/** Whether a match has been played in a folder, by its manifest or by its results, however damaged the rest is. */
export function isMatchFolder(folder: string): boolean {
  const startOf = (name: string): string | undefined => {
    const path = join(folder, name);
    return statOf(path)?.isFile() ? Buffer.from(readStart(path, 200)).toString().replace(/\s/g, "") : undefined;
  };
  const head = `{"format":"${MATCH_FORMAT}"`;
  const manifest = startOf(MANIFEST);
  // A torn manifest may end anywhere.
  if (manifest && (manifest.includes(head) || head.startsWith(manifest))) return true;
  return /^\{"version":\d+,"agent":/.test(startOf(RESULTS) ?? "") && existsSync(join(folder, "replays"));
}

/** Undefined where the folder has no whole manifest. One of a later version throws a `UserError`. */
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
  return lineup && gameCount(lineup) <= MAX_MATCH_GAMES ? lineup : undefined;
}

const LONGEST_LINE = 2 ** 20;

/**
 * The lines of a results file, one at a time, with undefined for a damaged one. A torn last line is left out.
 * @param label Spares the parsing of lines that cannot be this agent's.
 */
export function* readResults(path: string, label?: string): Generator<ResultLine | undefined> {
  if (!existsSync(path)) return;
  const wanted = label === undefined ? "" : JSON.stringify(label);
  const file = attempt(`read ${path}`, () => openSync(path, "r"));
  try {
    const chunk = Buffer.allocUnsafe(65_536);
    const decoder = new TextDecoder();
    for (let partial = ""; ; ) {
      const length = attempt(`read ${path}`, () => readSync(file, chunk));
      if (length === 0) return;
      const lines = (partial + decoder.decode(chunk.subarray(0, length), { stream: true })).split("\n");
      partial = lines.pop() ?? "";
      // An overlong line is not held, but still reads as one that is damaged.
      if (partial.length > LONGEST_LINE) partial = "\0";
      for (const text of lines) if (text.includes(wanted)) yield lineSchema.safeParse(parseJson(text)).data;
    }
  } finally {
    closeSync(file);
  }
}

/** Whether a replay's file is there to its end. A crash of the machine can leave one empty or cut short. */
export function isWholeReplay(path: string): boolean {
  const stats = statOf(path);
  if (!stats?.isFile()) return false;
  return attempt(`read ${path}`, () => {
    const file = openSync(path, "r");
    try {
      const end = Buffer.alloc(8);
      const length = readSync(file, end, 0, end.length, Math.max(0, stats.size - end.length));
      return /\]\s*\}\s*$/.test(end.toString("latin1", 0, length));
    } finally {
      closeSync(file);
    }
  });
}
