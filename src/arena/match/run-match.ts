import { type Rules, rulesByWorld } from "../../core/contract/rules.js";
import type { World } from "../../core/contract/world.js";
import type { Scoreboard } from "../../core/results/standings.js";
import { UserError, withUserSettings } from "../../system/user-error.js";
import { resolveEntrants } from "../agents/entrant.js";
import type { Limits } from "../agents/limits.js";
import type { Schedule } from "../job.js";
import { playInPool } from "../pool.js";
import { writeOutputs } from "./exports.js";
import { findMaps } from "./map-files.js";
import { failureMessages, resumeMessages } from "./messages.js";
import { Tournament } from "./tournament.js";

export interface MatchRequest {
  readonly worlds: readonly World[];
  /** Map files, or folders of them. */
  readonly maps: readonly string[];
  /** The world of every map. By default each file says. */
  readonly world?: World;
  /** As `--agent` takes them. */
  readonly agents: readonly string[];
  /** The match's folder. */
  readonly out: string;
  readonly seeds: readonly number[];
  /** As they were typed. */
  readonly rules?: Rules;
  readonly limits: Limits;
  readonly jobs: number;
  /** The address of a Redis, to have workers play the games. */
  readonly queue?: string;
  /** Whether to write each game's official output file too. */
  readonly outputs?: boolean;
}

/** Is told how a match is getting on. */
export interface MatchProgress {
  tell(message: string): void;
  start?(done: number, total: number): void;
  /** One more game has been played. */
  advance?(): void;
  stop?(): void;
}

export interface MatchResult {
  readonly scoreboard: Scoreboard;
}

/** What plays the games: this machine's pool, or a queue's workers. */
interface Executor {
  play(schedule: Schedule): Promise<void>;
  close?(): void;
}

/** Plays the games that a match's folder lacks. Throws a `UserError` if it cannot finish, and keeps what was played. */
export async function runMatch(request: MatchRequest, progress: MatchProgress): Promise<MatchResult> {
  const { worlds, out, seeds, limits } = request;
  const tell = (message: string): void => progress.tell(message);
  const executor = await openExecutor(request, tell);
  let tournament: Tournament | undefined;
  try {
    const maps = findMaps(request.maps, { worlds, world: request.world, tell });
    if (maps.length === 0) throw new UserError("There is no valid map to play. `fogwalk generate` writes some.");
    const inPlay = worlds.filter(({ name }) => maps.some(({ world }) => world === name));
    const rules = withUserSettings(() => rulesByWorld(inPlay, request.rules));
    const entrants = await resolveEntrants(request.agents, inPlay);
    tournament = await Tournament.open(out, { worlds, entrants, maps, seeds, rules, limits });

    const schedule = tournament.schedule(() => progress.advance?.());
    const { resumeCounts } = tournament;
    for (const message of resumeMessages(resumeCounts, schedule.games.length)) tell(message);
    if (schedule.games.length > 0) {
      progress.start?.(resumeCounts.kept, resumeCounts.kept + schedule.games.length);
      await executor.play(schedule).finally(() => progress.stop?.());
    }
    const scoreboard = tournament.finish();
    for (const message of failureMessages(out)) tell(message);
    if (request.outputs) await writeOutputs(out, worlds, tell);
    return { scoreboard };
  } finally {
    tournament?.close();
    executor.close?.();
  }
}

async function openExecutor({ queue, jobs, worlds }: MatchRequest, tell: MatchProgress["tell"]): Promise<Executor> {
  if (queue === undefined) return { play: (schedule) => playInPool(schedule, jobs) };
  // The queue's packages are slow to load.
  const { connect } = await import("../queue/connection.js");
  const { Dispatcher } = await import("../queue/dispatcher.js");
  const connection = await connect(queue, tell);
  return {
    play: (schedule) => new Dispatcher(connection, schedule, worlds, tell).run(),
    close: () => connection.redis.disconnect(),
  };
}
