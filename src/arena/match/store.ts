import {
  appendFileSync,
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { Ending } from "../../core/contract/replay.js";
import { sameRules } from "../../core/contract/rules.js";
import { gameCount, type Lineup, MATCH_FORMAT, pairingOf, roundOf } from "../../core/results/match.js";
import { Scoreboard } from "../../core/results/standings.js";
import { collectGarbageIfLarge } from "../../system/garbage.js";
import { makeFolder } from "../../system/make-folder.js";
import { OutputFile, writeAtomically } from "../../system/output-file.js";
import { attempt, UserError } from "../../system/user-error.js";
import type { Played } from "../job.js";
import { isMatchFolder, isWholeReplay, readLineup, readResults } from "./folder.js";
import { isLock, lockFolder } from "./folder-lock.js";
import {
  changedDuringMatch,
  GamePaths,
  MANIFEST,
  outputPathOf,
  RESULTS,
  type ResultLine,
  SET_ASIDE,
  versionFor,
} from "./format.js";

type LimitsByName = ResultLine["limits"];

/** What became of the results that a folder held. */
export interface ResumeCounts {
  kept: number;
  /** Their rules or limits have changed, or their replay is gone or damaged. */
  outdated: number;
  /** Their agent, map or seed is no longer in the match. */
  setAside: number;
  damaged: number;
}

const LONGEST_MESSAGE = 20_000;
const isTemporary = (name: string): boolean => /^\.fogwalk-.*\.tmp$/.test(name);
const isIgnorable = (name: string): boolean => isLock(name) || isTemporary(name) || name === ".DS_Store";

/**
 * A match's folder, locked and open for writing. A game counts once its line is in results.jsonl, and its replay is written
 * before that, so that the match can be killed at any moment.
 */
export class MatchStore {
  readonly scoreboard: Scoreboard;
  readonly resumeCounts: ResumeCounts = { kept: 0, outdated: 0, setAside: 0, damaged: 0 };
  private readonly paths: GamePaths;
  /** Where each game's line lies in results.jsonl, in bytes. An unplayed game's length is 0. */
  private readonly offsets: Float64Array;
  private readonly lengths: Uint32Array;
  private end = 0;

  /** Throws a `UserError` unless the folder is new, empty or a match's. Returns what unlocks it. */
  static async lock(folder: string): Promise<() => void> {
    makeFolder(folder);
    const names = (): string[] => attempt(`read ${folder}`, () => readdirSync(folder));
    // An empty manifest is one whose writing was cut short.
    const isOurs = (name: string): boolean =>
      isIgnorable(name) || (name === MANIFEST && statSync(join(folder, name)).size === 0);
    if (!readLineup(folder) && !names().every(isOurs) && !isMatchFolder(folder))
      throw new UserError(`${folder} holds something that is not a match. It is left as it is: choose another folder.`);
    const unlock = await lockFolder(folder);
    for (const name of names().filter(isTemporary)) rmSync(join(folder, name), { force: true });
    return unlock;
  }

  /** @param limits For each agent, the limits that bind it. */
  static open(folder: string, lineup: Lineup, limits: readonly LimitsByName[]): MatchStore {
    const store = new MatchStore(folder, lineup, limits);
    const manifest = { format: MATCH_FORMAT, version: versionFor(lineup.rules, lineup.orientations), ...lineup };
    writeAtomically(join(folder, MANIFEST), [`${JSON.stringify(manifest, null, 2)}\n`]);
    store.resume();
    return store;
  }

  private constructor(
    readonly folder: string,
    readonly lineup: Lineup,
    private readonly limits: readonly LimitsByName[],
  ) {
    this.scoreboard = new Scoreboard(lineup);
    this.paths = new GamePaths(lineup);
    this.offsets = new Float64Array(gameCount(lineup));
    this.lengths = new Uint32Array(gameCount(lineup));
  }

  unplayed(): number[] {
    return [...this.lengths.keys()].filter((game) => this.lengths[game] === 0);
  }

  record(game: number, { ending, replay }: Played): void {
    const relative = this.paths.replayOf(game);
    const path = join(this.folder, relative);
    collectGarbageIfLarge(replay);
    makeFolder(dirname(path));
    attempt(`write in ${this.folder}`, () => {
      rmSync(join(this.folder, outputPathOf(relative)), { force: true });
      writeFileSync(path, replay);
      appendFileSync(join(this.folder, RESULTS), this.enter(game, ending));
    });
  }

  /** Puts the lines in the order of the games, whatever the order of play. Nothing can be recorded after it. */
  sort(): void {
    const path = join(this.folder, RESULTS);
    if (statSync(path, { throwIfNoEntry: false })?.size !== this.end) throw changedDuringMatch(path);
    writeAtomically(path, this.linesInOrder(path));
  }

  private *linesInOrder(path: string): Generator<string> {
    const file = openSync(path, "r");
    try {
      for (const [game, length] of this.lengths.entries()) {
        const line = Buffer.allocUnsafe(length);
        yield line.toString("utf8", 0, readSync(file, line, 0, length, this.offsets[game]));
      }
    } finally {
      closeSync(file);
    }
  }

  /** Counts a game, and returns the line which must come next in results.jsonl. */
  private enter(game: number, { outcome, won, steps, score, failure }: Ending): string {
    const { agent, map, round } = pairingOf(this.lineup, game);
    const { agents, maps } = this.lineup;
    const { seed, orientation } = roundOf(this.lineup, round);
    const rules = this.lineup.rules?.[maps[map].world];
    const line: ResultLine = {
      version: versionFor(rules, orientation),
      agent: agents[agent].label,
      map: maps[map].name,
      world: maps[map].world,
      seed,
      orientation: orientation || undefined,
      rules,
      ...{ outcome, won, steps, score },
      failure: failure && { kind: failure.kind.slice(0, 100), message: failure.message.slice(0, LONGEST_MESSAGE) },
      replay: this.paths.replayOf(game),
      fingerprints: { agent: agents[agent].fingerprint, map: maps[map].fingerprint },
      limits: this.limits[agent],
    };
    const text = `${JSON.stringify(line)}\n`;
    this.scoreboard.record(game, line);
    this.offsets[game] = this.end;
    this.lengths[game] = Buffer.byteLength(text);
    this.end += this.lengths[game];
    return text;
  }

  /** Leaves in results.jsonl only the games that still stand, and moves those of other lineups to set-aside.jsonl. */
  private resume(): void {
    const { folder, resumeCounts } = this;
    attempt(`write in ${folder}`, () => appendFileSync(join(folder, SET_ASIDE), ""));
    const own = { name: "a file", recognises: () => true };
    const [both, kept, aside] = [SET_ASIDE, RESULTS, SET_ASIDE].map((name) => new OutputFile(join(folder, name), own));
    const asideAlready = new Set<string>();
    for (const name of [RESULTS, SET_ASIDE]) {
      for (const line of readResults(join(folder, name))) {
        const game = line && this.paths.gameOf(line.replay);
        if (!line) resumeCounts.damaged++;
        else if (game === undefined) {
          if (asideAlready.has(line.replay)) continue;
          asideAlready.add(line.replay);
          if (name === RESULTS) resumeCounts.setAside++;
          for (const file of [both, aside]) file.write(`${JSON.stringify(line)}\n`);
        } else if (this.lengths[game] > 0) continue;
        else if (this.stands(game, line)) {
          resumeCounts.kept++;
          const text = this.enter(game, line);
          for (const file of [both, kept]) file.write(text);
        } else if (existsSync(join(folder, dirname(line.replay)))) resumeCounts.outdated++;
      }
    }
    // Lines move both ways. In this order, each is in one of the two files at every moment.
    for (const file of [both, kept, aside]) file.commit();
    if (asideAlready.size === 0) rmSync(join(folder, SET_ASIDE));
  }

  /** Looser limits cannot change a game that did not fail. Any other change of limits might. */
  private stands(game: number, line: ResultLine): boolean {
    const { agent } = pairingOf(this.lineup, game);
    const harmless = ([name, now]: [string, number]): boolean =>
      now === line.limits[name] || (!line.failure && now > line.limits[name]);
    return (
      sameRules(line.rules, this.lineup.rules?.[line.world]) &&
      Object.entries(this.limits[agent]).every(harmless) &&
      isWholeReplay(join(this.folder, line.replay))
    );
  }
}
